//! Time, as the limits count it.
//!
//! In a notebook somebody is waiting, so it is the time on the clock. In marking it is the
//! processor's, so that a busy machine changes no mark.

#![allow(unsafe_code, reason = "the standard library can't read the processor's time")]

use std::time::{Duration, Instant};

use crate::mode;

/// Code in a deadlock uses no processor, so marking stops it at this many times its limit.
const SLOWEST: u32 = 15;

#[derive(Clone, Copy)]
pub struct Stopwatch {
    started: Instant,
    processor_time: Option<Duration>,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { started: Instant::now(), processor_time: mode::is_marking().then(processor_time) }
    }

    /// For work that should get as far on a busy machine as on an idle one.
    pub fn of_the_processor() -> Self {
        Self { started: Instant::now(), processor_time: Some(processor_time()) }
    }

    pub fn elapsed(&self) -> Duration {
        let on_the_clock = self.started.elapsed();
        self.processor_time.map_or(on_the_clock, |before| {
            processor_time().saturating_sub(before).max(on_the_clock / SLOWEST)
        })
    }
}

/// What all the threads of this process have used.
#[cfg(unix)]
fn processor_time() -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the call only fills in `time`.
    unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &raw mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

#[cfg(windows)]
fn processor_time() -> Duration {
    use windows_sys::Win32::Foundation::FILETIME;
    use windows_sys::Win32::System::Threading::{GetCurrentProcess, GetProcessTimes};

    let mut times = [FILETIME::default(); 4];
    let [created, exited, system, user] = &mut times;
    // SAFETY: the call only fills in the four times.
    unsafe { GetProcessTimes(GetCurrentProcess(), created, exited, system, user) };
    let ticks =
        |time: &FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Duration::from_nanos(100 * (ticks(system) + ticks(user)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waiting_counts_for_little_and_computing_in_full() {
        let second = Duration::from_secs(1);
        let started = Instant::now() - second;
        let waited = Stopwatch { started, processor_time: Some(Duration::MAX) }.elapsed();
        assert!((second / SLOWEST..=started.elapsed() / SLOWEST).contains(&waited));
        assert!(Stopwatch { started, processor_time: None }.elapsed() >= second);

        let watch = Stopwatch::of_the_processor();
        let goal = processor_time() + Duration::from_millis(50);
        while processor_time() < goal {}
        assert!(watch.elapsed() >= Duration::from_millis(50));
    }
}
