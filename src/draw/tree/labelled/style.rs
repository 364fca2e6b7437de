//! The ways to arrange a labelled tree, and the spacing of each.

use itertools::iproduct;

use crate::draw::tree::contour::{self, Parent};
use crate::draw::tree::view::View;
use crate::draw::tree::{Direction, chain, layout};
use crate::figure::picture::Point;
use Density::*;
use Direction::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Density {
    /// Each subtree has a band of its own.
    Roomy,
    /// Subtrees fit into each other, which saves breadth.
    Compact,
    /// The levels are thin and close as well, which saves depth.
    Tight,
}

#[derive(Clone, Copy)]
pub struct Style {
    pub direction: Direction,
    pub density: Density,
    /// The side of a call's picture, or 0 for none.
    pub thumbnail: f64,
    is_chain: bool,
}

impl Style {
    /// The styles to try, from the best to the worst.
    pub fn all(view: &View, direction: Option<Direction>, pictures: bool) -> Vec<Self> {
        let directions = direction.map_or(vec![Downward, Sideways], |asked| vec![asked]);
        let densities: &[_] =
            if view.gaps.is_empty() { &[Roomy, Compact, Tight] } else { &[Tight] };
        let thumbnails: &[_] = if pictures { &[104.0, 76.0, 60.0, 46.0] } else { &[0.0] };
        let is_chain = chain::is_chain(view);
        iproduct!(directions, densities, thumbnails)
            .map(|(direction, &density, &thumbnail)| Self {
                direction,
                density,
                thumbnail,
                is_chain,
            })
            .collect()
    }

    pub fn is_sideways(self) -> bool {
        self.direction == Sideways
    }

    /// A plan thinks in (across, along). This turns that into (x, y), and back.
    pub fn turned(self, (across, along): Point) -> Point {
        if self.is_sideways() { (along, across) } else { (across, along) }
    }

    /// Whether a call's answer stands beside its label, and not under it.
    pub fn is_inline(self, has_picture: bool) -> bool {
        match (self.direction, self.density) {
            (Downward, Roomy) => has_picture,
            (Downward, Compact) | (Sideways, Tight) => false,
            (Downward, Tight) | (Sideways, Roomy | Compact) => true,
        }
    }

    /// How much wider a box is than its text.
    pub fn padding(self) -> f64 {
        if self.density == Compact { 10.0 } else { 14.0 }
    }

    /// The room between neighbours on a level.
    pub fn spacing(self) -> f64 {
        match (self.direction, self.density) {
            (Sideways, _) => 3.0,
            (Downward, Compact) => 5.0,
            (Downward, _) => 8.0,
        }
    }

    /// The room for edges between two levels.
    pub fn level_gap(self, has_tall_boxes: bool) -> f64 {
        match (self.direction, self.density) {
            (Downward, Tight) => 12.0,
            (Downward, _) if has_tall_boxes => 20.0,
            (Downward, _) => 30.0,
            (Sideways, Roomy) => 40.0,
            (Sideways, Compact) => 26.0,
            (Sideways, Tight) => 18.0,
        }
    }

    /// The position of each node across the tree, and the breadth of the whole.
    pub fn centres(self, parents: &[Option<usize>], breadths: &[f64]) -> (Vec<f64>, f64) {
        match self.density {
            Roomy => layout::centres(parents, breadths),
            Tight if self.is_chain => contour::centres(parents, breadths, Parent::OverDeepestChild),
            _ => contour::centres(parents, breadths, Parent::BetweenChildren),
        }
    }
}
