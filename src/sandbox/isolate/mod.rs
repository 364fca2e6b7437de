//! Runs a learner's code where it can't take the kernel down with it, watched or not.

#[cfg(unix)]
mod process;
#[cfg(any(test, not(unix)))]
mod thread;
#[cfg(unix)]
mod wire;

use std::time::Duration;

use nanoserde::{DeBin, SerBin};

#[cfg(unix)]
pub use process::{allow, end_runaways, is_inside, run};
#[cfg(not(unix))]
pub use thread::{allow, end_runaways, is_inside, run};

/// A value that the work can send back.
pub trait Message: SerBin + DeBin + Send + 'static {}

impl<T: SerBin + DeBin + Send + 'static> Message for T {}

/// The work reports through the function that it is given.
pub type Work<M> = Box<dyn FnOnce(&dyn Fn(M)) + Send>;

/// How long the work may go without sending a message.
#[derive(Clone, Copy)]
pub struct Patience {
    pub time: Duration,
    /// Whether the work may ask for longer, with `allow`.
    pub stretches: bool,
}

pub struct Report<M> {
    /// Each message, with what was printed since the one before.
    pub messages: Vec<(M, String)>,
    /// What was printed after the last message.
    pub printed: String,
    pub ending: Ending,
}

impl<M> Report<M> {
    fn of_nothing(ending: Ending) -> Self {
        Self { messages: Vec::new(), printed: String::new(), ending }
    }
}

/// `Display` gives a sentence for the student.
#[derive(Clone, Debug, PartialEq, SerBin, DeBin)]
#[cfg_attr(not(unix), allow(dead_code, reason = "a thread can't survive a crash"))]
pub enum Ending {
    Exited,
    TimedOut { seconds: f64 },
    OutOfMemory,
    OutOfStack,
    Crashed,
    NeverStarted(String),
}
