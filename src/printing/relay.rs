//! A thread between standard output and the kernel, which gives each marker a line of its own.
//!
//! Nothing of ours runs when a cell ends, so there is no other place to finish its last line.

#![allow(unsafe_code, reason = "the standard library can't replace standard output")]

use std::fs::File;
use std::io::{self, BufRead, BufReader, PipeWriter, Write};
use std::sync::LazyLock;
use std::{env, thread};

/// Statics last for a cell, but the relay lasts as long as the process and its environment.
const IS_RUNNING: &str = "BOARDWORK_RELAY_IS_RUNNING";

const BEGIN_CONTENT: &[u8] = b"EVCXR_BEGIN_CONTENT ";
const END_CONTENT: &[u8] = b"EVCXR_END_CONTENT";
const PANIC: &[u8] = b"EVCXR_PANIC_NOTIFICATION";
const MARKERS: [&[u8]; 5] = [
    BEGIN_CONTENT,
    PANIC,
    b"EVCXR_ERROR_OCCURRED",
    b"EVCXR_EXECUTION_COMPLETE",
    b"EVCXR_INPUT_REQUEST",
];

/// Starts the relay if this process has none, and says whether it now has one.
pub fn is_ready() -> bool {
    static IS_READY: LazyLock<bool> =
        LazyLock::new(|| env::var_os(IS_RUNNING).is_some() || start().is_ok());
    *IS_READY
}

fn start() -> io::Result<()> {
    let (reader, writer) = io::pipe()?;
    // Never closed, so that its number can't come to mean another file.
    let kernel: &File = Box::leak(Box::new(copy_of_stdout()?));
    thread::Builder::new().spawn(move || pass_on(BufReader::new(reader), kernel))?;
    replace_stdout(writer)?;
    // SAFETY: Rust's readers of the environment share a lock with this. Only C code reading it on
    // another thread at this moment could clash, and neither the kernel nor the course has any.
    unsafe { env::set_var(IS_RUNNING, "1") };
    Ok(())
}

/// Copies the lines, and ends any unfinished one that a marker follows.
pub fn pass_on(printed: impl BufRead, mut kernel: impl Write) -> io::Result<()> {
    let mut is_in_content = false;
    for line in printed.split(b'\n') {
        let mut line = line?;
        if is_in_content {
            is_in_content = line != END_CONTENT && line != PANIC;
        } else if let Some(start) = start_of_marker(&line) {
            is_in_content = line[start..].starts_with(BEGIN_CONTENT);
            if start > 0 {
                line.insert(start, b'\n');
            }
        }
        line.push(b'\n');
        kernel.write_all(&line)?;
    }
    Ok(())
}

fn start_of_marker(line: &[u8]) -> Option<usize> {
    (0..line.len()).find(|&start| MARKERS.iter().any(|marker| line[start..].starts_with(marker)))
}

#[cfg(unix)]
fn copy_of_stdout() -> io::Result<File> {
    use std::os::fd::{AsFd, AsRawFd};
    use std::sync::atomic::{AtomicI32, Ordering};
    type Handler = Option<extern "C" fn()>;
    unsafe extern "C" {
        fn close(descriptor: i32) -> i32;
        safe fn pthread_atfork(before: Handler, in_parent: Handler, in_child: Handler) -> i32;
    }
    // After an interrupt the kernel waits until every copy is closed, so a checker mustn't keep one.
    static COPY: AtomicI32 = AtomicI32::new(-1);
    extern "C" fn close_copy() {
        // SAFETY: its owner, the relay's thread, doesn't exist in a forked process.
        unsafe { close(COPY.swap(-1, Ordering::Relaxed)) };
    }
    let copy = io::stdout().as_fd().try_clone_to_owned()?;
    COPY.store(copy.as_raw_fd(), Ordering::Relaxed);
    pthread_atfork(None, None, Some(close_copy));
    Ok(copy.into())
}

#[cfg(unix)]
fn replace_stdout(pipe: PipeWriter) -> io::Result<()> {
    use std::os::fd::AsRawFd;
    unsafe extern "C" {
        fn dup2(from: i32, to: i32) -> i32;
    }
    // SAFETY: both descriptors are open, and stay so.
    let succeeded = unsafe { dup2(pipe.as_raw_fd(), io::stdout().as_raw_fd()) } != -1;
    succeeded.then_some(()).ok_or_else(io::Error::last_os_error)
}

#[cfg(windows)]
fn copy_of_stdout() -> io::Result<File> {
    use std::os::windows::io::AsHandle;
    io::stdout().as_handle().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
fn replace_stdout(pipe: PipeWriter) -> io::Result<()> {
    use std::os::windows::io::{IntoRawHandle, RawHandle};
    const STD_OUTPUT_HANDLE: u32 = -11_i32 as u32;
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn SetStdHandle(which: u32, handle: RawHandle) -> i32;
    }
    // SAFETY: the handle is open, and is never closed.
    let succeeded = unsafe { SetStdHandle(STD_OUTPUT_HANDLE, pipe.into_raw_handle()) } != 0;
    succeeded.then_some(()).ok_or_else(io::Error::last_os_error)
}
