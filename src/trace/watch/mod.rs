//! What `#[watch]` expands to. `src/macros` decides which variables may be read at each site; this
//! module reads them into a scene, and hands the scene to the next step.

mod facts;
mod kinds;
mod labels;
mod scene;

use super::data::Event;
use super::hooks::{self, Frame};
use super::notes::with_notes;
use super::overtime::Turn;
use super::tally::{Detail, TALLY};
use crate::sandbox::{self, alarm};

pub use super::data::{Function, Site, Usage};
pub use super::hooks::{notes_next_call, notes_steps};
pub use kinds::{never, variable};
pub use labels::label;
pub use scene::{Words, begin, choose, draw, relabel, shared};

/// The name under which a function's last site lists its result.
const RESULT: &str = "return";
/// Once lines are no longer kept, a call still follows its own, to know where it waits. A long
/// loop would pay dearly for that, so after this many the call gives up.
const MAX_FOLLOWED_LINES: u32 = 10_000;

/// An open call of a watched function. It lives in registers, so a line costs one test.
pub struct Watched {
    frame: Option<Frame>,
    lines_to_follow: u32,
}

impl Watched {
    /// A call that is only counted.
    #[inline(always)]
    pub fn counted() -> Self {
        let is_recording = TALLY.with(|tally| tally.detail.get() != Detail::Off);
        Self { frame: is_recording.then(hooks::enter), lines_to_follow: 0 }
    }

    /// A call whose arguments have just been read.
    #[cold]
    pub fn noted(label: Option<Words<'_>>) -> Self {
        let frame = hooks::enter_as(scene::label(label));
        Self { frame: Some(frame), lines_to_follow: MAX_FOLLOWED_LINES }
    }

    /// Whether the tree or the player wants this call.
    #[inline(always)]
    pub fn is_noted(&self) -> bool {
        self.frame.is_some() && hooks::notes_this_call()
    }

    /// Moves on to a line, and says whether to read its variables.
    #[inline(always)]
    pub fn reaches(&mut self, site: &'static Site) -> bool {
        if self.lines_to_follow == 0 {
            return false;
        }
        let is_wanted;
        (is_wanted, self.lines_to_follow) = follow(site, self.lines_to_follow - 1);
        is_wanted
    }
}

/// Whether the line is wanted as a step, and how many more to follow.
#[cold]
fn follow(site: &'static Site, lines_left: u32) -> (bool, u32) {
    let detail = TALLY.with(|tally| tally.detail.get());
    let lines_left = if detail >= Detail::Steps { lines_left } else { 0 };
    with_notes(|notes, tally| {
        notes.stack.running(tally).map(|call| call.site = Some(site).filter(|_| lines_left > 0))?;
        (detail == Detail::Steps).then(|| notes.steps.skip_line())
    });
    if detail == Detail::Lines {
        begin(site);
    }
    (detail == Detail::Lines, lines_left)
}

/// Makes a step of the line whose variables have just been read.
#[cold]
pub fn line() {
    with_notes(|notes, tally| notes.steps.add(tally, Event::Line));
}

/// Whether to read the variables for a `solution!` or the like, which then makes the step.
#[inline(always)]
pub fn reaches_mark(site: &'static Site) -> bool {
    notes_steps() && {
        begin(site);
        true
    }
}

/// Notes the result that has just been read. Dropping the call then makes the step.
#[cold]
pub fn returning() {
    with_notes(|notes, tally| {
        let call = notes.stack.running(tally)?;
        call.early_answer = None;
        let (.., result) =
            notes.steps.readings.of(&notes.steps.scene).find(|&(name, ..)| name == RESULT)?;
        call.answer = call.answer.take().or(result.map(Into::into));
        Some(())
    });
}

/// Starts a turn of a loop, which is inside `nesting` others.
#[inline(always)]
pub fn turn(site: &'static Site, nesting: usize) {
    if alarm::any_is_ringing() {
        check_alarm(site, nesting);
    }
}

#[cold]
fn check_alarm(site: &'static Site, nesting: usize) {
    let turn = |depth| Turn { nesting: (depth, nesting + 1), of_loop: Some(site) };
    if let Some(Some(stop)) = with_notes(|notes, tally| notes.check_alarm(turn(tally.depth.get())))
    {
        sandbox::stop(stop);
    }
}
