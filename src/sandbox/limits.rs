//! How long guarded code may run, and how deep it may go.

use std::time::{Duration, Instant};

use super::stop::MAX_NESTING;

const MAX_DEPTH: usize = 5_000;
pub const STACK_BYTES: usize = 64 << 20;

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
    pub fn within(self, outer: Option<Self>) -> Self {
        let Some(outer) = outer else { return self };
        let outer_ends_first = outer.time_left() < self.time;
        Self { nesting: outer.nesting + 1, ..if outer_ends_first { outer } else { self } }
    }

    /// The same limits, for code that starts at this point of this thread's stack.
    pub fn starting_here(self) -> Self {
        Self { stack_start: stack_position(), ..self }
    }

    pub fn seconds(&self) -> f64 {
        self.time.as_secs_f64()
    }

    pub fn time_left(&self) -> Duration {
        self.time.saturating_sub(self.started.elapsed())
    }

    pub fn is_nested_too_deeply(&self) -> bool {
        self.nesting > MAX_NESTING
    }

    pub fn is_too_deep(&self, depth: usize) -> bool {
        // Frames that hold large arrays fill the stack long before the depth limit.
        depth > MAX_DEPTH || self.stack_start.abs_diff(stack_position()) > STACK_BYTES / 2
    }
}

fn stack_position() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}
