//! The ways in which guarded code can be cut short.

use nanoserde::{DeBin, SerBin};

use super::Panic;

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
}
