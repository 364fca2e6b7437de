//! A thread that watches the clock and the memory, so that guarded code needn't.
//!
//! Reading the clock on each turn of a loop would cost more than most loops do. The code reads
//! one number instead, which says whether any alarm is ringing, and only then asks about its own.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;
use std::{io, thread};

use super::limits::{Limits, MEGABYTES};

pub const INTERVAL: Duration = Duration::from_millis(20);

static RINGING: AtomicUsize = AtomicUsize::new(0);

#[inline(always)]
pub fn any_is_ringing() -> bool {
    RINGING.load(Relaxed) != 0
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shortage {
    Time,
    Memory,
}

/// Dropping it switches it off.
pub struct Alarm {
    pub limits: Limits,
    is_out_of_memory: Arc<AtomicBool>,
    switch: Option<(Sender<()>, thread::JoinHandle<()>)>,
}

impl Alarm {
    pub fn set(limits: Limits) -> io::Result<Self> {
        let is_out_of_memory = Arc::new(AtomicBool::new(false));
        let (switch, switched_off) = channel();
        let flag = is_out_of_memory.clone();
        let watcher = thread::Builder::new().spawn(move || watch(limits, &flag, &switched_off))?;
        Ok(Self { limits, is_out_of_memory, switch: Some((switch, watcher)) })
    }

    pub fn shortage(&self) -> Option<Shortage> {
        if self.limits.time_left().is_zero() {
            return Some(Shortage::Time);
        }
        self.is_out_of_memory.load(Relaxed).then_some(Shortage::Memory)
    }
}

impl Drop for Alarm {
    fn drop(&mut self) {
        if let Some((switch, watcher)) = self.switch.take() {
            drop(switch);
            watcher.join().ok();
        }
    }
}

fn watch(limits: Limits, is_out_of_memory: &AtomicBool, switched_off: &Receiver<()>) {
    let mut memory = Memory::UNKNOWN;
    while !limits.time_left().is_zero() && !is_out_of_memory.load(Relaxed) {
        let nap = INTERVAL.min(limits.time_left());
        if switched_off.recv_timeout(nap) != Err(RecvTimeoutError::Timeout) {
            return;
        }
        is_out_of_memory.store(memory.megabytes_gained() > MEGABYTES, Relaxed);
    }
    RINGING.fetch_add(1, Relaxed);
    switched_off.recv().ok();
    RINGING.fetch_sub(1, Relaxed);
}

/// The least memory that the process has been seen to use.
pub struct Memory(usize);

impl Memory {
    pub const UNKNOWN: Self = Self(usize::MAX);

    pub fn megabytes_gained(&mut self) -> usize {
        let now = megabytes_in_use();
        self.0 = self.0.min(now);
        now - self.0
    }
}

pub fn megabytes_in_use() -> usize {
    memory_stats::memory_stats().map_or(0, |now| now.physical_mem / 1_000_000)
}
