//! What a recording is made of: calls for the tree, and steps for the player.

use std::ops::{AddAssign, Range, Sub};
use std::sync::Arc;

use super::site::Site;
use crate::Draw;

/// In a default label, a longer argument goes by its name.
pub const MAX_ARGUMENT: usize = 28;
/// The name under which a function's last site lists its result.
pub const RESULT: &str = "return";

/// A short text needs no memory of its own, and a recording makes tens of thousands.
pub type Label = smol_str::SmolStr;

#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub enum Mark {
    #[default]
    Plain,
    Solution,
    DeadEnd,
}

#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub calls: u64,
    pub rejections: u64,
    pub solutions: u64,
}

impl AddAssign for Totals {
    fn add_assign(&mut self, more: Self) {
        self.calls += more.calls;
        self.rejections += more.rejections;
        self.solutions += more.solutions;
    }
}

impl Sub for Totals {
    type Output = Self;

    fn sub(self, before: Self) -> Self {
        Self {
            calls: self.calls - before.calls,
            rejections: self.rejections - before.rejections,
            solutions: self.solutions - before.solutions,
        }
    }
}

/// A node of the tree. A list of these in the order of calling describes the whole tree.
#[derive(Clone, Default)]
pub struct Call {
    /// Its place among all the calls of the run, kept or not, from 1.
    pub number: u64,
    pub level: usize,
    pub label: Label,
    /// What its caller chose, which led to this call.
    pub choice: Option<Label>,
    pub answer: Option<Label>,
    pub picture: Option<Arc<dyn Draw>>,
    pub mark: Mark,
    /// The recording was cut short in this call, or below it.
    pub unfinished: bool,
    /// For this call and all below it, kept or not.
    pub totals: Totals,
}

#[derive(Clone)]
pub enum Event {
    Call {
        label: Label,
        choice: Option<Label>,
        /// Where the caller waits, if it is watched.
        from: Option<&'static Site>,
    },
    /// A line is about to run.
    Line,
    /// A [`picture!`](crate::picture) that belongs to no other step.
    Picture,
    Reject(Label),
    Marked(Mark),
    Return {
        answer: Option<Label>,
        mark: Mark,
    },
}

/// One step of the player.
#[derive(Clone)]
pub struct Step {
    pub event: Event,
    pub snapshot: Snapshot,
    /// The count so far of each named event.
    pub counts: Vec<u64>,
}

/// The state of the running call, as far as it is known.
#[derive(Clone, Default)]
pub struct Snapshot {
    pub site: Option<&'static Site>,
    /// Where the readings of the site's variables start, among those of the run.
    pub first_reading: usize,
    pub picture: Option<Arc<dyn Draw>>,
}

/// Every reading of a run. They share one string, since making one for each would cost more than
/// the rest of recording together.
#[derive(Default)]
pub struct Readings {
    pub all: Vec<Reading>,
    pub text: String,
}

#[derive(Clone)]
pub enum Reading {
    /// It may have been moved, or be lent.
    Unread,
    NoDebug,
    Value {
        text: Range<usize>,
        /// The calls made from this line can't change it.
        is_steady: bool,
    },
}

impl Readings {
    /// The snapshot's variables: the name of each, its reading, and its value if it has one.
    pub fn of(
        &self,
        snapshot: &Snapshot,
    ) -> impl Iterator<Item = (&'static str, &Reading, Option<&str>)> + use<'_> {
        let variables = snapshot.site.map_or(&[][..], |site| site.variables);
        let names = variables.iter().map(|variable| variable.name);
        names.zip(&self.all[snapshot.first_reading..]).map(|(name, reading)| match reading {
            Reading::Value { text, .. } => (name, reading, Some(&self.text[text.clone()])),
            _ => (name, reading, None),
        })
    }
}
