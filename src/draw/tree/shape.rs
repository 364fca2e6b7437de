//! A large tree as lines alone, with the number of calls beside each level.
//!
//! When lower levels are left out, each branch is as wide as the number of calls under it, and the
//! missing levels are shown as bars.

use itertools::Itertools;

use super::layout;
use super::legend::{Badge, badge, solution_dot};
use super::view::{Node, View};
use crate::figure::picture::{Picture, Point, xy};
use crate::figure::style::{BLUE, FAINT, INK, LINE, NOTE, PAGE_WIDTH, PALE_GREY, Paint, RED};
use crate::text::commas;

const LEFT: f64 = 48.0;
const TOP: f64 = 30.0;
const HEIGHT: f64 = 360.0;

pub fn draw(view: &View) -> Picture {
    let levels = view.calls_per_level.len();
    let gap = (HEIGHT / (levels.max(2) - 1) as f64).min(64.0);
    let busiest = view.calls_per_level.iter().copied().max().unwrap_or(1);
    let right = PAGE_WIDTH - 24.0;
    let inner =
        |level: usize| Some(view.inner_per_level.as_ref()?.get(level).copied().unwrap_or(0));
    let count = |level: usize| match (inner(level), commas(view.calls_per_level[level])) {
        (Some(inner), all) => format!("{} of {all}", commas(inner)),
        (None, all) => all,
    };
    let counts_width = (0..levels).map(|level| NOTE.width(&count(level))).fold(34.0, f64::max);
    let breadth = right - LEFT - counts_width - 18.0;
    let y = |level: usize| TOP + level as f64 * gap;
    let mut picture = Picture::new(right, y(levels - 1) + 14.0, "");

    picture.text((0.0, 6.0), "level", NOTE.left());
    picture.text((right, 6.0), "calls", NOTE.right());
    let labelled_levels = (17.0 / gap).ceil() as usize;
    let drawn_levels = view.levels();
    for (level, &calls) in view.calls_per_level.iter().enumerate() {
        if level % labelled_levels == 0 {
            picture.line(
                (LEFT - 8.0, y(level)),
                (LEFT + breadth + 8.0, y(level)),
                &Paint::stroke(PALE_GREY, 1.5),
            );
            picture.text((28.0, y(level)), &commas(level + view.first_level), NOTE.right());
            picture.text((right, y(level)), &count(level), NOTE.colour(INK).right());
        }
        if level >= drawn_levels && (gap >= 2.0 || level % labelled_levels == 0) {
            let bars = [
                (Some(calls), Paint::fill(FAINT).outlined(LINE, 0.7)),
                (inner(level), Paint::fill(BLUE)),
            ];
            for (calls, paint) in bars {
                let Some(calls @ 1..) = calls else { continue };
                let size = (
                    (breadth * calls as f64 / busiest as f64).max(1.0),
                    (gap * 0.5).clamp(1.0, 18.0),
                );
                let corner = (LEFT + (breadth - size.0) / 2.0, y(level) - size.1 / 2.0);
                picture.rect(corner, size, 1.0, &paint);
            }
        }
    }

    let weights = view.nodes.iter().map(|node| 1.0 + node.hidden as f64).collect_vec();
    let (centres, total) = layout::centres(&view.parents(), &weights);
    let place =
        |(node, centre): (&Node, f64)| (LEFT + breadth * centre / total, y(node.call.level));
    let places = view.nodes.iter().zip(centres).map(place).collect_vec();
    draw_edges(&mut picture, view, &places, breadth);
    draw_marks(&mut picture, view, &places, breadth);
    picture
}

fn draw_edges(picture: &mut Picture, view: &View, places: &[Point], breadth: f64) {
    let edges = |wanted: &dyn Fn(&Node) -> bool| -> String {
        let nodes = view.nodes.iter().zip(places).filter(|(node, _)| wanted(node));
        nodes
            .filter_map(|(node, &at)| Some(format!("M{} {}", xy(places[node.parent?]), xy(at))))
            .collect()
    };
    // Lines get thinner as a level gets more crowded, so that it never becomes a solid block.
    let thickness = |calls: usize| (0.5 * breadth / calls.max(1) as f64).clamp(0.25, 1.6);
    for (faded, colour) in [(true, LINE), (false, BLUE)] {
        let mut width = if faded { 0.6 } else { f64::INFINITY };
        for level in 1..view.levels() {
            let on_level = |node: &Node| node.call.level == level && node.faded == faded;
            width = thickness(view.nodes.iter().filter(|node| on_level(node)).count()).min(width);
            picture.path(&edges(&on_level), &Paint::stroke(colour, width));
        }
    }
    picture.path(&edges(&|node| node.call.unfinished), &Paint::stroke(RED, 2.0));
}

fn draw_marks(picture: &mut Picture, view: &View, places: &[Point], breadth: f64) {
    let marked = |mark: Badge| {
        let nodes =
            view.nodes.iter().zip(places).filter(move |(node, _)| Badge::of(node) == Some(mark));
        // Marks that fall on the same pixel are drawn once.
        nodes.map(|(_, &at)| at).unique_by(|at| (at.0 as u32, at.1 as u32))
    };
    let roots = view.nodes.iter().zip(places).filter(|(node, _)| node.parent.is_none());
    for (_, &at) in roots.unique_by(|(_, at)| at.0 as u32) {
        picture.circle(at, 3.0, &Paint::fill(BLUE));
    }
    let radius = (0.4 * breadth / marked(Badge::Solution).count().max(1) as f64).clamp(1.5, 4.0);
    marked(Badge::Solution).for_each(|at| solution_dot(picture, at, radius));
    marked(Badge::Stopped).for_each(|at| badge(picture, at, Badge::Stopped));
}
