//! Writing whole folders, without overwriting anything or leaving half of one behind.

use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn require_unused(dir: &Path) -> Result<()> {
    let is_empty = fs::read_dir(dir).is_ok_and(|mut entries| entries.next().is_none());
    ensure!(
        is_empty || fs::symlink_metadata(dir).is_err(),
        "{} already exists, and was left as it is. Name a new or empty folder",
        dir.display()
    );
    Ok(())
}

/// The path with its links resolved, as far as it exists.
pub fn nearest_real(path: &Path) -> PathBuf {
    path.ancestors().find_map(|folder| folder.canonicalize().ok()).unwrap_or_default()
}

/// Sets who may read and write a folder, on a system that has Unix's permissions.
#[cfg_attr(not(unix), allow(unused_variables))]
pub fn set_mode(folder: &Path, mode: u32) -> Result<()> {
    #[cfg(unix)]
    fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(mode))?;
    Ok(())
}

/// Gives a draft the chance to be removed.
pub fn outlive_ctrl_c() -> Result<()> {
    Ok(ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))?)
}

/// Lets `write` fill a draft, and moves the draft into place only if that succeeds.
pub fn create(dir: &Path, write: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    require_unused(dir)?;
    let dir = path::absolute(dir)?;
    // A rename only works within one file system, so the draft goes as near to `dir` as it can.
    let nearest = dir.ancestors().find(|ancestor| ancestor.exists()).unwrap_or(&dir);
    let holder = tempfile::Builder::new().prefix(".boardwork-draft-").tempdir_in(nearest);
    let holder = holder.with_context(|| format!("can't write in {}", nearest.display()))?;
    let draft = holder.path().join("draft");
    fs::create_dir(&draft)?;
    write(&draft)?;
    ensure!(!INTERRUPTED.load(Ordering::Relaxed), "interrupted, so nothing was written");

    let in_use = || format!("{} came into use meanwhile, and was left as it is", dir.display());
    if nearest == dir {
        ensure!(fs::read_dir(&dir)?.count() == 1, in_use());
        for entry in fs::read_dir(&draft)? {
            let entry = entry?;
            fs::rename(entry.path(), dir.join(entry.file_name()))?;
        }
        return Ok(());
    }
    fs::create_dir_all(dir.parent().unwrap_or(&dir))?;
    fs::rename(&draft, &dir).with_context(in_use)
}

/// Has `write` fill a folder of our own afresh, unless it has done so and none of the files is lost.
pub fn keep_whole(dir: &Path, write: impl FnOnce() -> Result<()>) -> Result<()> {
    let list = dir.join("ready");
    let is_whole = |listed: String| listed.lines().all(|file| Path::new(file).exists());
    if fs::read_to_string(&list).is_ok_and(is_whole) {
        return Ok(());
    }
    fs::remove_dir_all(dir).ok();
    fs::create_dir_all(dir)?;
    write()?;
    Ok(fs::write(list, files(dir)?.iter().map(|file| file.display()).join("\n"))?)
}

/// Every file at or under a path, in order.
pub fn files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(path.is_file().then(|| path.into()).into_iter().collect());
    }
    let inside = fs::read_dir(path)?.map(|entry| files(&entry?.path()));
    inside.flatten_ok().process_results(|found| found.sorted().collect())
}

/// Copies a file, or a folder's wanted entries. Times are kept, since cargo goes by them.
pub fn copy(source: &Path, target: &Path, wanted: &dyn Fn(&str) -> bool) -> Result<()> {
    if source.is_dir() {
        fs::create_dir_all(target)?;
        for entry in fs::read_dir(source)? {
            let name = entry?.file_name();
            if wanted(&name.to_string_lossy()) {
                copy(&source.join(&name), &target.join(&name), wanted)?;
            }
        }
        return Ok(());
    }
    let mut original =
        File::open(source).with_context(|| format!("can't read {}", source.display()))?;
    let (mut duplicate, details) = (File::create(target)?, original.metadata()?);
    std::io::copy(&mut original, &mut duplicate)?;
    duplicate.set_modified(details.modified()?)?;
    Ok(duplicate.set_permissions(details.permissions())?)
}
