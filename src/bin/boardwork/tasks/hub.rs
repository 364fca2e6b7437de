//! `hub`: the students' version of the course for a room, on JupyterHub.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::course::Course;
use crate::process::hand_over;
use crate::setup::progress::Step;
use crate::tools::{RUST, Tools, Toolset, fingerprint, lock_file};
use crate::{embedded, folder, setup};

/// The hub's own files, which only its owner can read.
const STATE: &str = "hub";

#[derive(clap::Args)]
pub struct Hub {
    #[command(flatten)]
    choice: super::Choice,
    /// Passed on to JupyterHub
    #[arg(last = true)]
    arguments: Vec<OsString>,
}

impl Hub {
    pub fn perform(self) -> Result<()> {
        super::require_package("hub")?;
        ensure!(cfg!(unix), "JupyterHub needs Linux or another Unix");
        which::which("configurable-http-proxy").context(
            "JupyterHub needs configurable-http-proxy. \
             On Debian or Ubuntu: apt install node-configurable-http-proxy",
        )?;
        let course = Course::here()?;
        let tools = setup::python_only(Toolset::Hub)?;
        let lock = lock(&tools)?;
        // Students read this handout and load its crate, so they need no way into the course itself.
        let served = Course { root: tools.home.canonicalize()?.join("hub-handout") };
        let mut publish = tools.script(Toolset::Hub, "hub.publish");
        publish.arg(env::current_exe()?).arg(&course.root).arg(&served.root);
        ensure!(publish.args(&self.choice.lessons).status()?.success(), "the hub wasn't started");

        let mut python = setup::with_kernel(&served, Toolset::Hub)?.python(Toolset::Hub);
        python.env("BOARDWORK_COURSE", &served.root).env("JUPYTER_PATH", students_command(&tools)?);
        let config = tools.unpacked.join("config").join("jupyterhub_config.py");
        python.args(["-m", "jupyterhub", "-f"]).arg(config).args(&self.arguments);
        // As the hub's input, the file stays open and locked for as long as the hub runs.
        hand_over(python.stdin(lock))
    }
}

/// Each kernel starts through the command, and this one has the solutions in it. So students get one
/// that is built without the course. Returns the folder that has it, and its kernel's specification.
fn students_command(tools: &Tools) -> Result<PathBuf> {
    let dir = tools.unpacked.join(format!("hub-{}", fingerprint(fs::read(env::current_exe()?)?)));
    folder::keep_whole(&dir, || {
        let step = Step::start("Building the students' command (a few minutes)");
        let private = tempfile::tempdir_in(tools.home.join(STATE))?;
        embedded::write_course(private.path())?;
        let mut cargo = Command::new("rustup");
        cargo.args(["run", RUST, "cargo", "build", "--target-dir", "target"]);
        step.run(cargo.env(embedded::WITHOUT_COURSE, "1").current_dir(&private))?;
        fs::copy(private.path().join("target/debug/boardwork"), dir.join("boardwork"))?;
        tools.specify_kernel(&dir, &dir.join("boardwork"), &[])?;
        step.done()
    })?;
    Ok(dir)
}

/// A second hub would replace the first one's handout, and stop its proxy.
fn lock(tools: &Tools) -> Result<File> {
    let state = tools.home.join(STATE);
    fs::create_dir_all(&state)?;
    let lock = lock_file(&state.join("hub.lock"))?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => {
            bail!("a hub is already running from {}. Stop it first", tools.home.display())
        }
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}
