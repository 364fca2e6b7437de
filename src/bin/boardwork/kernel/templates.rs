//! Build folders in which a course's crate is already compiled.
//!
//! A fresh kernel would compile the crate and its dependencies before the first cell. So set-up does
//! that once for each [`SharedBuild`], in a *template* that kernels copy.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::builds::{self, Lease};
use super::settings::PACKAGE;
use super::shared::SharedBuild;
use crate::folder;
use crate::tools::Tools;

/// Names the template that a leased folder was copied from. It is written last, so it also means
/// that the copy is complete.
const KEY: &str = "boardwork-key";

/// Returns the build whose template was made last. Whatever its crate, it has the dependencies.
pub fn latest(tools: &Tools) -> Option<SharedBuild> {
    let made =
        |build: SharedBuild| Some((build.template().metadata().ok()?.modified().ok()?, build));
    SharedBuild::all(tools).filter_map(made).max_by_key(|(time, _)| *time).map(|(_, build)| build)
}

/// Returns a copy of the build's template, or an empty folder if there is no build.
pub fn warm_lease(tools: &Tools, build: Option<&SharedBuild>) -> Result<Lease> {
    let (lease, template) = (builds::lease(tools)?, build.map(SharedBuild::template));
    let wanted = template.as_deref().map(key_of).transpose()?;
    if wanted.is_none() || fs::read_to_string(lease.folder.join(KEY)).ok() != wanted {
        replace(&lease.folder, template.as_deref(), &|_| true)?;
        wanted.map_or(Ok(()), |key| fs::write(lease.folder.join(KEY), key))?;
    }
    Ok(lease)
}

/// Returns a folder with a template's dependencies, but not its build of the course's crate.
pub fn lease_for_rebuild(tools: &Tools) -> Result<Lease> {
    let (lease, latest) = (builds::lease(tools)?, latest(tools));
    remove(&lease.folder)?;
    let built = latest.as_ref().map(|build| build.template().join(PACKAGE));
    let built = built.filter(|built| built.exists());
    replace(&lease.folder.join(PACKAGE), built.as_deref(), &|name| !name.contains("boardwork"))?;
    Ok(lease)
}

/// Keeps a finished build folder as a template.
pub fn save(built: &Path, template: &Path) -> Result<()> {
    let is_a_compiled_cell = |name: &str| name.trim_start_matches("lib").starts_with("code_");
    let is_wanted = |name: &str| !is_a_compiled_cell(name) && name != "incremental";
    folder::create(template, |draft| folder::copy(built, draft, &is_wanted))?;
    Ok(fs::write(built.join(KEY), key_of(template)?)?)
}

/// Returns a template's path and time, since a template that was removed may be made again.
fn key_of(template: &Path) -> Result<String> {
    Ok(format!("{} {:?}", template.display(), template.metadata()?.modified()?))
}

/// Leaves in `target` only the wanted files of `source`.
fn replace(target: &Path, source: Option<&Path>, wanted: &dyn Fn(&str) -> bool) -> Result<()> {
    remove(target)?;
    fs::create_dir_all(target)?;
    source.map_or(Ok(()), |source| folder::copy(source, target, wanted))
}

/// The key goes first, so that a half-removed folder isn't taken for a complete one.
fn remove(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_file(folder.join(KEY)).ok();
        fs::remove_dir_all(folder)?;
    }
    Ok(())
}
