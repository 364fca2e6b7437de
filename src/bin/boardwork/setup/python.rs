//! A Python environment for each toolset, with exactly the packages of its lock.

use std::fs;
use std::process::Command;

use anyhow::{Result, anyhow};

use super::interpreter::Python;
use super::progress::{Step, TRY_AGAIN};
use crate::process::output;
use crate::tools::{HUB, Tools};

pub fn install(tools: &Tools) -> Result<()> {
    let ((name, packages), environment) = (tools.toolset, tools.environment());
    let (ready, lock) = (environment.join("ready"), environment.join("requirements.txt"));
    // An upgrade of the system's Python can leave an environment that no longer starts.
    let still_works = "import importlib.util as u; assert u.find_spec('jupyterlab')";
    if ready.exists() && output(tools.python().args(["-c", still_works])).is_some() {
        return Ok(());
    }
    let python = Python::find()?;
    let step = Step::start(&format!("Installing {name} (about a minute)"));
    let mut venv = Command::new(&python.program);
    step.run(venv.args(["-I", "-m", "venv", "--clear"]).arg(&environment)).map_err(|error| {
        anyhow!("{error}\nPython couldn't make an environment. On Debian or Ubuntu: apt install python3-venv")
    })?;
    fs::write(&lock, packages)?;
    let mut pip = tools.python();
    pip.args(["-m", "pip", "install", "--disable-pip-version-check", "--no-input", "--no-deps"]);
    // Building a package from source would need compilers that few students have.
    pip.args(["--only-binary", ":all:", "--requirement"]).arg(lock).current_dir(&environment);
    // Python compiles the few modules that it uses, but a hub's students couldn't keep the result.
    if tools.toolset != HUB {
        pip.arg("--no-compile");
    }
    step.run(&mut pip)
        .map_err(|error| anyhow!("{error}\n{}", advice(&python, &error.to_string())))?;
    fs::write(ready, "")?;
    step.done()
}

/// pip ends with the same words whether it couldn't reach the index or found no wheel there.
fn advice(python: &Python, complaint: &str) -> String {
    let is_offline = ["Retrying", "Could not fetch URL"].iter().any(|s| complaint.contains(s));
    let lacking = complaint.split_once("No matching distribution found for ");
    match lacking.and_then(|(_, rest)| rest.split([' ', ';', '\n']).next()) {
        Some(package) if !is_offline => format!(
            "pip's index has no ready-built {package} for Python 3.{} on {}. Install a 64-bit \
                 Python 3.13 from https://www.python.org, and put it first on your PATH. If pip \
                 uses a mirror, that may be out of date",
            python.minor_version, python.platform
        ),
        _ if complaint.contains("No space left") => "The disk is full".into(),
        _ => TRY_AGAIN.into(),
    }
}
