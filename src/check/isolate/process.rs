//! Isolation in a forked copy of the kernel's process. Unlike a thread, a process can be killed in
//! an endless loop, and its stack overflow or runaway `Vec` harms nobody else.
//!
//! This is the crate's only unsafe code: the standard library has no `fork`.

#![allow(unsafe_code)]

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;

use super::{Ending, Message, Work};
use crate::sandbox::on_large_stack;

const EXTRA_MEMORY: u64 = 2 << 30;
const LAST_LINE: &str = "end.";

/// Collects the work's messages until it stops, or is silent for longer than `patience`.
pub fn run(work: Work, patience: Duration) -> (Vec<Message>, Ending) {
    let outcome = on_large_stack(|| fork(work, patience).map_err(|error| error.to_string()));
    outcome.flatten().unwrap_or_else(|error| (Vec::new(), Ending::NeverStarted(error)))
}

fn fork(work: Work, patience: Duration) -> io::Result<(Vec<Message>, Ending)> {
    let (ours, theirs) = UnixStream::pair()?;
    ours.set_read_timeout(Some(patience))?;
    let nowhere = File::options().write(true).open("/dev/null")?;
    let memory = memory_in_use().map(|bytes| bytes + EXTRA_MEMORY);
    // Holding these across the fork means that no other thread does, so the child can print.
    let locks = (io::stdout().lock(), io::stderr().lock());
    // SAFETY: the child only runs the work and exits. If the work needs a lock that another thread
    // held at this moment, the child hangs and is killed like any endless loop.
    let child = unsafe { libc::fork() };
    drop(locks);
    match child {
        -1 => return Err(io::Error::last_os_error()),
        0 => be_the_child(work, &theirs, &nowhere, memory, patience),
        _ => drop(theirs),
    }

    let (messages, mut ending) = listen(&ours);
    let mut status = 0;
    // SAFETY: `child` is our own child, and hasn't been waited for yet.
    unsafe {
        libc::kill(child, libc::SIGKILL);
        libc::waitpid(child, &raw mut status, 0);
    }
    // A check on another thread may have inherited the socket, which makes a crash look like silence.
    if !libc::WIFSIGNALED(status)
        || ![libc::SIGKILL, libc::SIGALRM].contains(&libc::WTERMSIG(status))
    {
        ending = Ending::Stopped;
    }
    Ok((messages, ending))
}

fn be_the_child(
    work: Work,
    mut parent: &UnixStream,
    nowhere: &File,
    memory: Option<u64>,
    patience: Duration,
) -> ! {
    let limit = |bytes: u64| libc::rlimit { rlim_cur: bytes as _, rlim_max: bytes as _ };
    // SAFETY: these calls take plain values or valid references, and affect this process alone.
    unsafe {
        // Prints from hundreds of inputs, or from an endless loop, would flood the notebook.
        libc::dup2(nowhere.as_raw_fd(), libc::STDOUT_FILENO);
        libc::dup2(nowhere.as_raw_fd(), libc::STDERR_FILENO);
        libc::setrlimit(libc::RLIMIT_CORE, &limit(0));
        if let Some(bytes) = memory {
            libc::setrlimit(libc::RLIMIT_AS, &limit(bytes));
        }
        // The kernel's own handlers would spend seconds on a backtrace that nobody reads.
        libc::signal(libc::SIGSEGV, libc::SIG_DFL);
    }
    // If the kernel is interrupted, nobody is left to kill the child, so it sets its own alarm.
    // SAFETY: as above.
    let wind_alarm = || unsafe { libc::alarm(patience.as_secs() as u32 + 2) };
    wind_alarm();
    let _ = catch_unwind(AssertUnwindSafe(|| {
        work(&mut |message| {
            let line =
                message.iter().map(|field| BASE64_STANDARD.encode(field) + " ").join("") + "\n";
            let _ = parent.write_all(line.as_bytes());
            wind_alarm();
        });
    }));
    let _ = writeln!(parent, "{LAST_LINE}");
    // SAFETY: leaves without running the destructors and exit handlers that belong to the parent.
    unsafe { libc::_exit(0) }
}

fn listen(child: &UnixStream) -> (Vec<Message>, Ending) {
    let decoded = |field: &str| String::from_utf8(BASE64_STANDARD.decode(field).ok()?).ok();
    let mut messages = Vec::new();
    for line in BufReader::new(child).lines() {
        match line {
            Ok(line) if line == LAST_LINE => break,
            Ok(line) => messages.push(line.split_terminator(' ').filter_map(decoded).collect()),
            Err(_) => return (messages, Ending::TimedOut),
        }
    }
    (messages, Ending::Stopped)
}

/// The size of this process's address space, where Linux's `/proc` tells it.
fn memory_in_use() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.split_whitespace().skip_while(|&word| word != "VmSize:").nth(1)?;
    Some(kilobytes.parse::<u64>().ok()? * 1024)
}
