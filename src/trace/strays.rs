//! Notices calls on other threads, which a recording can't count.
//!
//! A thread doesn't know who started it. Those that a search starts have no name, where the
//! kernel's, a test's and this crate's own have one.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

static RECORDINGS_STARTED: AtomicU64 = AtomicU64::new(0);
/// How many had started at the latest stray call.
static LATEST_STRAY: AtomicU64 = AtomicU64::new(0);

pub struct Lookout(u64);

impl Lookout {
    pub fn start() -> Self {
        Self(RECORDINGS_STARTED.fetch_add(1, Relaxed) + 1)
    }

    pub fn has_seen_one(&self) -> bool {
        LATEST_STRAY.load(Relaxed) >= self.0
    }
}

/// For a call on a thread that isn't recording, while another is.
#[cold]
pub fn note() {
    let started = RECORDINGS_STARTED.load(Relaxed);
    if LATEST_STRAY.load(Relaxed) < started && thread::current().name().is_none() {
        LATEST_STRAY.fetch_max(started, Relaxed);
    }
}
