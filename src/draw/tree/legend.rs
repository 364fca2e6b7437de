//! The marks on a tree, and the key that explains them.

use super::view::{Node, View};
use crate::figure::picture::{Picture, Point, xy};
use crate::figure::style::{Font, GREEN, INK, LINE, NOTE, Paint, RED, WHITE};
use crate::trace::Mark;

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

/// The mark of a solution in a tree that is drawn as a shape.
pub fn solution_dot(picture: &mut Picture, at: Point, radius: f64) {
    picture.circle(at, radius, &Paint::fill(GREEN));
}

enum Key {
    Badge(Badge),
    Dot,
    Sign(&'static str),
    FadedLine,
}

/// The tree with a key to the marks that it uses underneath.
pub fn added(tree: Picture, view: &View, has_labels: bool) -> Picture {
    let any = |test: &dyn Fn(&Node) -> bool| view.nodes.iter().any(test);
    let has = |badge: Badge| any(&|node| Badge::of(node) == Some(badge));
    let stopped_below = any(&|node| node.stopped_here && node.hidden > 0);
    let solution = if has_labels { Key::Badge(Badge::Solution) } else { Key::Dot };
    let keys = [
        (has(Badge::Solution), solution, "solution"),
        (has_labels && has(Badge::DeadEnd), Key::Badge(Badge::DeadEnd), "dead end"),
        (has_labels && any(&|node| node.rejected > 0), Key::Sign("×n"), "choices rejected"),
        (has_labels && view.hidden() > 0, Key::Sign("+n"), "calls below"),
        (any(&|node| node.faded), Key::FadedLine, "never called"),
        (
            has(Badge::Stopped),
            Key::Badge(Badge::Stopped),
            if stopped_below { "stopped below here" } else { "stopped here" },
        ),
    ];
    let mut legend = Picture::default();
    for (_, key, meaning) in keys.into_iter().filter(|(used, ..)| *used) {
        let at = (legend.width + 11.0, 10.0);
        match key {
            Key::Badge(mark) => badge(&mut legend, at, mark),
            Key::Dot => solution_dot(&mut legend, at, 4.0),
            Key::Sign(sign) => legend.text(at, sign, Font::new(14.0).colour(INK)),
            Key::FadedLine => {
                legend.line((at.0 - 10.0, at.1), (at.0 + 10.0, at.1), &Paint::stroke(LINE, 1.0))
            }
        }
        legend.text((at.0 + 15.0, at.1), meaning, NOTE.left());
        legend.width += 38.0 + NOTE.width(meaning);
    }
    if legend.shapes.is_empty() {
        return tree;
    }
    let mut picture = tree.widened(legend.width, 0.0);
    picture.paste(&legend, ((picture.width - legend.width) / 2.0 + 6.0, picture.height + 8.0), 1.0);
    picture.height += 28.0;
    picture
}
