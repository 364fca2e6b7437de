//! What stands for `brake.rs` on other systems and processors, where no thread is halted.

#![cfg_attr(unix, allow(dead_code, reason = "a process is killed instead"))]

use std::thread::{self, JoinHandle};

pub struct Brake;

impl Brake {
    pub fn spawn(work: impl FnOnce() + Send + 'static) -> (Self, JoinHandle<()>) {
        (Self, thread::spawn(work))
    }

    pub fn is_out_of_stack(&self) -> bool {
        false
    }

    pub fn try_to_halt(&self) -> bool {
        false
    }
}

pub fn passed_on<W>(work: W) -> W {
    work
}
