//! Turns the user's labels and values into text, at a bounded cost and without side effects.

use std::fmt::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use super::tally::TALLY;
use crate::sandbox;

const MAX_BYTES: usize = 240;
/// `Debug` walks the whole of a list even when its text is no longer wanted. After this much time
/// on such values, the variables that hold them are left unread.
const PATIENCE: Duration = Duration::from_millis(500);

/// Formats a label, giving up once it is longer than any figure would show.
pub fn written(label: fmt::Arguments<'_>) -> Arc<str> {
    struct Bounded(String);
    impl Write for Bounded {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            let fits = text.floor_char_boundary(MAX_BYTES - self.0.len());
            self.0.push_str(&text[..fits]);
            if fits == text.len() { Ok(()) } else { Err(fmt::Error) }
        }
    }
    let mut bounded = Bounded(String::with_capacity(64));
    if bounded.write_fmt(label).is_err() {
        bounded.0.push('…');
    }
    bounded.0.into()
}

/// Runs code that the program itself wouldn't have run. It isn't recorded, and if it panics, as it
/// may halfway through a change, the program goes on.
pub fn aside<T>(work: impl FnOnce() -> T) -> Option<T> {
    TALLY.with(|tally| tally.aside(|| sandbox::caught(work).ok()))
}

/// Remembers which variables are slow to write out.
#[derive(Default)]
pub struct Reader {
    long: Vec<&'static str>,
    time_on_long: Duration,
}

impl Reader {
    pub fn can_afford(&self, name: &str) -> bool {
        self.time_on_long < PATIENCE || !self.long.contains(&name)
    }

    pub fn found_long(&mut self, name: &'static str, time: Duration) {
        self.time_on_long += time;
        if !self.long.contains(&name) {
            self.long.push(name);
        }
    }
}
