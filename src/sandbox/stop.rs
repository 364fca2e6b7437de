//! The ways in which guarded code can be cut short.

use std::fmt;

use nanoserde::{DeBin, SerBin};

use super::Panic;
use super::limits::{MAX_NESTING, MEGABYTES, how_to_allow_longer};
use crate::text::{commas, counted};

/// Why a recording was cut short. `Display` gives a sentence for the student.
#[derive(Clone, Debug, PartialEq, SerBin, DeBin)]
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
    /// A check ran out of time.
    NoAnswer {
        /// The time limit.
        seconds: f64,
    },
    /// The code took too much memory.
    TooLarge,
    /// The time ran out while one loop of a [`watch`](crate::watch)ed function kept turning.
    LoopTooSlow {
        /// The loop's first line.
        code: String,
        /// The time limit.
        seconds: f64,
    },
    /// A loop of a watched function was turning when the code had taken too much memory.
    LoopTooLarge {
        /// The loop's first line.
        code: String,
    },
    /// The code panicked.
    Panic {
        /// The panic's message, shortened to a line.
        message: String,
    },
    /// Recordings were started inside each other without end.
    Nested,
    /// The code ran to its end, but some of its calls were on threads that it started.
    OtherThreads,
    /// The recording couldn't begin.
    NeverStarted {
        /// What stood in its way.
        reason: String,
    },
}

impl Stop {
    pub(crate) fn panic(&self) -> Option<Panic<'_>> {
        let Self::Panic { message } = self else { return None };
        Some(Panic::of(message))
    }

    pub(crate) fn halts_the_code(&self) -> bool {
        *self != Self::OtherThreads
    }

    pub(crate) fn is_todo(&self) -> bool {
        self.panic() == Some(Panic::Todo)
    }

    pub(crate) fn is_out_of_time(&self) -> bool {
        matches!(self, Self::TooSlow { .. } | Self::NoAnswer { .. } | Self::LoopTooSlow { .. })
    }

    /// The sentence, without Rust's own words for a panic.
    pub(crate) fn plainly(&self) -> String {
        self.panic().map_or_else(|| self.to_string(), Panic::plainly)
    }

    pub(crate) fn briefly(&self) -> String {
        match self {
            Self::TooDeep { .. } => "The recording reached the depth limit".into(),
            Self::TooSlow { .. } | Self::NoAnswer { .. } | Self::LoopTooSlow { .. } => {
                "The recording ran out of time".into()
            }
            Self::TooLarge | Self::LoopTooLarge { .. } => "The recording ran out of memory".into(),
            Self::Panic { .. } => "The recording ended in a panic".into(),
            Self::Nested => "The recording held too many others".into(),
            Self::OtherThreads => "The recording missed the calls on other threads".into(),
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
                 Does every path reach a base case, and soon enough?",
                commas(levels)
            ),
            Self::TooSlow { seconds } => write!(
                f,
                "The search was still running after {} and was stopped. \
                 Try a smaller input, or allow longer with {}.",
                counted(seconds, "second"),
                how_to_allow_longer(*seconds)
            ),
            Self::NoAnswer { seconds } => write!(
                f,
                "There was no answer after {}. Either the code never ends, or it does far more \
                 work than it needs to.",
                counted(seconds, "second")
            ),
            Self::TooLarge => write!(
                f,
                "The code had taken {MEGABYTES} MB of memory, and was stopped. Does it ever end? \
                 If so, it needs a smaller input."
            ),
            Self::LoopTooSlow { code, seconds } => write!(
                f,
                "The loop `{code}` was still turning after {} and was stopped. \
                 Does every turn bring it nearer to its end? If so, it needs a smaller input or a \
                 faster method.",
                counted(seconds, "second")
            ),
            Self::LoopTooLarge { code } => write!(
                f,
                "The loop `{code}` was still turning when the code had taken {MEGABYTES} MB of \
                 memory, and was stopped. Does every turn bring it nearer to its end? If so, it \
                 needs a smaller input."
            ),
            Self::Panic { message } => match Panic::of(message) {
                Panic::Todo | Panic::Said(_) => write!(f, "The code panicked: {message}."),
                known => write!(f, "The code panicked: {message}. {}", known.plainly()),
            },
            Self::Nested => write!(
                f,
                "More than {MAX_NESTING} recordings were started inside each other. \
                 Call record outside the recursive function."
            ),
            Self::OtherThreads => write!(
                f,
                "Calls on other threads weren't recorded. Call record inside each thread, and add \
                 up the counts."
            ),
            Self::NeverStarted { reason } => write!(f, "The recording never started: {reason}."),
        }
    }
}
