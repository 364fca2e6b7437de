//! Running evcxr: for Jupyter, and for set-up.

pub mod builds;
mod relay;
mod settings;
pub mod shared;
pub mod templates;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Result, bail, ensure};
use serde_json::json;

use crate::course::Course;
use crate::process::Logged;
use crate::system::{Parent, ProcessTree};
use crate::tools::{LAB, Tools};
pub use settings::{PACKAGE, Settings, configure_cargo};
use shared::SharedBuild;

const GLANCE: Duration = Duration::from_millis(100);

pub fn run(connection_file: &Path, is_stock: bool) -> Result<()> {
    let (parent, tools) = (Parent::find(), Tools::locate(LAB)?);
    if is_stock {
        return supervise([evcxr(&tools, connection_file)], &parent);
    }
    let stated = env::var_os("BOARDWORK_COURSE").map(|root| Course { root: root.into() });
    let course = stated.or_else(|| Course::here().ok());
    // A kernel that fails to load the crate never starts, so it must be known to build.
    let own = course.and_then(|course| SharedBuild::find(&tools, &course));
    let own = own.filter(|build| build.template().exists());
    let other = if own.is_none() { templates::latest(&tools) } else { None };
    let lease = templates::warm_lease(&tools, own.as_ref().or(other.as_ref()))?;
    let (mut relay, behind_it) = relay::prepare(&tools, connection_file, &lease.folder)?;
    let mut evcxr = evcxr(&tools, &behind_it);
    relay::share_with_marking(&mut relay, &mut evcxr, own.as_ref(), &lease.folder)?;
    Settings { build: own.as_ref(), cell: "" }.apply(&mut evcxr, &tools, &lease.folder)?;
    supervise([evcxr, relay], &parent)
}

fn evcxr(tools: &Tools, connection_file: &Path) -> Command {
    let mut evcxr = Command::new(tools.evcxr());
    // evcxr rewrites any kernel named rust under JUPYTER_PATH, or else the user's own.
    evcxr.env("JUPYTER_PATH", tools.unpacked.join("nowhere"));
    evcxr.arg("--control_file").arg(connection_file);
    evcxr
}

/// evcxr doesn't notice when Jupyter has gone, so this does.
fn supervise(programs: impl IntoIterator<Item = Command>, parent: &Parent) -> Result<()> {
    // All that evcxr prints there is the path of its settings.
    let start = |mut program: Command| ProcessTree::start(program.stdout(Stdio::null()));
    let mut running = programs.into_iter().map(start).collect::<Result<Vec<_>>>()?;
    while !parent.is_gone() {
        for program in &mut running {
            if let Some(status) = program.root.try_wait()? {
                ensure!(status.success(), "the kernel stopped ({status})");
                return Ok(());
            }
        }
        thread::sleep(GLANCE);
    }
    Ok(())
}

/// Proves that evcxr compiles and runs a cell in this folder. evcxr runs its prelude with no Jupyter
/// to ask it, so this needn't wait for Python to be installed.
pub fn prove(
    tools: &Tools,
    folder: &Path,
    settings: Settings,
    patience: Duration,
    on_line: &dyn Fn(&str),
) -> Result<()> {
    let (answer, connection_file) = (folder.join("answer"), folder.join("connection.json"));
    fs::remove_file(&answer).ok();
    let connection = json!({
        "transport": "tcp", "ip": "127.0.0.1", "key": fastrand::u128(..).to_string(),
        "control_port": 0, "shell_port": 0, "stdin_port": 0, "hb_port": 0, "iopub_port": 0,
    });
    fs::write(&connection_file, connection.to_string())?;
    let mut evcxr = evcxr(tools, &connection_file);
    let cell = r#"std::fs::write("answer", (6 * 7).to_string()).unwrap();"#;
    Settings { cell, ..settings }.apply(evcxr.current_dir(folder), tools, folder)?;

    let (started, mut kernel) = (Instant::now(), Logged::start(&mut evcxr)?);
    while !fs::read_to_string(&answer).is_ok_and(|answer| answer == "42") {
        if let Some(status) = kernel.follow(GLANCE, on_line)? {
            bail!("it stopped before it had run a cell ({status}){}", kernel.last_lines());
        }
        let seconds = patience.as_secs();
        ensure!(started.elapsed() < patience, "it hadn't run a cell after {seconds} seconds");
    }
    Ok(fs::remove_file(answer)?)
}
