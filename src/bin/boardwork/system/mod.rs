//! What differs between operating systems, when one program must not outlive another, or a folder
//! must be private.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::process::{Child, Command};

use anyhow::{Context, Result};

#[cfg(unix)]
pub use unix::{Group, Parent, make_private};
#[cfg(windows)]
pub use windows::{Group, Parent, make_private, step_aside};

/// A program and everything that it starts. They all end when this is dropped, or when this process
/// ends in any way.
pub struct ProcessTree {
    pub root: Child,
    group: Group,
}

impl ProcessTree {
    pub fn start(command: &mut Command) -> Result<Self> {
        let program = command.get_program().display().to_string();
        let mut group = Group::new()?;
        let root = group.spawn(command).with_context(|| format!("couldn't start {program}"))?;
        Ok(Self { root, group })
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.group.end();
        self.root.wait().ok();
    }
}
