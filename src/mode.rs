//! What marking tells a check: whether this process is marking an answer and, in a notebook,
//! whether marking would refuse the answer.

use std::sync::OnceLock;
use std::time::Duration;
use std::{env, fs, thread};

/// A check waits for the kernel's relay for this many polls, which is half a minute.
const POLL_COUNT: u32 = 6_000;
const POLL_INTERVAL: Duration = Duration::from_millis(5);

static MARKING: OnceLock<()> = OnceLock::new();
static SEED: OnceLock<u64> = OnceLock::new();

pub fn start_marking() {
    assert!(MARKING.set(()).is_ok(), "an answer can't mark itself");
}

pub fn is_marking() -> bool {
    MARKING.get().is_some()
}

/// From now on, checks try their further inputs.
pub fn go_further(seed: u64) {
    SEED.get_or_init(|| seed);
}

pub fn seed() -> Option<u64> {
    SEED.get().copied()
}

/// Returns the reason why marking would refuse the answer in the running cell, if it would.
///
/// While the course's kernel compiles a cell, its relay compiles the answer as marking does. The
/// relay then writes a file, which is empty if all is well. A stock kernel has no relay.
pub fn refusal() -> Option<String> {
    let file = env::var_os("BOARDWORK_REFUSAL").filter(|_| !is_marking())?;
    let poll = |_| fs::read_to_string(&file).inspect_err(|_| thread::sleep(POLL_INTERVAL)).ok();
    (0..POLL_COUNT).find_map(poll).filter(|reason| !reason.is_empty())
}
