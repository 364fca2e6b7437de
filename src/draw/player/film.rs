//! The steps of a player, packed small.
//!
//! Eight queens has about 18,000 steps, most with a picture, yet they are all made of the same few
//! hundred shapes and words. So each distinct string is stored once, and a picture lists only the
//! shapes in which it differs from the one before. `timeline.js` unpacks this.

use std::collections::HashMap;

use itertools::Itertools;

use crate::Figure;
use crate::figure::picture::Picture;
use crate::figure::style::{NOTE, RED};
use crate::text::json;

/// Keeps the time spent on drawing to a second or two, however well the pictures pack.
const MAX_SHAPES: usize = 1_500_000;
/// What the layout of the tree adds for each call.
const BYTES_PER_CALL: usize = 12;

#[derive(Default)]
pub struct Film {
    kinds: String,
    /// Each is `words;new events;shapes kept, new shapes`, with spaces between numbers.
    steps: Vec<String>,
    strings: Vec<String>,
    numbers: HashMap<String, usize>,
    last_picture: Vec<usize>,
    last_events: Vec<u64>,
    shapes: usize,
    bytes_left: usize,
}

impl Film {
    pub fn new(bytes: usize) -> Self {
        Self { bytes_left: bytes, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Adds a step, or returns `false` if the film is full.
    pub fn add(
        &mut self,
        kind: char,
        words: &str,
        figure: Option<&Figure>,
        events: &[u64],
    ) -> bool {
        let strings_before = self.strings.len();
        let words = self.number(words);
        let shapes = figure.map(|figure| self.changed_shapes(figure)).unwrap_or_default();
        self.last_events.resize(events.len(), 0);
        let new_events = events.iter().zip(&self.last_events).map(|(now, before)| now - before);
        let step = format!("{words};{};{}", new_events.format(" "), shapes.iter().format(" "));
        self.last_events = events.to_vec();

        let new_strings: usize =
            self.strings[strings_before..].iter().map(|string| string.len() + 1).sum();
        let cost = step.len() + 2 + new_strings + if kind == 'c' { BYTES_PER_CALL } else { 0 };
        if cost > self.bytes_left || self.shapes > MAX_SHAPES {
            self.strings.truncate(strings_before);
            return false;
        }
        self.bytes_left -= cost;
        self.kinds.push(kind);
        self.steps.push(step);
        true
    }

    /// The fields of a JSON object.
    pub fn json(&self) -> String {
        let (steps, strings) = (self.steps.join(","), self.strings.join(","));
        format!("\"kinds\":\"{}\",\"steps\":\"{steps}\",\"strings\":[{strings}]", self.kinds)
    }

    /// How many shapes to keep from the previous picture, then the shapes to add.
    /// The first "shape" of a picture is its size.
    fn changed_shapes(&mut self, figure: &Figure) -> Vec<usize> {
        let complaint = |_| Picture::new(220.0, 0.0, "").noted(&figure.text(), NOTE.colour(RED));
        let picture = figure.picture().map_or_else(complaint, Picture::headed);
        self.shapes += picture.shapes.len();
        let size = format!("{} {}", picture.width.ceil(), picture.height.ceil());
        let all = std::iter::once(&size)
            .chain(&picture.shapes)
            .map(|shape| self.number(shape))
            .collect_vec();
        let kept = all.iter().zip(&self.last_picture).take_while(|(new, old)| new == old).count();
        let changes = std::iter::once(kept).chain(all[kept..].iter().copied()).collect();
        self.last_picture = all;
        changes
    }

    fn number(&mut self, string: &str) -> usize {
        if let Some(&number) = self.numbers.get(string) {
            return number;
        }
        self.numbers.insert(string.into(), self.strings.len());
        self.strings.push(json(string));
        self.strings.len() - 1
    }
}
