//! Where kernels build. Two can't share a folder, so each leases a copy of a template under a file
//! lock, which the system releases however the kernel ends.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::{env, path};

use anyhow::{Context, Result, ensure};

use crate::system::make_private;
use crate::tools::{Tools, fingerprint, lock_file};

pub struct Lease {
    pub folder: PathBuf,
    _lock: File,
}

pub fn lease(tools: &Tools) -> Result<Lease> {
    let root = root(tools)?;
    let mut number = 1;
    loop {
        let lock = lock_file(&root.join(format!("{number}.lock")))?;
        match lock.try_lock() {
            Ok(()) => return Ok(Lease { folder: root.join(number.to_string()), _lock: lock }),
            Err(TryLockError::WouldBlock) => number += 1,
            Err(TryLockError::Error(error)) => return Err(error.into()),
        }
    }
}

/// Where the leased folders go.
pub fn root(tools: &Tools) -> Result<PathBuf> {
    let name = format!("boardwork-builds-{}", fingerprint(&tools.home));
    let candidates = match env::var_os("BOARDWORK_BUILD_DIR").filter(|dir| !dir.is_empty()) {
        Some(chosen) => vec![path::absolute(chosen)?.join(name)],
        None => {
            // On Windows, the other folders all have the user's name in their paths.
            let common = env::var_os("ProgramData").map(PathBuf::from);
            let elsewhere = [dirs::cache_dir(), Some(env::temp_dir()), common];
            let elsewhere = elsewhere.into_iter().flatten().map(|dir| dir.join(&name));
            std::iter::once(tools.home.join("builds")).chain(elsewhere).collect()
        }
    };
    let root = candidates.iter().find(|path| suits_evcxr(path)).with_context(|| {
        format!(
            "the kernel can't build in {}: set BOARDWORK_BUILD_DIR to a folder that has no space \
             in its path and isn't inside a cargo workspace",
            candidates[0].display()
        )
    })?;
    fs::create_dir_all(root).with_context(|| format!("can't create {}", root.display()))?;
    // The kernel runs the code that it finds here, and other accounts may share the folder above.
    ensure!(
        make_private(root).unwrap_or(false),
        "{} belongs to someone else: set BOARDWORK_BUILD_DIR to a folder of your own",
        root.display()
    );
    Ok(root.clone())
}

/// A space anywhere in the path kills the kernel, and cargo refuses a stranger in a workspace.
fn suits_evcxr(path: &Path) -> bool {
    let real = crate::folder::nearest_real(path);
    let is_workspace = |folder: &Path| {
        fs::read_to_string(folder.join("Cargo.toml")).is_ok_and(|text| text.contains("[workspace"))
    };
    let has_space = |path: &Path| path.to_string_lossy().contains(' ');
    [&real, path].into_iter().all(|path| !has_space(path) && !path.ancestors().any(is_workspace))
}
