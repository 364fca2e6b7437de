//! The Rust kernel: one that the user has, or a prebuilt one, or else one built from source.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};

use super::prebuilt::Archive;
use super::progress::{Step, say};
use crate::kernel::{self, Settings, builds, templates};
use crate::tools::{EVCXR, Tools, cargo};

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
    let archive = Archive::chosen()?;
    // With nowhere to build, no kernel would run, and that is better known at once.
    builds::root(tools)?;
    if let Some(installed) = on_path() {
        say(&format!("==> Using the Rust kernel at {}", installed.display()));
        put_in_place(tools, &fs::read(installed)?)?;
    } else if let Err(reason) = archive.and_then(|archive| install_prebuilt(tools, &archive)) {
        say(&format!("==> No prebuilt kernel: {reason:#}"));
        fs::remove_dir_all(tools.evcxr_root().join("bin")).ok();
        build(tools)?;
    }
    // An interrupted build leaves this, so that the next one can carry on.
    fs::remove_dir_all(tools.evcxr_root().join("build")).ok();
    Ok(fs::write(ready, "")?)
}

/// evcxr has no `--version`, but cargo lists what it installed beside the `bin` folder.
fn on_path() -> Option<PathBuf> {
    let program = which::which("evcxr_jupyter").ok()?;
    let installed = fs::read_to_string(program.parent()?.parent()?.join(".crates.toml")).ok()?;
    installed.contains(&format!("\"evcxr_jupyter {EVCXR} ")).then_some(program)
}

fn install_prebuilt(tools: &Tools, archive: &Archive) -> Result<()> {
    let step = Step::start("Fetching the Rust kernel");
    step.show(&archive.place);
    put_in_place(tools, &archive.kernel()?)?;
    step.show("Trying a cell");
    let lease = templates::lease_for_rebuild(tools)?;
    kernel::prove(tools, &lease.folder, Settings::default(), PATIENCE, &|_| ())
        .with_context(|| format!("the one in {} doesn't run here", archive.place))?;
    step.done()
}

fn put_in_place(tools: &Tools, program: &[u8]) -> Result<()> {
    fs::create_dir_all(tools.evcxr_root().join("bin"))?;
    fs::write(tools.evcxr(), program)?;
    #[cfg(unix)]
    fs::set_permissions(tools.evcxr(), std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    Ok(())
}

fn build(tools: &Tools) -> Result<()> {
    let step = Step::start("Building the Rust kernel from source (about 10 minutes)");
    let mut install =
        cargo(&["install", "--locked", "--force", "evcxr_jupyter", "--version", EVCXR]);
    let root = tools.evcxr_root();
    install.arg("--root").arg(&root).arg("--target-dir").arg(root.join("build"));
    for package in NOT_WORTH_OPTIMISING {
        install.arg(format!("--config=profile.release.package.{package}.opt-level=0"));
    }
    step.fetch(install.current_dir(&tools.home))?;
    step.done()
}
