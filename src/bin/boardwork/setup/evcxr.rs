//! The Rust kernel: one that the user has, or a prebuilt one, or else one built from source.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use super::TRY_AGAIN;
use super::prebuilt::Origin;
use super::progress::{Step, say};
use crate::kernel::{self, Settings, builds};
use crate::tools::{EVCXR, RUST, Tools};

/// A first cell takes seconds, or a minute or two where a virus scanner reads every file.
const PATIENCE: Duration = Duration::from_secs(300);

/// The large parts of rust-analyzer that serve editors. Running a cell hardly uses them.
const NOT_WORTH_OPTIMISING: [&str; 4] =
    ["ra_ap_ide", "ra_ap_ide_assists", "ra_ap_ide_diagnostics", "ra_ap_ide_ssr"];

pub fn install(tools: &Tools) -> Result<()> {
    let ready = tools.evcxr_root().join("ready");
    if ready.exists() && tools.evcxr().exists() {
        return Ok(());
    }
    let origin = Origin::chosen()?;
    // With nowhere to build, no kernel would run, and that is better known at once.
    builds::root(tools)?;
    if let Some(installed) = on_path() {
        say(&format!("==> Using the Rust kernel at {}", installed.display()));
        put_in_place(tools, &fs::read(installed)?)?;
    } else if let Err(reason) = install_prebuilt(tools, &origin) {
        say(&format!("==> No prebuilt kernel: {reason:#}"));
        fs::remove_dir_all(tools.evcxr_root().join("bin")).ok();
        build(tools)?;
    }
    // An interrupted build leaves this, so that the next one can carry on.
    fs::remove_dir_all(build_folder(tools)).ok();
    Ok(fs::write(ready, "")?)
}

/// evcxr has no `--version`, but cargo lists what it installed beside the `bin` folder.
fn on_path() -> Option<PathBuf> {
    let program = which::which("evcxr_jupyter").ok()?;
    let installed = fs::read_to_string(program.parent()?.parent()?.join(".crates.toml")).ok()?;
    installed.contains(&format!("\"evcxr_jupyter {EVCXR} ")).then_some(program)
}

fn install_prebuilt(tools: &Tools, origin: &Origin) -> Result<()> {
    let archive = origin.archive()?;
    let step = Step::start("Fetching the Rust kernel");
    step.show(&archive.to_string());
    put_in_place(tools, &archive.kernel()?)?;
    step.show("Trying a cell");
    let lease = builds::lease_for_rebuild(tools)?;
    kernel::prove(tools, &lease.folder, Settings::default(), PATIENCE, &|_| ())
        .with_context(|| format!("the one in {archive} doesn't run here"))?;
    step.done()
}

fn put_in_place(tools: &Tools, program: &[u8]) -> Result<()> {
    fs::create_dir_all(tools.evcxr_root().join("bin"))?;
    fs::write(tools.evcxr(), program)?;
    #[cfg(unix)]
    fs::set_permissions(tools.evcxr(), std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    Ok(())
}

fn build_folder(tools: &Tools) -> PathBuf {
    tools.evcxr_root().join("build")
}

fn build(tools: &Tools) -> Result<()> {
    let step = Step::start("Building the Rust kernel from source (about 10 minutes)");
    let mut cargo = Command::new("rustup");
    cargo.args(["run", RUST, "cargo", "install", "--locked", "--force"]);
    cargo.args(["evcxr_jupyter", "--version", EVCXR]).current_dir(&tools.home);
    cargo.arg("--root").arg(tools.evcxr_root()).arg("--target-dir").arg(build_folder(tools));
    for package in NOT_WORTH_OPTIMISING {
        cargo.arg(format!("--config=profile.release.package.{package}.opt-level=0"));
    }
    step.run(&mut cargo).map_err(|error| anyhow!("{error}\n{TRY_AGAIN}"))?;
    step.done()
}
