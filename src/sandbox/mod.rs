//! Stops runaway code by unwinding its stack, which leaves the kernel and its variables alive.
//! The recorder and the checkers both run a learner's code in here.

pub mod alarm;
mod limits;
mod stop;

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::thread;

use crate::text;
pub use limits::Limits;
use limits::STACK_BYTES;
pub use stop::Stop;

const THREAD_NAME: &str = "boardwork-guarded";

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

/// Runs the work until it ends, panics or calls [`stop`].
pub fn caught<T>(work: impl FnOnce() -> T) -> Result<T, Stop> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let limit = payload.downcast_ref::<Stop>().cloned();
        limit.unwrap_or_else(|| Stop::Panic { message: message(&*payload) })
    })
}

/// Unwinds to the enclosing [`caught`].
pub fn stop(reason: Stop) {
    // Unwinding while already unwinding would abort the kernel.
    if !thread::panicking() {
        panic::resume_unwind(Box::new(reason));
    }
}

fn message(payload: &(dyn Any + Send)) -> String {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let literal = payload.downcast_ref::<&str>().copied();
    text::defused(&text::one_line(formatted.or(literal).unwrap_or("no message"), 200))
}
