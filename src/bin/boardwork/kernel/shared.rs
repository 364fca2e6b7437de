//! One build of the course's crate, which every copy of the course with the same crate shares.
//!
//! Cargo builds a crate again whenever its path changes. So the crate's files are copied to a folder
//! that is named after their contents, and kernels and marking both compile that copy.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::settings::PROFILE;
use crate::course::Course;
use crate::folder;
use crate::tools::{EVCXR, RUST, Tools, fingerprint};

const PREFIX: &str = "build-";
/// The starts of the names of the folders that only builds need.
const DISPOSABLE: [&str; 4] = [PREFIX, "crates-", "marking-", "warm-template-"];
/// A folder with one file for each course that has used the build. The file holds the course's path.
const USERS: &str = "users";
const LOCK: &str = "lock";

/// A build's folder. It isn't removed while this value exists.
pub struct SharedBuild {
    folder: PathBuf,
    lock: File,
}

impl SharedBuild {
    /// Returns the build of this course's crate, if set-up has started one.
    pub fn find(tools: &Tools, course: &Course) -> Option<Self> {
        Self::open(folder_for(tools, course).ok()?).ok()
    }

    /// Returns the build of this course's crate, and copies the crate's files first if there is none.
    pub fn obtain(tools: &Tools, course: &Course) -> Result<Self> {
        let folder = folder_for(tools, course)?;
        // The files are compared, since a cleaning program may have deleted some.
        if !Self::open(folder.clone()).is_ok_and(|build| build.is_copy_of(&course.root)) {
            fs::remove_dir_all(&folder).ok();
            folder::create(&folder, |draft| write(draft, course))?;
        }
        let root = course.root.to_string_lossy();
        fs::write(folder.join(USERS).join(fingerprint(&root)), &*root)?;
        Self::open(folder)
    }

    /// Returns every build that this user can read.
    pub fn all(tools: &Tools) -> impl Iterator<Item = Self> {
        folders(tools, &[PREFIX]).into_iter().filter_map(|folder| Self::open(folder).ok())
    }

    fn open(folder: PathBuf) -> Result<Self> {
        let lock = File::open(folder.join(LOCK))?;
        lock.lock_shared()?;
        Ok(Self { folder, lock })
    }

    /// Returns the copy of the crate.
    pub fn sources(&self) -> Course {
        Course { root: self.folder.join("crate") }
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

    fn is_copy_of(&self, course: &Path) -> bool {
        let contents = |root: &Path| Course { root: root.into() }.crate_files().ok();
        contents(&self.sources().root) == contents(course)
    }

    /// Returns whether a kernel is running on the build, or some course still has its crate.
    fn is_needed(&self) -> bool {
        let users = folder::files(&self.folder.join(USERS)).unwrap_or_default();
        let mut courses = users.into_iter().filter_map(|user| fs::read_to_string(user).ok());
        courses.any(|course| self.is_copy_of(course.as_ref()))
            || self.lock.unlock().is_err()
            || self.lock.try_lock().is_err()
    }
}

/// Removes the builds that nothing needs, and the dependencies that only those builds had.
pub fn remove_unused(tools: &Tools) {
    let needed = SharedBuild::all(tools).filter(SharedBuild::is_needed);
    let kept: Vec<_> =
        needed.flat_map(|build| [tools.dependencies(&build.sources()), build.folder]).collect();
    for unused in folders(tools, &DISPOSABLE).iter().filter(|folder| !kept.contains(folder)) {
        // The lock goes first, so that a half-removed build can't be opened.
        fs::remove_file(unused.join(LOCK)).ok();
        fs::remove_dir_all(unused).ok();
    }
}

fn folder_for(tools: &Tools, course: &Course) -> Result<PathBuf> {
    Ok(tools.home.join(format!("{PREFIX}{}", fingerprint(course.crate_files()?))))
}

fn write(draft: &Path, course: &Course) -> Result<()> {
    // A teacher's crate may hold files that a handout would withhold.
    folder::set_mode(draft, 0o700)?;
    crate::embedded::write(&draft.join("crate"), course.crate_files()?)?;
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
