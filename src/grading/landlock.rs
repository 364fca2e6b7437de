//! Linux's own sandbox, which holds even if a bug in the compiler lets an answer past the facades.
//! It needs no set-up: see <https://docs.kernel.org/userspace-api/landlock.html>.

#![allow(unsafe_code, reason = "these are plain system calls")]

use std::fs::File;
use std::os::fd::AsRawFd;
use std::{io, ptr};

use libc::{
    SYS_landlock_add_rule, SYS_landlock_create_ruleset, SYS_landlock_restrict_self, syscall,
};

const ASK_FOR_VERSION: u32 = 1;
const PATH_BENEATH: u32 = 1;
const READ_FILE: u64 = 1 << 2;

#[repr(C, packed)]
struct Rule {
    allowed: u64,
    folder: i32,
}

/// Denies this process and its children files, programs, TCP and signals to others, as far as this
/// version of Linux can. Returns `false` if the system doesn't offer Landlock.
pub fn confine_this_process() -> io::Result<bool> {
    // SAFETY: this call reads nothing.
    let version = unsafe {
        syscall(SYS_landlock_create_ruleset, ptr::null::<u8>(), 0_usize, ASK_FOR_VERSION)
    };
    // How many rights it knows, over files, over the network and over other processes.
    let known: [u32; 3] = match version {
        ..=0 => return Ok(false),
        1 => [13, 0, 0],
        2 => [14, 0, 0],
        3 => [15, 0, 0],
        4 => [15, 2, 0],
        5 => [16, 2, 0],
        6.. => [16, 2, 2],
    };
    let denied = known.map(|rights| (1_u64 << rights) - 1);
    // The limit on memory reads its use from here.
    let processes = File::open("/proc");
    // SAFETY: each pointer is to a structure that is laid out as Linux expects.
    unsafe {
        let size = size_of_val(&denied);
        let rules = checked(syscall(SYS_landlock_create_ruleset, &raw const denied, size, 0))?;
        if let Ok(folder) = &processes {
            let rule = Rule { allowed: READ_FILE, folder: folder.as_raw_fd() };
            checked(syscall(SYS_landlock_add_rule, rules, PATH_BENEATH, &raw const rule, 0))?;
        }
        checked(libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1_usize, 0_usize, 0_usize, 0_usize).into())?;
        checked(syscall(SYS_landlock_restrict_self, rules, 0))?;
    }
    Ok(true)
}

/// Turns a system call's result of -1 into its error.
fn checked(result: libc::c_long) -> io::Result<libc::c_long> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}
