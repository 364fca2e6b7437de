//! The marks that a tree and its legend share.

use super::view::Node;
use crate::figure::picture::{Picture, Point, xy};
use crate::figure::style::{GOLD, GREEN, Paint, RED, WHITE};
use crate::trace::data::Mark;

#[derive(Clone, Copy, PartialEq)]
pub enum Badge {
    Solution,
    DeadEnd,
    Stopped,
}

impl Badge {
    pub fn of(node: &Node) -> Option<Self> {
        match node.call.mark {
            _ if node.stopped_here => Some(Self::Stopped),
            Mark::Solution => Some(Self::Solution),
            Mark::DeadEnd => Some(Self::DeadEnd),
            Mark::Plain => None,
        }
    }
}

/// A tick, a no-entry sign or a warning triangle.
pub fn badge(picture: &mut Picture, (x, y): Point, badge: Badge) {
    let pen = Paint::stroke(WHITE, 2.0).rounded();
    let at = xy((x, y));
    match badge {
        Badge::Solution => {
            picture.circle((x, y), 7.5, &Paint::fill(GREEN));
            picture.path(&format!("M{at}m-3.5 0l2.5 3l4.5-6"), &pen);
        }
        Badge::DeadEnd => {
            picture.circle((x, y), 7.5, &Paint::fill(RED));
            picture.path(&format!("M{at}m-4 0h8"), &pen);
        }
        Badge::Stopped => {
            picture.path(&format!("M{at}m0-10l11 19h-22z"), &Paint::fill(RED).outlined(WHITE, 1.0));
            picture.path(&format!("M{at}m0-3v5m0 4v.1"), &pen);
        }
    }
}

/// Dots as the round ends of very short lines, which take a quarter of the bytes of circles.
pub fn dots(picture: &mut Picture, places: &[Point], radius: f64, colour: &str) {
    let path: String = places.iter().map(|&at| format!("M{}h.01", xy(at))).collect();
    picture.path(&path, &Paint::stroke(colour, 2.0 * radius).rounded());
}

/// The box of a call whose label was seen before.
pub fn repeat_box(fill: &str, outline: &str) -> Paint {
    Paint::fill(fill).outlined(outline, 2.0).dashed()
}

/// The edge to such a call, in a tree that is drawn as a shape.
pub fn repeat_line(width: f64) -> Paint {
    Paint::stroke(GOLD, width).with("stroke-dasharray='4 2'")
}
