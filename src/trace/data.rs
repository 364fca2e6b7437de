//! What a recording is made of: calls for the tree, and steps for the player.

use std::ops::{Range, Sub};
use std::sync::Arc;

use crate::Draw;

/// A short text needs no memory of its own, and a recording makes tens of thousands.
pub type Label = smol_str::SmolStr;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Mark {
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
#[derive(Clone)]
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
        variables.iter().zip(&self.all[snapshot.first_reading..]).map(|(&(name, _), reading)| {
            match reading {
                Reading::Value { text, .. } => (name, reading, Some(&self.text[text.clone()])),
                _ => (name, reading, None),
            }
        })
    }
}

/// A watched function. The attribute writes this, and its sites, into the program.
pub struct Function {
    pub name: &'static str,
    pub source: &'static str,
    /// In the order of the source. The first is its entry.
    pub sites: &'static [Site],
    /// Its `&mut` arguments.
    pub lent: &'static [&'static str],
    /// It has a `solution!`, so a call that finds none and calls nobody is a dead end.
    pub seeks_solutions: bool,
    /// What it has returned if it leaves through a `?`.
    pub early_answer: Option<&'static str>,
}

/// A place in a watched function where its state is read.
pub struct Site {
    pub function: &'static Function,
    /// Counted from 0, in the function's source.
    pub line: usize,
    pub place: Place,
    /// The position, among the function's sites, of the branch or loop that it lies in, or 0.
    pub within: usize,
    /// The variables in scope, and what the line does with each.
    pub variables: &'static [(&'static str, Usage)],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Statement,
    /// Between the turns of a loop.
    Loop,
    /// It makes no step for a line.
    Other,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Usage {
    Untouched,
    /// Copied, or else moved.
    Taken,
    Changed,
}

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl PartialEq for Site {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Site {
    /// The branch or loop that it lies in, or else the function's entry.
    pub fn outer(&self) -> &'static Self {
        &self.function.sites[self.within]
    }

    /// The branches and loops that it lies in, from the innermost.
    pub fn around(&self) -> impl Iterator<Item = &'static Self> + Clone + use<> {
        let outer = |site: &Self| (site.within > 0).then(|| site.outer());
        std::iter::successors(outer(self), move |site| outer(site))
    }

    pub fn is_inside(&self, other: &Self) -> bool {
        self.around().any(|outer| outer == other)
    }

    pub fn has(&self, variable: &str) -> bool {
        self.variables.iter().any(|&(name, _)| name == variable)
    }

    pub fn code(&self) -> &'static str {
        self.function.source.lines().nth(self.line).unwrap_or_default().trim()
    }
}
