//! What a check finds, as data. `verdict.rs` makes the sentences.

use std::fmt;

use nanoserde::{DeBin, SerBin};

use crate::figure::protocol::Page;
use crate::sandbox::isolate::Ending;
use crate::{Draw, Stop, text};

pub const MAX_SENTENCES: usize = 600;

/// What is wrong with one answer.
#[derive(Clone, PartialEq, SerBin, DeBin)]
pub struct Fault {
    pub(super) facts: String,
    pub(super) figure: Option<Page>,
}

impl Fault {
    /// States what is wrong, in a sentence or two. Text between backticks is set as code.
    pub fn new(facts: impl AsRef<str>) -> Self {
        Self { facts: text::one_line(facts.as_ref(), MAX_SENTENCES), figure: None }
    }

    /// Adds a picture of it, unless that can't be drawn, as a very large board can't.
    #[must_use]
    pub fn drawn(self, drawing: &dyn Draw) -> Self {
        Self { figure: Some(drawing.figure()).filter(|it| !it.is_error()).map(Page::from), ..self }
    }
}

impl fmt::Debug for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.facts)
    }
}

/// Why an input didn't pass.
#[derive(Clone, SerBin, DeBin)]
pub enum Failure {
    Wrong(Fault),
    /// The learner's code panicked, or reached a limit.
    Stopped(Stop),
    /// It made more calls than the limit. Their number is unknown if it ran out of time.
    TooManyCalls {
        calls: Option<u64>,
        limit: u64,
    },
    /// It called this solver of the crate's.
    Borrowed(String),
    /// It took its process down with it.
    Ended(Ending),
    /// The checker's own code panicked.
    Unjudged(Stop),
}

/// The first input that didn't pass, with all that is known about it.
#[derive(Clone)]
pub struct Finding {
    pub input: String,
    pub failure: Failure,
    /// The advice from the table of mistakes.
    pub mistake: Option<String>,
    pub printed: String,
    pub evidence: Evidence,
}

/// What the learner's own runs show.
#[derive(Clone, Default, SerBin, DeBin)]
pub struct Evidence {
    /// The clue's message, as `words` writes it.
    pub clue: Option<String>,
    /// An input, and the function running on it in the player.
    pub replay: Option<(String, Page)>,
    /// A function that was called, and whose steps the player lacks.
    pub unwatched: Option<String>,
    /// Some function was recorded, even if there is no replay.
    pub is_watched: bool,
}

impl Evidence {
    pub fn add(&mut self, newer: Self) {
        self.clue = newer.clue.or(self.clue.take());
        self.replay = newer.replay.or(self.replay.take());
        self.is_watched |= newer.is_watched;
        self.unwatched = newer.unwatched.or(self.unwatched.take());
    }
}

/// A rule that is broken by code whose answers are all right.
#[derive(Clone, SerBin, DeBin)]
pub enum Breach {
    /// No function was seen, so no rule could be checked.
    Unwatched,
    NoRecursion,
    /// This function calls itself, but the answers don't depend on that.
    TokenRecursion(String),
    TooManyLoops {
        loops: usize,
        limit: usize,
    },
}

#[derive(Clone)]
pub enum Outcome {
    Passed {
        inputs: usize,
    },
    /// Every answer is right, but the code breaks a rule on its method.
    OtherMethod(Breach),
    /// The check has no stored answers yet. This is the text to store for the function's own.
    Collected(String),
    /// The check's stored answers lack a listed input.
    StaleAnswers,
    NoInputs,
    /// Marking wouldn't accept the code, for this reason, so it wasn't tried.
    Refused(String),
    Failed(Box<Finding>),
}
