//! Isolation for systems without `fork`. A thread can't be killed, so runaway code in a kernel is
//! stopped by ending the whole process, which the kernel then replaces. What the code prints goes
//! straight to the notebook.

use std::cell::RefCell;
use std::process;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::{Ending, Message, Patience, Report, Work};
use crate::figure::protocol::is_in_a_kernel;
use crate::sandbox::alarm::{INTERVAL, Memory};
use crate::sandbox::clock::Stopwatch;
use crate::sandbox::limits::FATAL_MEGABYTES;
use crate::sandbox::on_large_stack;

/// The exit code after runaway code. It isn't 1, which on Windows means an interrupted cell.
const RUNAWAY: i32 = 88;
const PRINTING_TIMEOUT: Duration = Duration::from_secs(5);

thread_local! {
    /// The threads that ran out of time.
    static RUNAWAYS: RefCell<Vec<JoinHandle<()>>> = const { RefCell::new(Vec::new()) };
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
    let worker = thread::spawn(move || {
        let guarded = move || {
            REQUESTS.set(Some(asker).filter(|_| patience.stretches));
            work(&|message| drop(sender.send(message)));
        };
        on_large_stack(guarded).ok();
    });
    let (mut report, mut memory) = (Report::of_nothing(Ending::Exited), Memory::UNKNOWN);
    let (mut since, mut time) = (Stopwatch::start(), patience.time);
    loop {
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
        if memory.megabytes_gained() > FATAL_MEGABYTES {
            end_the_process(&Ending::OutOfMemory.to_string());
        }
        if since.elapsed() > time {
            RUNAWAYS.with_borrow_mut(|runaways| runaways.push(worker));
            return Report { ending: Ending::TimedOut { seconds: time.as_secs_f64() }, ..report };
        }
    }
}

/// Prints the text and ends the kernel's process, if work that ran out of time is still running.
/// Outside a kernel, as in marking, such work ends with the program.
#[cfg_attr(unix, allow(dead_code, reason = "only this module's tests are compiled there"))]
pub fn end_runaways(text: &str) {
    if is_in_a_kernel() && !RUNAWAYS.take().iter().all(JoinHandle::is_finished) {
        end_the_process(text);
    }
}

/// Tells the student why, and ends the process. evcxr drops a cell's figures when its process ends,
/// but shows what the cell wrote to the standard error.
fn end_the_process(reason: &str) -> ! {
    // Another thread prints, since the runaway code may never release the stream's lock.
    let (line, (printed, waiting)) = (format!("\n{reason}"), channel::<()>());
    thread::spawn(move || {
        eprintln!("{line}");
        drop(printed);
    });
    waiting.recv_timeout(PRINTING_TIMEOUT).ok();
    process::exit(RUNAWAY)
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
    fn work_that_hoards_memory_ends_the_process() {
        const IS_COPY: &str = "BOARDWORK_TEST_IS_COPY";
        if std::env::var_os(IS_COPY).is_some() {
            let hoards: Work<u8> = Box::new(|_| {
                let hoard: Vec<_> = (0..300).map(|_| vec![1u8; 10_000_000]).collect();
                thread::sleep(Duration::from_secs(60));
                std::hint::black_box(hoard);
            });
            run(hoards, Patience { time: Duration::from_secs(600), stretches: false });
            return;
        }
        let mut copy = std::process::Command::new(std::env::current_exe().unwrap());
        let ended = copy.args(["--nocapture", "hoards_memory"]).env(IS_COPY, "1").output().unwrap();
        assert_eq!(ended.status.code(), Some(RUNAWAY));
        assert!(String::from_utf8_lossy(&ended.stderr).contains("more than 750 MB"));
    }
}
