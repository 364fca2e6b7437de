//! Build folders in which a course's crate is already compiled.
//!
//! A fresh kernel would compile the crate and its dependencies before the first cell. So set-up does
//! that once, in a *template* that kernels copy. Cargo goes by paths, so each copy of the course
//! needs a template of its own.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;

use super::builds::{self, Lease};
use super::settings::{PACKAGE, PROFILE};
use crate::course::Course;
use crate::folder;
use crate::tools::{EVCXR, RUST, Tools, fingerprint, lock_file};

const NAME: &str = "warm-template";
const LOCK: &str = "warm-template.lock";

/// Enough for a teacher's course, a hub's, and two handouts.
const KEPT: usize = 4;

/// Says what a folder was built from. It is written last, so it also means "complete". Its time is
/// when a command last used the template.
const KEY: &str = "boardwork-key";

/// Changes whenever a kernel would have to build the course's crate again.
pub fn key_for(course: &Course) -> Result<String> {
    let course = (course.sources_key()?, course.dependencies_key());
    Ok(fingerprint((course, RUST, EVCXR, PROFILE, boardwork_printing::FILES)))
}

pub fn is_warm_for(folder: &Path, course: &Course) -> bool {
    key_for(course).is_ok_and(|key| key_of(folder) == Some(key))
}

pub fn folder_for(tools: &Tools, course: &Course) -> PathBuf {
    tools.home.join(format!("{NAME}-{}", fingerprint(&course.root)))
}

pub fn mark_as_used(template: &Path) -> Result<()> {
    Ok(File::options().write(true).open(template.join(KEY))?.set_modified(SystemTime::now())?)
}

/// The complete template that was used last. Whatever its course, it has the dependencies.
fn latest(tools: &Tools) -> Option<PathBuf> {
    latest_first(tools).into_iter().find(|template| key_of(template).is_some())
}

/// A copy of the course's template, or else of the latest.
pub fn warm_lease(tools: &Tools, course: Option<&Course>) -> Result<Lease> {
    let (lease, _lock) = (builds::lease(tools)?, lock_to_read(tools)?);
    let own = course.map(|course| folder_for(tools, course));
    let template = own.filter(|own| key_of(own).is_some()).or_else(|| latest(tools));
    let wanted = template.as_deref().and_then(key_of);
    if wanted.is_none() || key_of(&lease.folder) != wanted {
        replace(&lease.folder, template.as_deref(), &|_| true)?;
        wanted.map_or(Ok(()), |key| fs::write(lease.folder.join(KEY), key))?;
    }
    Ok(lease)
}

/// A folder with a template's dependencies, but not its build of the course's crate.
pub fn lease_for_rebuild(tools: &Tools) -> Result<Lease> {
    let (lease, _lock) = (builds::lease(tools)?, lock_to_read(tools)?);
    remove(&lease.folder)?;
    let built = latest(tools).map(|template| template.join(PACKAGE)).filter(|built| built.exists());
    replace(&lease.folder.join(PACKAGE), built.as_deref(), &|name| !name.contains("boardwork"))?;
    Ok(lease)
}

/// Keeps a finished build as the course's template, and drops those that were used longest ago.
pub fn save(tools: &Tools, course: &Course, built: &Path, key: &str) -> Result<()> {
    let lock = lock_file(&tools.home.join(LOCK))?;
    lock.lock()?;
    let template = folder_for(tools, course);
    let is_a_compiled_cell = |name: &str| name.trim_start_matches("lib").starts_with("code_");
    replace(&template, Some(built), &|name| !is_a_compiled_cell(name) && name != "incremental")?;
    [built, &template].iter().try_for_each(|folder| fs::write(folder.join(KEY), key))?;
    let others = latest_first(tools).into_iter().filter(|other| *other != template);
    others.skip(KEPT - 1).try_for_each(|old| remove(&old))
}

fn latest_first(tools: &Tools) -> Vec<PathBuf> {
    let entries = fs::read_dir(&tools.home).into_iter().flatten().flatten();
    let named = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(NAME));
    let mut templates: Vec<_> =
        named.map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
    let last_used = |template: &Path| fs::metadata(template.join(KEY))?.modified();
    templates.sort_by_cached_key(|template| Reverse(last_used(template).ok()));
    templates
}

fn key_of(folder: &Path) -> Option<String> {
    fs::read_to_string(folder.join(KEY)).ok()
}

/// Students on a hub can only read the lock file, and before the first set-up there is none.
fn lock_to_read(tools: &Tools) -> Result<Option<File>> {
    let lock = File::open(tools.home.join(LOCK)).ok();
    lock.as_ref().map(File::lock_shared).transpose()?;
    Ok(lock)
}

/// Leaves in `target` only the wanted files of `source`, and no key.
fn replace(target: &Path, source: Option<&Path>, wanted: &dyn Fn(&str) -> bool) -> Result<()> {
    remove(target)?;
    fs::create_dir_all(target)?;
    source
        .map_or(Ok(()), |source| folder::copy(source, target, &|name| name != KEY && wanted(name)))
}

/// The key goes first, so that a half-removed folder isn't taken for a complete one.
fn remove(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_file(folder.join(KEY)).ok();
        fs::remove_dir_all(folder)?;
    }
    Ok(())
}
