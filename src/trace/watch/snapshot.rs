//! Reading the state of a watched call: its variables, its picture and its label.

use std::fmt::{self, Debug};
use std::sync::Arc;

use itertools::Itertools;

use crate::trace::data::{Label, MAX_ARGUMENT, Reading};
use crate::trace::formatting::{aside, written};
use crate::trace::notes::{Notes, with_notes};
use crate::trace::site::{Site, Usage, Variable};
use crate::trace::steps::Steps;
use crate::{Draw, text};

/// A label or a choice, which is only worked out if it is written.
pub type Words<'a> = &'a dyn fmt::Display;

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
    with_notes(|notes, _| notes.steps.begin(site));
}

/// Reads the variable with this index in the site.
#[cold]
pub fn read(index: usize, value: &dyn Debug, stability: Stability) {
    with_notes(|Notes { steps, reader, .. }, _| {
        let Variable { name, usage, .. } = steps.snapshot.site?.variables[index];
        let start = steps.readings.text.len();
        reader.write(&mut steps.readings.text, name, value)?;
        let is_steady = matches!(
            (stability, usage),
            (Stability::Scalar, Usage::Untouched | Usage::Taken)
                | (Stability::Owned, Usage::Untouched)
        );
        let reading = Reading::Value { text: start..steps.readings.text.len(), is_steady };
        steps.readings.all[steps.snapshot.first_reading + index] = reading;
        Some(())
    });
}

#[cold]
pub fn lacks_debug(index: usize) {
    with_notes(|Notes { steps, .. }, _| {
        steps.readings.all[steps.snapshot.first_reading + index] = Reading::NoDebug
    });
}

/// A closure that draws. `dyn Fn` would have each cell compile three functions for every one.
pub trait Drawer {
    fn drawing(&self) -> Arc<dyn Draw>;
}

impl<F: Fn() -> D, D: Draw + 'static> Drawer for F {
    fn drawing(&self) -> Arc<dyn Draw> {
        self().into_shared()
    }
}

#[cold]
pub fn draw(drawer: &dyn Drawer) {
    if with_notes(|notes, tally| notes.steps.has_room_for_pictures() && tally.wants_pictures())
        == Some(true)
        && let Some(picture) = aside(|| drawer.drawing())
    {
        with_notes(|notes, _| {
            notes.steps.pay_for(&*picture);
            notes.steps.snapshot.picture = Some(picture);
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
pub fn label(asked_for: Option<Words<'_>>) -> Label {
    let by_default = || with_notes(|notes, _| as_written(&notes.steps)).flatten();
    asked_for.and_then(spoken).or_else(by_default).unwrap_or_default()
}

fn spoken(words: Words<'_>) -> Option<Label> {
    aside(|| written(format_args!("{words}")))
}

fn as_written(steps: &Steps) -> Option<Label> {
    let arguments = steps.readings.of(&steps.snapshot).filter(|&(name, ..)| name != "self");
    let shown = arguments.map(|(name, _, value)| {
        value.filter(|value| text::width(value) <= MAX_ARGUMENT).unwrap_or(name)
    });
    Some(written(format_args!("{}({})", steps.snapshot.site?.function.name, shown.format(", "))))
}
