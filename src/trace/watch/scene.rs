//! Reading the state of a watched call: its variables, its picture and its label.

use std::fmt::{self, Debug};
use std::sync::Arc;
use std::time::Instant;

use itertools::Itertools;

use crate::trace::data::{Reading, Scene, Site, Usage};
use crate::trace::notes::with_notes;
use crate::trace::words::{aside, written};
use crate::{Draw, text};

/// In a default label, a longer argument goes by its name.
const MAX_ARGUMENT: usize = 28;

/// A label or a choice, which is only worked out if it is written.
pub type Words<'a> = &'a dyn Fn(&mut fmt::Formatter<'_>) -> fmt::Result;

/// How far a value can be trusted to stay as it was read.
#[derive(Clone, Copy)]
pub enum Stability {
    /// Only an assignment or a `&mut` changes it. Passing it on makes a copy.
    Scalar,
    /// The same, but passing it on may move it.
    Owned,
    /// It may hold a `Cell`, or refer to something that changes.
    Unknown,
}

#[cold]
pub fn begin(site: &'static Site) {
    let readings = vec![Reading::Unread; site.variables.len()];
    with_notes(|notes, _| notes.steps.scene = Scene { site: Some(site), readings, picture: None });
}

/// Reads the variable with this index in the site.
#[cold]
pub fn read(index: usize, value: &dyn Debug, stability: Stability) {
    let variable = with_notes(|notes, _| {
        let variable = notes.steps.scene.site?.variables[index];
        notes.reader.can_afford(variable.0).then_some(variable)
    });
    let Some((name, usage)) = variable.flatten() else { return };
    let started = (!matches!(stability, Stability::Scalar)).then(Instant::now);
    let Some(text) = aside(|| written(format_args!("{value:?}"))) else { return };
    if let Some(started) = started.filter(|_| text.ends_with('…')) {
        with_notes(|notes, _| notes.reader.found_long(name, started.elapsed()));
    }
    let is_steady = matches!(
        (stability, usage),
        (Stability::Scalar, Usage::Untouched | Usage::Taken) | (Stability::Owned, Usage::Untouched)
    );
    set(index, Reading::Value { text, is_steady });
}

#[cold]
pub fn set(index: usize, reading: Reading) {
    with_notes(|notes, _| notes.steps.scene.readings[index] = reading);
}

#[inline(never)]
pub fn shared(drawing: impl Draw + 'static) -> Arc<dyn Draw> {
    Arc::new(drawing)
}

#[cold]
pub fn draw(picture: &dyn Fn() -> Arc<dyn Draw>) {
    if with_notes(|notes, _| notes.steps.has_room_for_pictures()) == Some(true)
        && let Some(picture) = aside(picture)
    {
        with_notes(|notes, _| {
            notes.steps.pay_for(&*picture);
            notes.steps.scene.picture = Some(picture);
        });
    }
}

#[cold]
pub fn choose(choice: Words<'_>) {
    let choice = spoken(choice);
    with_notes(|notes, tally| notes.stack.running(tally).map(|call| call.choice = choice));
}

#[cold]
pub fn relabel(label: Words<'_>) {
    if let Some(label) = spoken(label) {
        with_notes(|notes, tally| notes.relabel(tally, label));
    }
}

/// The label that was asked for, or else the call as one would write it: `fib(4)`.
pub fn label(asked_for: Option<Words<'_>>) -> Arc<str> {
    let by_default = || with_notes(|notes, _| as_written(&notes.steps.scene)).flatten();
    asked_for.and_then(spoken).or_else(by_default).unwrap_or_default()
}

fn spoken(words: Words<'_>) -> Option<Arc<str>> {
    aside(|| written(format_args!("{}", fmt::from_fn(words))))
}

fn as_written(scene: &Scene) -> Option<Arc<str>> {
    let site = scene.site?;
    let arguments = site.variables.iter().zip(&scene.readings);
    let shown =
        arguments.filter(|((name, _), _)| *name != "self").map(
            |((name, _), reading)| match reading {
                Reading::Value { text, .. } if text::width(text) <= MAX_ARGUMENT => &**text,
                _ => name,
            },
        );
    Some(written(format_args!("{}({})", site.function.name, shown.format(", "))))
}
