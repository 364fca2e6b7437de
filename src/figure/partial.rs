//! Remembers that code has read the counts of a recording that was cut short.
//!
//! A count is a plain number, so a plot or a table can't tell that it is partial. The run says so
//! here, and whatever shows the next figure looks here.

use std::cell::RefCell;

/// Why the recording was cut short.
pub struct Cause {
    /// A few words, with no full stop.
    pub brief: String,
    /// Whole sentences.
    pub explanation: String,
}

thread_local! {
    static CAUSE: RefCell<Option<Cause>> = const { RefCell::new(None) };
}

pub fn note(cause: Cause) {
    CAUSE.set(CAUSE.take().or(Some(cause)));
}

pub fn is_noted() -> bool {
    CAUSE.with_borrow(Option::is_some)
}

/// Why the first partial count since the last call was partial.
pub fn take() -> Option<Cause> {
    CAUSE.take()
}
