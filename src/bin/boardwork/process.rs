//! Running other programs.

use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result, ensure};

use crate::system::ProcessTree;

const LAST_LINES: usize = 40;

/// Adds a folder to the front of a search path such as `PATH`.
pub fn put_first(command: &mut Command, variable: &str, folder: PathBuf) {
    let old = env::var_os(variable);
    let others = old.iter().flat_map(env::split_paths);
    if let Ok(paths) = env::join_paths([folder].into_iter().chain(others)) {
        command.env(variable, paths);
    }
}

/// What a command prints, if it runs and succeeds.
pub fn output(command: &mut Command) -> Option<String> {
    let output = command.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().into())
}

/// Runs a command, whose own output explains any failure.
pub fn succeed(command: &mut Command) -> Result<()> {
    let program = Path::new(command.get_program()).display().to_string();
    let status = command.status().with_context(|| format!("couldn't start {program}"))?;
    ensure!(status.success(), "{program} failed ({status})");
    Ok(())
}

/// Lets the command take this process's place, so that it gets Ctrl-C and sets the exit code.
pub fn hand_over(command: &mut Command) -> Result<()> {
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(command)).context("couldn't start Python");
    #[cfg(not(unix))]
    {
        ctrlc::set_handler(|| ())?;
        std::process::exit(command.status()?.code().unwrap_or(1))
    }
}

/// Runs the command as [`hand_over`] does, and ends it if this process is killed. On Windows the
/// command's own children end too, so don't use this for a command that opens a browser.
pub fn hand_over_and_supervise(command: &mut Command) -> Result<()> {
    if cfg!(unix) {
        return hand_over(command);
    }
    ctrlc::set_handler(|| ())?;
    std::process::exit(ProcessTree::start(command)?.root.wait()?.code().unwrap_or(1))
}

/// A program whose output is kept out of sight, to be shown if it fails.
pub struct Logged {
    processes: ProcessTree,
    arriving: Receiver<String>,
    lines: Vec<String>,
}

impl Logged {
    pub fn start(command: &mut Command) -> Result<Self> {
        let (reader, writer) = io::pipe()?;
        let processes = ProcessTree::start(
            command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer),
        );
        // The pipe ends only when the command has let go of it too.
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let (sender, arriving) = channel();
        thread::spawn(move || {
            let mut lines = BufReader::new(reader).split(b'\n').map_while(io::Result::ok);
            lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).trim_end().into()))
        });
        Ok(Self { processes: processes?, arriving, lines: Vec::new() })
    }

    /// Waits a while for one more line. If none comes, says whether the program has ended.
    pub fn follow(&mut self, wait: Duration, on_line: &dyn Fn(&str)) -> Result<Option<ExitStatus>> {
        match self.arriving.recv_timeout(wait) {
            Ok(line) => {
                on_line(&line);
                self.lines.push(line);
                return Ok(None);
            }
            Err(RecvTimeoutError::Disconnected) => thread::sleep(wait),
            Err(RecvTimeoutError::Timeout) => {}
        }
        Ok(self.processes.root.try_wait()?)
    }

    /// The end of what it printed, set off on lines of its own.
    pub fn last_lines(&self) -> String {
        let last = &self.lines[self.lines.len().saturating_sub(LAST_LINES)..];
        last.iter().flat_map(|line| ["\n    | ", line]).collect()
    }
}
