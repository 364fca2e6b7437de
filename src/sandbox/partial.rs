//! Remembers that code has read the counts of a recording that was cut short.
//!
//! A count is a plain number, so a plot or a table can't tell that it is partial. Whatever shows the
//! next figure asks here instead.

use std::cell::Cell;

use super::Stop;

thread_local! {
    static CAUSE: Cell<Option<Stop>> = const { Cell::new(None) };
}

pub fn note(cause: &Stop) {
    CAUSE.set(CAUSE.take().or_else(|| Some(cause.clone())));
}

/// Why the first partial count since the last call was partial.
pub fn take() -> Option<Stop> {
    CAUSE.take()
}
