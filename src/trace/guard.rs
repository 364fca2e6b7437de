//! Stops runaway code by unwinding its stack, which leaves the kernel and its variables alive.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::thread;
use std::time::{Duration, Instant};

use super::notes::Notes;
use super::{Run, Stop, tally};
use crate::text;

const MAX_DEPTH: usize = 5_000;
pub(super) const MAX_NESTING: usize = 8;
const STACK_BYTES: usize = 64 << 20;
const THREAD_NAME: &str = "boardwork-guarded";

#[derive(Clone, Copy)]
pub struct Limits {
    started: Instant,
    time: Duration,
    nesting: usize,
    stack_start: usize,
}

impl Limits {
    pub fn new(time: Duration) -> Self {
        Self { started: Instant::now(), time, nesting: 1, stack_start: 0 }
    }

    /// An inner recording may not outlast the outer one.
    pub(super) fn within(self, outer: Option<Self>) -> Self {
        let Some(outer) = outer else { return self };
        let outer_ends_first = outer.time.saturating_sub(outer.started.elapsed()) < self.time;
        Self { nesting: outer.nesting + 1, ..if outer_ends_first { outer } else { self } }
    }

    pub(super) fn nested_too_deeply(&self) -> bool {
        self.nesting > MAX_NESTING
    }

    pub(super) fn exceeded(&self, depth: usize) -> Option<Stop> {
        // Frames that hold large arrays fill the stack long before the depth limit.
        let stack_used = self.stack_start.abs_diff(stack_position());
        if depth > MAX_DEPTH || stack_used > STACK_BYTES / 2 {
            Some(Stop::TooDeep { levels: depth - 1 })
        } else if self.started.elapsed() > self.time {
            Some(Stop::TooSlow { seconds: self.time.as_secs_f64() })
        } else {
            None
        }
    }
}

fn stack_position() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}

/// Unwinds to the enclosing `guarded`.
pub(super) fn stop(reason: Stop) -> ! {
    panic::resume_unwind(Box::new(reason))
}

/// Runs the work on a thread whose stack is large on every system and whose panics print nothing.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, String> {
    static SILENCE: Once = Once::new();
    SILENCE.call_once(|| {
        let usual_report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if thread::current().name() != Some(THREAD_NAME) {
                usual_report(info);
            }
        }));
    });
    thread::scope(|scope| {
        let builder = thread::Builder::new().name(THREAD_NAME.into()).stack_size(STACK_BYTES);
        let worker = builder.spawn_scoped(scope, work).map_err(|error| error.to_string())?;
        worker.join().map_err(|payload| message(&*payload))
    })
}

/// Records the search on this thread, which must come from `on_large_stack`.
pub fn guarded(limits: Limits, search: impl FnOnce()) -> Run {
    tally::start(Notes::new(Limits { stack_start: stack_position(), ..limits }));
    let stop = panic::catch_unwind(AssertUnwindSafe(search)).err().map(|payload| {
        let limit = payload.downcast_ref::<Stop>().cloned();
        limit.unwrap_or_else(|| Stop::Panic { message: message(&*payload) })
    });
    match tally::finish() {
        Some((notes, calls_per_level)) => notes.into_run(calls_per_level, stop),
        None => Run::never_started("the recording was lost"),
    }
}

fn message(payload: &(dyn Any + Send)) -> String {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let literal = payload.downcast_ref::<&str>().copied();
    text::one_line(formatted.or(literal).unwrap_or("no message"), 200)
}
