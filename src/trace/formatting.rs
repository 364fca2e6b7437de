//! Turns the user's labels and values into text, at a bounded cost and without side effects.

use std::cell::Cell;
use std::fmt::{self, Debug};
use std::time::{Duration, Instant};

use super::data::Label;
use super::tally::with_tally;
use crate::sandbox;
use crate::text::write_at_most;

const MAX_BYTES: usize = 240;
/// `Debug` walks the whole of a list even when its text is no longer wanted. After this much time
/// on such values, the variables that hold them are left unread.
const PATIENCE: Duration = Duration::from_millis(500);

/// Adds a label to the text, giving up once it is longer than any figure would show.
pub fn write(text: &mut String, label: fmt::Arguments<'_>) {
    write_at_most(text, MAX_BYTES, label);
}

pub fn written(label: fmt::Arguments<'_>) -> Label {
    thread_local!(static SPARE: Cell<String> = const { Cell::new(String::new()) });
    let mut text = SPARE.take();
    text.clear();
    write(&mut text, label);
    let written = text.as_str().into();
    SPARE.set(text);
    written
}

/// Runs code that the program itself wouldn't have run. It isn't recorded, and if it panics, as it
/// may halfway through a change, the program goes on.
pub fn aside<T>(work: impl FnOnce() -> T) -> Option<T> {
    with_tally(|tally| tally.aside(|| sandbox::caught(work).ok()))
}

/// Remembers which variables are slow to write out.
#[derive(Default)]
pub struct Reader {
    long: Vec<&'static str>,
    time_on_long: Duration,
}

impl Reader {
    /// Adds the variable's value to the text, unless that panics or has become too slow.
    pub fn write(
        &mut self,
        text: &mut String,
        name: &'static str,
        value: &dyn Debug,
    ) -> Option<()> {
        let started = self.long.contains(&name).then(Instant::now);
        if started.is_some() && self.time_on_long > PATIENCE {
            return None;
        }
        aside(|| write(text, format_args!("{value:?}")))?;
        match started.filter(|_| text.ends_with('…')) {
            Some(started) => self.time_on_long += started.elapsed(),
            None if text.ends_with('…') => self.long.push(name),
            None => {}
        }
        Some(())
    }
}
