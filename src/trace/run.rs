//! The result of a recording.

use std::fmt;
use std::sync::Arc;

use super::guard::MAX_NESTING;
use super::notes::{Call, Step, Totals};
use crate::figure::protocol::defused;
use crate::text::{commas, counted};

/// What [`record`](crate::record) saw. Its counts are exact, however large the search was.
#[derive(Clone, Default)]
pub struct Run {
    pub(crate) totals: Totals,
    pub(crate) calls_per_level: Vec<u64>,
    pub(crate) events: Vec<(&'static str, u64)>,
    /// Every call of the top levels, in the order of calling.
    pub(crate) kept_calls: Arc<[Call]>,
    pub(crate) steps: Arc<[Step]>,
    pub(crate) has_every_step: bool,
    pub(crate) stop: Option<Stop>,
}

impl Run {
    /// How many calls were made.
    pub fn calls(&self) -> u64 {
        self.totals.calls
    }

    /// How many calls were made on each level of the tree, starting with the root's.
    pub fn calls_per_level(&self) -> Vec<u64> {
        self.calls_per_level.clone()
    }

    /// How often [`solution!`](crate::solution) was reached.
    pub fn solutions(&self) -> u64 {
        self.totals.solutions
    }

    /// How often [`reject!`](crate::reject) was reached.
    pub fn rejections(&self) -> u64 {
        self.totals.rejections
    }

    /// How often [`count!`](crate::count) was reached with this name: 0 if it never was.
    pub fn count(&self, name: &str) -> u64 {
        let event = self.events.iter().find(|(known, _)| *known == name);
        event.map_or(0, |&(_, total)| total)
    }

    /// Why the recording was cut short, if it was.
    pub fn stopped(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }

    pub(super) fn never_started(reason: &str) -> Self {
        let stop = Stop::NeverStarted { reason: reason.into() };
        Self { stop: Some(stop), has_every_step: true, ..Self::default() }
    }
}

/// Why a recording was cut short. `Display` gives a sentence for the student.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Stop {
    /// The recursion reached the depth limit, or nearly filled the stack.
    TooDeep {
        /// How deep it was allowed to go.
        levels: usize,
    },
    /// The time ran out.
    TooSlow {
        /// The time limit.
        seconds: f64,
    },
    /// The code panicked.
    Panic {
        /// The panic's message, shortened to a line.
        message: String,
    },
    /// Recordings were started inside each other without end.
    Nested,
    /// The recording couldn't begin.
    NeverStarted {
        /// What stood in its way.
        reason: String,
    },
}

impl Stop {
    pub(super) fn briefly(&self) -> String {
        match self {
            Self::TooDeep { .. } => "The recording reached the depth limit".into(),
            Self::TooSlow { .. } => "The recording ran out of time".into(),
            Self::Panic { .. } => "The recording ended in a panic".into(),
            Self::Nested => "The recording held too many others".into(),
            Self::NeverStarted { reason } => format!("The recording never started ({reason})"),
        }
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooDeep { levels } => write!(
                f,
                "The recursion went more than {} calls deep and was stopped. \
                 Does every path reach a base case?",
                commas(levels)
            ),
            Self::TooSlow { seconds } => write!(
                f,
                "The search was still running after {} and was stopped. \
                 Try a smaller input, or allow longer with record_for(seconds, || ...).",
                counted(seconds, "second")
            ),
            Self::Panic { message } => write!(f, "The code panicked: {}.", defused(message)),
            Self::Nested => write!(
                f,
                "More than {MAX_NESTING} recordings were started inside each other. \
                 Call record outside the recursive function."
            ),
            Self::NeverStarted { reason } => write!(f, "The recording never started: {reason}."),
        }
    }
}
