//! Process groups, parents and private folders, on Linux and macOS.

use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::{CommandExt, parent_id};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::{env, fs, io};

/// A process group, led by a shell that kills the group when its input closes. We hold the other
/// end of that pipe, so it closes even if we are killed.
pub struct Group {
    leader: Child,
}

impl Group {
    pub fn new() -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"]).process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        Ok(Self { leader: shell.spawn()? })
    }

    pub fn spawn(&mut self, command: &mut Command) -> io::Result<Child> {
        command.process_group(self.leader.id().cast_signed()).spawn()
    }

    pub fn end(&mut self) {
        // Waiting closes the pipe first.
        self.leader.wait().ok();
    }
}

/// The Jupyter process that started this one.
pub struct Parent(u32);

impl Parent {
    pub fn find() -> Self {
        // Jupyter's word is better than the system's, since the parent may have gone already.
        let stated = env::var("JPY_PARENT_PID").ok().and_then(|id| id.parse().ok());
        Self(stated.unwrap_or_else(parent_id))
    }

    /// An orphan is given a new parent.
    pub fn is_gone(&self) -> bool {
        parent_id() != self.0
    }
}

/// Shuts other accounts out of a folder. Returns `false` if the folder belongs to one of them.
pub fn make_private(folder: &Path) -> io::Result<bool> {
    let us = tempfile::tempfile()?.metadata()?.uid();
    let is_ours = fs::symlink_metadata(folder)?.uid() == us;
    if is_ours {
        fs::set_permissions(folder, fs::Permissions::from_mode(0o700))?;
    }
    Ok(is_ours)
}
