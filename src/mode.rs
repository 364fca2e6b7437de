//! Whether this process is marking an answer. A notebook's never is.

use std::sync::OnceLock;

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
