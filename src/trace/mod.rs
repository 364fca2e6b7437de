//! Records the calls of any recursive function as plain data.
//!
//! A search may make a billion calls, so the work is split. The `tally` counts every call, in a few
//! instructions. The `notes` keep labels and pictures for as many as a reader could look at: the
//! first steps, for the player, and the top levels, for the tree.

mod guard;
mod macros;
mod notes;
mod run;
pub mod tally;

use std::time::Duration;

pub(crate) use guard::{Limits, guarded, on_large_stack};
pub(crate) use notes::{Call, Mark, Step, StepKind};
pub use run::{Run, Stop};

/// Runs the closure and records each [`call!`](crate::call) made inside it.
///
/// ```
/// use boardwork::prelude::*;
///
/// fn fib(n: u64) -> u64 {
///     call!("fib({n})");
///     if n < 2 { n } else { fib(n - 1) + fib(n - 2) }
/// }
///
/// let run = record(|| fib(4));
/// assert_eq!(run.calls(), 9);
/// assert_eq!(run.calls_per_level(), [1, 2, 4, 2]);
/// ```
///
/// A panic, recursion more than 5,000 calls deep, or ten seconds of running cuts the recording
/// short. You still get the run up to that point, and [`Run::stopped`] says why.
///
/// The closure runs on a thread with a large stack, which is why it must be `Send`. A `record`
/// inside another keeps its calls to itself.
pub fn record<T>(search: impl FnOnce() -> T + Send) -> Run {
    record_for(10.0, search)
}

/// Like [`record`], with a time limit of your choice in seconds.
///
/// ```
/// use boardwork::{Stop, prelude::*};
///
/// fn explode(depth: usize) {
///     call!("{depth}");
///     if depth < 100 {
///         explode(depth + 1);
///         explode(depth + 1);
///     }
/// }
///
/// let run = record_for(0.01, || explode(0));
/// assert_eq!(run.stopped(), Some(&Stop::TooSlow { seconds: 0.01 }));
/// ```
pub fn record_for<T>(seconds: f64, search: impl FnOnce() -> T + Send) -> Run {
    // Only this shell is generic, so only this is compiled again with each cell.
    record_boxed(seconds, Box::new(|| drop(search())))
}

fn record_boxed(seconds: f64, search: Box<dyn FnOnce() + Send + '_>) -> Run {
    let run = if seconds > 0.0 {
        let time = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        let limits = Limits::new(time).within(tally::limits());
        if limits.nested_too_deeply() {
            guard::stop(Stop::Nested);
        }
        on_large_stack(|| guarded(limits, search))
    } else {
        Err(format!("the time limit is {seconds} seconds, but it must be more than 0"))
    };
    let run = run.unwrap_or_else(|reason| Run::never_started(&reason));
    if let Some(stop) = run.stopped() {
        if tally::limits().is_some() && *stop == Stop::Nested {
            guard::stop(Stop::Nested);
        }
        // A cell that only plots the counts would otherwise pass them off as complete.
        println!("{}, so its counts are partial.", stop.briefly());
    }
    run
}
