//! Runs a learner's code where it can't take the kernel down with it.

#[cfg(unix)]
mod process;
#[cfg(any(test, not(unix)))]
mod thread;

#[cfg(unix)]
pub use process::run;
#[cfg(not(unix))]
pub use thread::run;

pub type Message = Vec<String>;

/// The work reports through the function that it is given.
pub type Work = Box<dyn FnOnce(&mut dyn FnMut(Message)) + Send>;

#[derive(Debug, PartialEq)]
pub enum Ending {
    /// It finished or crashed. Its messages tell which.
    Stopped,
    /// It sent nothing for too long.
    TimedOut,
    NeverStarted(String),
}
