//! A copy of the crate's dependencies, at the versions in the course's `Cargo.lock`.
//!
//! evcxr resolves dependencies afresh at each start, with no lock, and cargo deletes the downloads
//! that it hasn't used for three months. So kernels are told to take them from this copy.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::json;

use super::progress::Step;
use crate::course::Course;
use crate::folder;
use crate::tools::{Tools, cargo};

/// Cargo wants an address for each registry, even one whose crates it takes from a folder.
const NOWHERE: &str = "sparse+https://boardwork.invalid/";

/// Returns the settings that make cargo use the copy.
pub fn install(tools: &Tools, course: &Course) -> Result<String> {
    let package = course.dependencies(tools);
    let sources = package.join("vendor");
    folder::keep_whole(&package, || {
        let step = Step::start("Fetching the crate's dependencies");
        write_package(&package, course)?;
        let vendor = |flags: &[&str]| {
            // Or cargo would ignore the user's mirror, which the course's folder may also name.
            let mut vendor = cargo(&["vendor", "--versioned-dirs", "--respect-source-config"]);
            vendor.args(flags).arg("--manifest-path").arg(package.join("Cargo.toml"));
            step.fetch(vendor.arg(&sources).current_dir(&course.root))
        };
        vendor(&["--offline"]).or_else(|_| vendor(&[]))?;
        step.done()
    })?;
    settings(&sources)
}

/// A package that needs what a lesson does, which leaves out the command's own dependencies.
fn write_package(package: &Path, course: &Course) -> Result<()> {
    let manifest = format!(
        "[package]\nname = 'lesson'\nedition = '2024'\n[workspace]\n[lib]\npath = 'lib.rs'\n\
         [dependencies]\nboardwork = {{ path = {}, default-features = false }}\n",
        json!(course.root)
    );
    fs::write(package.join("Cargo.toml"), manifest)?;
    let lock = fs::read(course.root.join("Cargo.lock"));
    Ok(fs::write(package.join("Cargo.lock"), lock.context("the course has no Cargo.lock")?)?)
}

/// Replacing the usual registry would leave a notebook no way to add a crate. So the copy is a
/// registry of its own, and a patch for each of its crates makes cargo prefer it.
fn settings(sources: &Path) -> Result<String> {
    let mut settings = format!(
        "[registries.boardwork]\nindex = '{NOWHERE}'\n\
         [source.boardwork]\nregistry = '{NOWHERE}'\nreplace-with = 'boardwork-copy'\n\
         [source.boardwork-copy]\ndirectory = {}\n[patch.crates-io]\n",
        json!(sources)
    );
    for (number, entry) in fs::read_dir(sources)?.enumerate() {
        if let Some((name, version)) = name_and_version(&entry?.file_name().to_string_lossy()) {
            settings += &format!(
                "crate{number} = {{ package = '{name}', version = '={version}', registry = 'boardwork' }}\n"
            );
        }
    }
    Ok(settings)
}

/// Either may have dashes, but only the version has dots.
fn name_and_version(folder: &str) -> Option<(&str, &str)> {
    let dash = folder[..folder.find('.')?].rfind('-')?;
    Some((&folder[..dash], &folder[dash + 1..]))
}
