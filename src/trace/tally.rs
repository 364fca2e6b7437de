//! What the macros expand to. This isn't part of the public API.
//!
//! The inlined functions are all that most calls of a large search ever run. They only add to
//! counters, and don't even ask whether a recording is on: outside one, nobody reads the counters.

#![allow(missing_docs)]

use std::cell::{Cell, RefCell};
use std::fmt::{self, Write};
use std::sync::Arc;

use super::guard::{self, Limits};
use super::notes::{Mark, Notes, Totals};
use crate::Draw;

/// Deeper calls take the slow path, where the depth and the stack are checked.
const FAST_LEVELS: usize = 64;
/// One call in this many takes the slow path, to look at the clock.
const CLOCK_INTERVAL: u64 = 1024;
const MAX_LABEL_BYTES: usize = 240;

struct Tally {
    recording: Cell<bool>,
    noting_steps: Cell<bool>,
    noted_levels: Cell<usize>,
    depth: Cell<usize>,
    calls: Cell<u64>,
    rejections: Cell<u64>,
    calls_per_level: [Cell<u64>; FAST_LEVELS],
    /// The latest name given to `count!`, and how often since the notes last heard of it.
    event: Cell<&'static str>,
    events: Cell<u64>,
}

thread_local! {
    static TALLY: Tally = const {
        Tally {
            recording: Cell::new(false),
            noting_steps: Cell::new(false),
            noted_levels: Cell::new(0),
            depth: Cell::new(0),
            calls: Cell::new(0),
            rejections: Cell::new(0),
            calls_per_level: [const { Cell::new(0) }; FAST_LEVELS],
            event: Cell::new(""),
            events: Cell::new(0),
        }
    };
    static NOTES: RefCell<Option<Notes>> = const { RefCell::new(None) };
}

/// An open call. Dropping it is the return.
pub struct Frame(());

impl Drop for Frame {
    #[inline]
    fn drop(&mut self) {
        let noted = notes_this_call();
        TALLY.with(|tally| tally.depth.set(tally.depth.get() - 1));
        if noted {
            leave_noted();
        }
    }
}

#[inline]
pub fn notes_next_call() -> bool {
    TALLY.with(|tally| {
        let depth = tally.depth.get();
        let due = tally.calls.get() % CLOCK_INTERVAL == 0;
        (depth < tally.noted_levels.get() || depth >= FAST_LEVELS || due) && tally.recording.get()
    })
}

#[inline]
pub fn notes_this_call() -> bool {
    TALLY.with(|tally| tally.depth.get().wrapping_sub(1) < tally.noted_levels.get())
}

#[inline]
pub fn notes_picture() -> bool {
    TALLY.with(|tally| tally.noting_steps.get()) || (notes_this_call() && call_wants_picture())
}

#[inline]
pub fn enter() -> Frame {
    TALLY.with(|tally| {
        if let Some(calls) = tally.calls_per_level.get(tally.depth.get()) {
            calls.set(calls.get() + 1);
        }
        tally.depth.set(tally.depth.get() + 1);
        tally.calls.set(tally.calls.get() + 1);
    });
    Frame(())
}

/// Counts a rejection, and says whether its label is wanted.
#[inline]
pub fn reject() -> bool {
    TALLY.with(|tally| {
        tally.rejections.set(tally.rejections.get() + 1);
        tally.noting_steps.get()
    })
}

#[inline]
pub fn count(name: &'static str) {
    if !TALLY.with(|tally| std::ptr::eq(tally.event.get(), name)) {
        switch_event(name);
    }
    TALLY.with(|tally| tally.events.set(tally.events.get() + 1));
}

#[cold]
fn switch_event(name: &'static str) {
    with_notes(|_| ());
    TALLY.with(|tally| tally.event.set(name));
}

#[cold]
pub fn enter_noted(label: fmt::Arguments<'_>) -> Frame {
    let label = written(label);
    let frame = enter();
    let stop = with_notes(|notes| notes.enter(label)).flatten();
    // Unwinding while already unwinding would abort the kernel.
    if let Some(stop) = stop.filter(|_| !std::thread::panicking()) {
        guard::stop(stop);
    }
    frame
}

#[cold]
fn leave_noted() {
    with_notes(Notes::leave);
}

#[cold]
fn call_wants_picture() -> bool {
    with_notes(|notes| notes.call_wants_picture()) == Some(true)
}

#[cold]
pub fn note_rejection(label: fmt::Arguments<'_>) {
    let label = written(label);
    with_notes(|notes| notes.reject(label));
}

#[cold]
pub fn note_choice(label: fmt::Arguments<'_>) {
    let label = written(label);
    with_notes(|notes| notes.choice = Some(label));
}

#[cold]
pub fn note_answer(answer: fmt::Arguments<'_>) {
    let answer = written(answer);
    with_notes(|notes| notes.answer(answer));
}

#[cold]
pub fn note_picture(picture: Arc<dyn Draw>) {
    with_notes(|notes| notes.picture(picture));
}

pub fn solution() {
    with_notes(|notes| notes.mark(Mark::Solution));
}

pub fn dead_end() {
    if notes_this_call() {
        with_notes(|notes| notes.mark(Mark::DeadEnd));
    }
}

/// The limits of the recording that this thread is making, if it is making one.
pub(super) fn limits() -> Option<Limits> {
    with_notes(|notes| notes.limits)
}

pub(super) fn start(notes: Notes) {
    NOTES.set(Some(notes));
    TALLY.with(|tally| {
        tally.recording.set(true);
        tally.noting_steps.set(true);
        tally.noted_levels.set(usize::MAX);
        tally.depth.set(0);
        let totals = [&tally.calls, &tally.rejections, &tally.events];
        totals.into_iter().chain(&tally.calls_per_level).for_each(|total| total.set(0));
    });
}

/// Ends the recording, and returns its notes with the calls on each level.
pub(super) fn finish() -> Option<(Notes, Vec<u64>)> {
    with_notes(|_| ());
    let notes = NOTES.take()?;
    let levels = TALLY.with(|tally| {
        tally.recording.set(false);
        tally.noting_steps.set(false);
        tally.noted_levels.set(0);
        let deep_levels = notes.noted_per_level.iter().skip(FAST_LEVELS).copied();
        let levels = tally.calls_per_level.iter().map(Cell::get).chain(deep_levels);
        levels.take_while(|&calls| calls > 0).collect()
    });
    Some((notes, levels))
}

/// Brings the notes up to date, lets `action` write in them, and reads back what they still want.
fn with_notes<T>(action: impl FnOnce(&mut Notes) -> T) -> Option<T> {
    TALLY.with(|tally| {
        if !tally.recording.get() {
            return None;
        }
        NOTES.with_borrow_mut(|notes| {
            let notes = notes.as_mut()?;
            notes.depth = tally.depth.get();
            notes.totals = Totals {
                calls: tally.calls.get(),
                rejections: tally.rejections.get(),
                ..notes.totals
            };
            notes.count(tally.event.get(), tally.events.take());
            let result = action(notes);
            tally.noting_steps.set(notes.noting_steps);
            tally.noted_levels.set(notes.noted_levels());
            Some(result)
        })
    })
}

/// Formats a label, giving up once it is longer than any figure would show.
fn written(label: fmt::Arguments<'_>) -> Arc<str> {
    struct Bounded(String);
    impl Write for Bounded {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            let fits = text.floor_char_boundary(MAX_LABEL_BYTES - self.0.len());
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
