//! Isolation for systems without `fork`. A thread can't be killed, so runaway code is halted where it
//! stands, and keeps its memory until the kernel restarts. What it prints goes straight to the
//! notebook.

use std::cell::RefCell;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::brake::Brake;
use super::{Ending, Message, Patience, Report, Work};
use crate::sandbox::alarm::{INTERVAL, Memory, megabytes_in_use};
use crate::sandbox::clock::Stopwatch;
use crate::sandbox::limits::FATAL_MEGABYTES;
use crate::sandbox::on_large_stack;

/// Room for what two halted runs have kept. Beyond it, the only cure is to end the whole process,
/// which the kernel then replaces.
const PROCESS_MEGABYTES: usize = FATAL_MEGABYTES * 5 / 2;

thread_local! {
    static REQUESTS: RefCell<Option<Sender<f64>>> = const { RefCell::new(None) };
}

pub fn is_inside() -> bool {
    REQUESTS.with_borrow(Option::is_some)
}

/// From inside the work, asks for at least this much more time.
pub fn allow(seconds: f64) {
    REQUESTS.with_borrow(|parent| parent.as_ref().map(|parent| parent.send(seconds)));
}

pub fn run<M: Message>(work: Work<M>, patience: Patience) -> Report<M> {
    let ((sender, messages), (asker, requests)) = (channel(), channel());
    let (brake, worker) = Brake::spawn(move || {
        let guarded = move || {
            REQUESTS.set(Some(asker).filter(|_| patience.stretches));
            work(&|message| drop(sender.send(message)));
        };
        on_large_stack(guarded).ok();
    });
    let (mut report, mut memory) = (Report::of_nothing(Ending::Exited), Memory::UNKNOWN);
    let (mut since, mut time) = (Stopwatch::start(), patience.time);
    let ending = loop {
        match messages.recv_timeout(INTERVAL) {
            Ok(message) => {
                report.messages.push((message, String::new()));
                (since, time) = (Stopwatch::start(), patience.time);
                continue;
            }
            Err(RecvTimeoutError::Disconnected) => return report,
            Err(RecvTimeoutError::Timeout) => {}
        }
        for more in requests.try_iter() {
            time = time.saturating_add(Duration::try_from_secs_f64(more).unwrap_or(Duration::MAX));
        }
        if brake.is_out_of_stack() {
            return Report { ending: Ending::OutOfStack, ..report };
        } else if memory.megabytes_gained() > FATAL_MEGABYTES {
            break Ending::OutOfMemory;
        } else if since.elapsed() > time {
            break Ending::TimedOut { seconds: time.as_secs_f64() };
        }
    };
    thread::spawn(move || halt(&worker, &brake, memory));
    Report { ending, ..report }
}

/// This goes on after the report, since work that is asleep can be halted only when it wakes.
fn halt(worker: &JoinHandle<()>, brake: &Brake, mut memory: Memory) {
    while !worker.is_finished() {
        let is_hoarding = memory.megabytes_gained() > FATAL_MEGABYTES;
        if is_hoarding && megabytes_in_use() > PROCESS_MEGABYTES {
            let ending = Ending::OutOfMemory;
            eprintln!("{ending} The kernel has lost its variables, but keeps its functions.");
            std::process::exit(1);
        }
        if brake.try_to_halt() {
            return;
        }
        thread::sleep(if is_hoarding { Duration::from_millis(1) } else { INTERVAL });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_the_messages_of_work_that_panics_or_hangs() {
        let panics: Work<u8> = Box::new(|send| {
            send(1);
            panic!("second");
        });
        let report = run(panics, Patience { time: Duration::from_secs(60), stretches: false });
        assert_eq!((report.messages, report.ending), (vec![(1, String::new())], Ending::Exited));

        let hangs: Work<u8> = Box::new(|_| {
            allow(if is_inside() { 0.25 } else { 0.0 });
            loop {
                std::thread::park()
            }
        });
        let report = run(hangs, Patience { time: Duration::from_millis(500), stretches: true });
        assert_eq!(report.ending, Ending::TimedOut { seconds: 0.75 });
    }

    #[test]
    fn work_that_hoards_memory_and_cannot_be_halted_ends_the_process() {
        const IS_COPY: &str = "BOARDWORK_TEST_IS_COPY";
        if std::env::var_os(IS_COPY).is_some() {
            let hoards: Work<u8> = Box::new(|_| {
                let hoard = || (0..300).map(|_| vec![1u8; 10_000_000]).collect::<Vec<_>>();
                let hoard = thread::spawn(hoard).join();
                thread::sleep(Duration::from_secs(60));
                std::hint::black_box(hoard).ok();
            });
            run(hoards, Patience { time: Duration::from_millis(1), stretches: false });
            return thread::sleep(Duration::from_secs(60));
        }
        let mut copy = std::process::Command::new(std::env::current_exe().unwrap());
        let ended = copy.args(["--nocapture", "hoards_memory"]).env(IS_COPY, "1").output().unwrap();
        assert!(!ended.status.success());
        assert!(String::from_utf8_lossy(&ended.stderr).contains("more than 750 MB"));
    }
}
