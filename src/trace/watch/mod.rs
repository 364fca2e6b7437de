//! What `#[watch]` expands to. `src/macros` decides which variables may be read at each site; this
//! module reads them into a snapshot, and hands the snapshot to the next step.

mod facts;
mod kinds;
mod labels;
mod snapshot;

use super::census;
use super::data::{Event, RESULT};
use super::hooks;
use super::notes::{any_is_recording, with_notes};
use super::overtime::Turn;
use super::strays;
use super::tally::{Detail, with_tally};
use crate::sandbox::{self, alarm};

pub use super::site::{Access, Function, Item, Kind, Site, Usage, Variable};
pub use kinds::{never, variable};
pub use labels::label;
pub use snapshot::{Words, begin, choose, draw, relabel};

/// Once lines are no longer kept, a call still follows its own, to know where it waits. A long
/// loop would pay dearly for that, so after this many the call gives up.
const MAX_FOLLOWED_LINES: u32 = 10_000;

/// A call of a watched function. Dropping it is the return.
pub struct Watched {
    state: State,
    lines_to_follow: u32,
}

#[derive(Clone, Copy)]
enum State {
    Unrecorded,
    Counted,
    /// The tree or the player wants it, and it is entered once its arguments have been read.
    Wanted,
    Noted,
    /// A census has cut the call, so it returns at once.
    Cut,
}

impl Drop for Watched {
    #[inline(always)]
    fn drop(&mut self) {
        if matches!(self.state, State::Counted | State::Noted) {
            leave();
        }
    }
}

/// Opens a call. It looks up the thread's tally only once, since that is most of a call's cost.
#[inline(never)]
fn enter_unless_wanted(site: &'static Site) -> State {
    with_tally(|tally| {
        if census::is_on(tally) && !census::enter(&site.function.outline) {
            State::Cut
        } else if tally.notes_level(tally.depth.get()) {
            begin(site);
            State::Wanted
        } else if tally.detail.get() == Detail::Off {
            strays::note();
            State::Unrecorded
        } else {
            std::mem::forget(hooks::open_call(tally));
            State::Counted
        }
    })
}

#[cold]
fn enter_noted(label: Option<Words<'_>>) {
    std::mem::forget(hooks::enter_as(snapshot::label(label)));
}

#[inline(never)]
fn leave() {
    with_tally(|tally| {
        if census::is_on(tally) {
            census::leave();
        }
        hooks::close_call(tally);
    });
}

impl Watched {
    #[inline(always)]
    pub fn start(site: &'static Site) -> Self {
        let state = if any_is_recording() { enter_unless_wanted(site) } else { State::Unrecorded };
        Self { state, lines_to_follow: 0 }
    }

    #[inline(always)]
    pub fn is_wanted(&self) -> bool {
        matches!(self.state, State::Wanted | State::Cut)
    }

    #[inline(always)]
    pub fn is_cut(&self) -> bool {
        matches!(self.state, State::Cut)
    }

    #[inline(always)]
    pub fn enter(&mut self, label: Option<Words<'_>>) {
        enter_noted(label);
        (self.state, self.lines_to_follow) = (State::Noted, MAX_FOLLOWED_LINES);
    }

    #[inline(always)]
    pub fn is_noted(&self) -> bool {
        matches!(self.state, State::Noted)
    }

    /// Moves on to a line, and says whether to read its variables.
    #[inline(always)]
    pub fn reaches(&mut self, site: &'static Site) -> bool {
        self.lines_to_follow > 0 && self.follow(site)
    }

    #[cold]
    fn follow(&mut self, site: &'static Site) -> bool {
        let detail = with_tally(|tally| tally.detail.get());
        self.lines_to_follow = if detail >= Detail::Steps { self.lines_to_follow - 1 } else { 0 };
        with_notes(|notes, tally| {
            if let Some(call) = notes.stack.running(tally) {
                call.site = Some(site).filter(|_| self.lines_to_follow > 0);
            }
            match detail {
                Detail::Lines => notes.steps.begin(site),
                Detail::Steps => notes.steps.skip_line(),
                Detail::Tree | Detail::Off => {}
            }
        });
        detail == Detail::Lines
    }
}

/// Makes a step of the line whose variables have just been read.
#[cold]
pub fn line() {
    with_notes(|notes, tally| notes.steps.add(tally, Event::Line));
}

/// Whether steps are still being kept, and so whether the variables are worth reading.
#[cold]
pub fn notes_steps() -> bool {
    hooks::notes_steps()
}

/// Notes the result that has just been read. Dropping the call then makes the step.
#[cold]
pub fn returning() {
    with_notes(|notes, tally| {
        let call = notes.stack.running(tally)?;
        call.early_answer = None;
        let (.., result) =
            notes.steps.readings.of(&notes.steps.snapshot).find(|&(name, ..)| name == RESULT)?;
        call.answer = call.answer.take().or(result.map(Into::into));
        Some(())
    });
}

/// Starts a turn of a loop, which lies inside those of its call with a smaller `nesting`.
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
