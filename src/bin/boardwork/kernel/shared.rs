//! One build of the course's crate, which every copy of the course with the same crate shares.
//!
//! Cargo builds a crate again whenever its path changes. So the crate's files are copied to a folder
//! that is named after their contents, and kernels and marking both compile that copy.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::course::Course;
use crate::folder;
use crate::tools::{EVCXR, RUST, Tools, fingerprint, lock_file};

/// Cargo's profile for every build. It overrides the profile in evcxr's manifest.
pub const PROFILE: &str = include_str!("profile.toml");

const PREFIX: &str = "build-";
/// The starts of the names of the folders that only builds need.
const DISPOSABLE: [&str; 4] = [PREFIX, "crates-", "marking-", "warm-template-"];
/// A folder with one file for each course that has used the build. The file holds the course's path.
const USERS: &str = "users";
/// Each process that uses the build holds a shared lock on this file.
const LOCK: &str = "lock";

/// The contents of a crate's files, by their paths.
type Files = BTreeMap<PathBuf, Vec<u8>>;

/// A build's folder. It isn't removed while this value exists.
pub struct SharedBuild {
    folder: PathBuf,
    lock: File,
}

impl SharedBuild {
    /// Returns the build of this course's crate, if set-up has started one.
    pub fn find(tools: &Tools, course: &Course) -> Option<Self> {
        Self::open(folder_for(tools, &course.crate_files().ok()?)).ok()
    }

    /// Returns the build of this course's crate, and copies the crate's files first if there is none.
    /// The caller must hold the lock of the tools.
    pub fn obtain(tools: &Tools, course: &Course) -> Result<Self> {
        // The files are read only once, so an edit can't make the copy differ from its name.
        let files = course.crate_files()?;
        let folder = folder_for(tools, &files);
        // The files are compared, since a cleaning program may have deleted some.
        if !Self::open(folder.clone()).is_ok_and(|build| has_crate(&build.sources(), &files)) {
            fs::remove_dir_all(&folder).ok();
            folder::create(&folder, |draft| write(draft, &files))?;
        }
        let root = course.root.to_string_lossy();
        fs::write(folder.join(USERS).join(fingerprint(&root)), &*root)?;
        Self::open(folder)
    }

    /// Returns every build that this user can read.
    pub fn all(tools: &Tools) -> impl Iterator<Item = Self> {
        folders(tools, &[PREFIX]).into_iter().filter_map(|folder| Self::open(folder).ok())
    }

    /// Locks the build, or fails if the build is being removed.
    fn open(folder: PathBuf) -> Result<Self> {
        let lock = File::open(folder.join(LOCK))?;
        lock.try_lock_shared()?;
        // A removal may have deleted the file before we locked it.
        File::open(folder.join(LOCK))?;
        Ok(Self { folder, lock })
    }

    /// Returns the locked file. The build isn't removed while any process has this file open.
    pub fn into_lock(self) -> File {
        self.lock
    }

    /// Returns the copy of the crate.
    pub fn sources(&self) -> Course {
        sources_in(&self.folder)
    }

    /// Returns the place of the build folder that kernels copy. It exists only when it is complete.
    pub fn template(&self) -> PathBuf {
        let settings = fingerprint((RUST, EVCXR, PROFILE, boardwork_printing::FILES));
        self.folder.join(format!("kernel-{settings}"))
    }

    /// Returns the folder in which marking builds.
    pub fn marking(&self) -> PathBuf {
        self.folder.join("marking")
    }

    /// Lets other accounts read the build, as a hub's students must.
    pub fn publish(&self) -> Result<()> {
        folder::set_mode(&self.folder, 0o755)
    }
}

/// Removes the builds that nothing needs, and the dependencies that only those builds had.
/// The caller must hold the lock of the tools.
pub fn remove_unused(tools: &Tools) {
    let mut kept = Vec::new();
    for build in folders(tools, &[PREFIX]) {
        if has_a_course(&build) || !retire(&build) {
            kept.extend([sources_in(&build).dependencies(tools), build]);
        }
    }
    for unused in folders(tools, &DISPOSABLE).iter().filter(|folder| !kept.contains(folder)) {
        fs::remove_dir_all(unused).ok();
    }
}

/// Returns whether some course that has used the build still has the same crate.
fn has_a_course(build: &Path) -> bool {
    let Ok(files) = sources_in(build).crate_files() else { return false };
    let users = folder::files(&build.join(USERS)).unwrap_or_default();
    let mut roots = users.into_iter().filter_map(|user| fs::read_to_string(user).ok());
    roots.any(|root| has_crate(&Course { root: root.into() }, &files))
}

/// Deletes a build's lock file, so that the build can't be opened again. Returns `false`, and deletes
/// nothing, if a process is using the build.
fn retire(build: &Path) -> bool {
    let path = build.join(LOCK);
    lock_file(&path).is_ok_and(|lock| lock.try_lock().is_ok() && fs::remove_file(&path).is_ok())
}

fn has_crate(course: &Course, files: &Files) -> bool {
    course.crate_files().is_ok_and(|found| found == *files)
}

fn sources_in(build: &Path) -> Course {
    Course { root: build.join("crate") }
}

fn folder_for(tools: &Tools, files: &Files) -> PathBuf {
    tools.home.join(format!("{PREFIX}{}", fingerprint(files)))
}

fn write(draft: &Path, files: &Files) -> Result<()> {
    // A teacher's crate may hold files that a handout would withhold.
    folder::set_mode(draft, 0o700)?;
    crate::embedded::write(&sources_in(draft).root, files)?;
    fs::create_dir(draft.join(USERS))?;
    Ok(fs::write(draft.join(LOCK), "")?)
}

fn folders(tools: &Tools, prefixes: &[&str]) -> Vec<PathBuf> {
    // The tools folder may be one that the user also keeps other things in.
    let is_ours = |name: &str| {
        let keys = prefixes.iter().filter_map(|prefix| name.strip_prefix(prefix));
        keys.into_iter().any(|key| key.len() == 8 && key.chars().all(|c| c.is_ascii_hexdigit()))
    };
    let entries = fs::read_dir(&tools.home).into_iter().flatten().flatten();
    entries.filter(|it| is_ours(&it.file_name().to_string_lossy())).map(|it| it.path()).collect()
}
