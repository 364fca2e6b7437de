//! A small tree, with a box for each call. It grows downward if that fits, and otherwise sideways.

use itertools::{Itertools, iproduct};

use super::legend::{Badge, badge};
use super::view::{Node, View};
use super::{layout, name};
use crate::figure::picture::{Picture, Point, xy};
use crate::figure::style::*;
use crate::text::{commas, one_line};

const MAX_NODES: usize = 250;
const MAX_HEIGHT: f64 = 1000.0;
const MAX_WIDTH: f64 = PAGE_WIDTH + 40.0;
const SMALL: Font = Font::new(12.5).colour(MUTED);

/// `None` if the tree can't be drawn legibly this way.
pub fn draw(view: &View, pictures: bool, numbered: bool) -> Option<Picture> {
    if view.nodes.is_empty() || view.nodes.len() > MAX_NODES {
        return None;
    }
    let thumbnails: &[f64] = if pictures { &[104.0, 76.0, 60.0, 46.0] } else { &[0.0] };
    let ways: &[bool] = if pictures { &[false] } else { &[false, true] };
    iproduct!([40, 16], ways, thumbnails).find_map(|(label_limit, &sideways, &thumbnail)| {
        let style = BoxStyle { label_limit, sideways, thumbnail, numbered };
        let boxes =
            view.nodes.iter().enumerate().map(|(index, node)| style.draw(node, index, view));
        let tree = arranged(view, &boxes.collect_vec(), sideways);
        // Large pictures are only worth it while the whole tree stays on one screen.
        let max_height = if thumbnail > 76.0 { 560.0 } else { MAX_HEIGHT };
        (tree.width <= MAX_WIDTH && tree.height <= max_height).then_some(tree)
    })
}

fn arranged(view: &View, boxes: &[Picture], sideways: bool) -> Picture {
    // The layout thinks in (across, along); a sideways tree swaps them into (y, x).
    let turned = |(across, along): Point| {
        if sideways { (along, across) } else { (across, along) }
    };
    let sizes = boxes.iter().map(|picture| turned((picture.width, picture.height))).collect_vec();
    let is_tall = boxes[0].height > 60.0;
    let (spacing, level_gap) =
        if sideways { (3.0, 40.0) } else { (8.0, if is_tall { 20.0 } else { 30.0 }) };
    let widths = sizes.iter().map(|size| size.0 + spacing).collect_vec();
    let (centres, breadth) = layout::centres(&view.parents(), &widths);

    let mut thickness = vec![0.0; view.levels()];
    for (node, size) in view.nodes.iter().zip(&sizes) {
        thickness[node.call.level] = size.1.max(thickness[node.call.level]);
    }
    let start = |level: usize| 6.0 + thickness[..level].iter().map(|t| t + level_gap).sum::<f64>();
    let (width, height) = turned((breadth + 6.0, start(view.levels()) - level_gap + 6.0));
    let mut picture = Picture::new(width, height, "");

    for (index, node) in view.nodes.iter().enumerate().sorted_by_key(|(_, node)| !node.faded) {
        let Some(parent) = node.parent else { continue };
        let from = (centres[parent], start(node.call.level - 1) + sizes[parent].1);
        let to = (centres[index], start(node.call.level));
        let bend = to.1 - level_gap / 2.0;
        let [a, b, c, d] = [from, (from.0, bend), (to.0, bend), to].map(|point| xy(turned(point)));
        let paint = match (node.faded, node.call.unfinished) {
            (true, _) => Paint::stroke(FAINT, 1.5),
            (_, true) => Paint::stroke(RED, 2.5),
            _ => Paint::stroke(MUTED, 1.4),
        };
        let path = if sideways { format!("M{a}C{b} {c} {d}") } else { format!("M{a}L{d}") };
        picture.path(&path, &paint);
    }
    for (index, node) in view.nodes.iter().enumerate() {
        let corner = (centres[index] - sizes[index].0 / 2.0, start(node.call.level));
        picture.paste(&boxes[index], turned(corner), 1.0);
    }
    picture
}

struct BoxStyle {
    label_limit: usize,
    sideways: bool,
    thumbnail: f64,
    numbered: bool,
}

impl BoxStyle {
    fn draw(&self, node: &Node, index: usize, view: &View) -> Picture {
        let label = name(&node.call.label, node.call.level + view.first_level, self.label_limit);
        let note = self.note(node, index);
        let drawing = node.call.picture.as_ref().filter(|_| self.thumbnail > 0.0);
        let top = if drawing.is_some() { self.thumbnail + 4.0 } else { 0.0 };
        let inline = self.sideways || drawing.is_some();
        let (label_width, note_width) = (LABEL.width(&label), SMALL.width(&note));
        let gap = if note.is_empty() { 0.0 } else { 7.0 };
        let text_width =
            if inline { label_width + gap + note_width } else { label_width.max(note_width) };
        let line = if inline { 20.0 } else { 26.0 };
        let width = (text_width + 14.0).max(top + 4.0).max(26.0).ceil();
        let height = top + line + if inline || note.is_empty() { 0.0 } else { 14.0 };

        let mut picture = Picture::new(width, height, "");
        picture.rect((0.0, 0.0), (width, height), 5.0, &paint(node));
        if let Some(drawing) = drawing {
            match drawing.thumbnail().picture() {
                Ok(small) => {
                    picture.paste_into(small, ((width - self.thumbnail) / 2.0, 4.0), self.thumbnail)
                }
                Err(_) => picture.text((width / 2.0, top / 2.0), "bad input", SMALL.colour(RED)),
            }
        }
        let font = if node.faded { LABEL.colour("#7d8893") } else { LABEL };
        let y = top + line / 2.0;
        let left = (width - text_width) / 2.0;
        let (label_at, note_at) = if inline {
            ((left + label_width / 2.0, y), (left + text_width - note_width / 2.0, y))
        } else {
            ((width / 2.0, y), (width / 2.0, y + 16.0))
        };
        picture.text(label_at, &label, font);
        if !note.is_empty() {
            picture.text(note_at, &note, SMALL);
        }
        if let Some(mark) = Badge::of(node) {
            let at = if self.sideways { (width + 10.0, y) } else { (width / 2.0, height + 6.5) };
            // A badge under a node with children would sit on their edges.
            badge(&mut picture, if node.is_leaf { at } else { (width, 0.0) }, mark);
            if node.is_leaf && self.sideways {
                picture.width += 18.0;
            } else if node.is_leaf {
                picture.height += 13.0;
            }
        }
        picture
    }

    fn note(&self, node: &Node, index: usize) -> String {
        let parts = [
            self.numbered.then(|| format!("#{}", index + 1)),
            node.call
                .answer
                .as_ref()
                .map(|answer| format!("= {}", one_line(answer, self.label_limit))),
            (node.rejected > 0).then(|| format!("×{}", commas(node.rejected))),
            (node.hidden > 0).then(|| format!("+{}", commas(node.hidden))),
        ];
        parts.into_iter().flatten().join(" ")
    }
}

fn paint(node: &Node) -> Paint {
    match Badge::of(node) {
        _ if node.faded => Paint::fill(WHITE).outlined(FAINT, 1.2),
        Some(Badge::Stopped) => Paint::fill(PALE_RED).outlined(RED, 2.5),
        Some(Badge::Solution) => Paint::fill(PALE_GREEN).outlined(GREEN, 1.6),
        Some(Badge::DeadEnd) => Paint::fill(PALE_RED).outlined(RED, 1.2),
        None => Paint::fill(PALE_BLUE).outlined(BLUE, 1.2),
    }
}
