//! The sentences that say why code was cut short. A verdict, a figure and an experiment share them.

use std::fmt;

use crate::sandbox::isolate::Ending;
use crate::sandbox::{MAX_NESTING, MEGABYTES, Panic, Stop, how_to_allow_longer};
use crate::text::{commas, counted};

impl Stop {
    /// Returns the sentence, without Rust's own words for a panic.
    pub(crate) fn plainly(&self) -> String {
        self.panic().map_or_else(|| self.to_string(), Panic::plainly)
    }

    /// Returns a few words, with no full stop.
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

impl Panic<'_> {
    /// Says what happened, for a reader who knows no Rust.
    pub(crate) fn plainly(self) -> String {
        match self {
            Self::Todo => "The code reached a `todo!()`.".into(),
            Self::Underflow => "A subtraction gave a number that its type can't hold: a usize or \
                                a u64 can't go below 0."
                .into(),
            Self::Overflow => "A number grew too large for its type.".into(),
            Self::LongShift => "A shift must be by fewer places than its type has bits.".into(),
            Self::ZeroDivisor => "A number was divided by 0.".into(),
            Self::OutOfBounds { length: 0, position } => {
                format!("The code asked for position {} of an empty list.", commas(position))
            }
            Self::OutOfBounds { length, position } => format!(
                "The code asked for position {} of a list whose last position is {}.",
                commas(position),
                commas(length - 1)
            ),
            Self::InsideCharacter => "A string was cut inside a character. Its positions count \
                                      bytes, and a character can take several."
                .into(),
            Self::Missing => "The code unwrapped a value that wasn't there.".into(),
            Self::TooLong => "A list would have been longer than any machine can hold.".into(),
            Self::Said(words) => format!("{}.", words.trim_end_matches('.')),
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exited => write!(f, "The code ended the program before it gave an answer."),
            Self::TimedOut { seconds } => write!(
                f,
                "The code was still running after {}, and was stopped.",
                counted(seconds, "second")
            ),
            Self::OutOfMemory => {
                write!(f, "The code wanted more than {MEGABYTES} MB of memory, and was stopped.")
            }
            Self::OutOfStack => write!(
                f,
                "The code ran out of stack, which holds the calls that haven't returned and their \
                 variables. Does every path reach a base case, and soon enough?"
            ),
            Self::Crashed => write!(f, "The code crashed before it gave an answer."),
            Self::NeverStarted(reason) => write!(f, "The code couldn't be started: {reason}."),
        }
    }
}
