//! Calls the learner's function within the limits of a check.

use std::time::Duration;

use crate::sandbox::Limits;
use crate::trace::{Keep, record_here};
use crate::{Run, Stop, mode};

/// How long one input may take.
const SECONDS: f64 = 4.0;
/// Further inputs may be larger, and a student can't try them, so they get far longer.
const FURTHER_SECONDS: f64 = 40.0;

/// Records a call of the learner's function.
pub fn recorded(keep: Keep, seconds: f64, call: &mut dyn FnMut()) -> Run {
    let run = record_here(limits(seconds), keep, call);
    // A judge that records the function itself leaves no calls for us.
    run.0.inner.clone().filter(|_| run.0.totals.calls == 0).unwrap_or(run)
}

/// Returns how long one input may take.
pub fn seconds() -> f64 {
    if mode::seed().is_some() { FURTHER_SECONDS } else { SECONDS }
}

fn limits(seconds: f64) -> Limits {
    Limits::new(Duration::from_secs_f64(seconds))
}

/// Calls the learner's function within the limits.
pub fn answer<O>(call: impl FnOnce() -> O) -> Result<O, Stop> {
    let (mut call, mut answer) = (Some(call), None);
    guarded(&mut || answer = call.take().map(|call| call()))?;
    answer.ok_or(Stop::NoAnswer { seconds: seconds() })
}

fn guarded(call: &mut dyn FnMut()) -> Result<(), Stop> {
    let run = record_here(limits(seconds()), Keep::Counts, call);
    // A `record` inside swallows a panic, and lets the judge go on as if all were well.
    let swallowed = run.0.inner.as_ref().and_then(|inner| {
        let todo = inner.0.stop.as_ref().filter(|stop| stop.is_todo());
        todo.or(inner.unheeded_stop())
    });
    match swallowed.or(run.0.stop.as_ref()).filter(|stop| stop.halts_the_code()) {
        None => Ok(()),
        Some(&Stop::TooSlow { seconds }) => Err(Stop::NoAnswer { seconds }),
        Some(stop) => Err(stop.clone()),
    }
}
