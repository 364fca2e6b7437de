//! A copy of the course on disk.

use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::embedded::is_content;
use crate::folder;
use crate::tools::{Tools, fingerprint};

#[derive(Clone)]
pub struct Course {
    pub root: PathBuf,
}

impl Course {
    /// The course that the current folder is in.
    pub fn here() -> Result<Self> {
        let here = env::current_dir()?;
        let is_course = |dir: &&Path| {
            let manifest = fs::read_to_string(dir.join("Cargo.toml")).unwrap_or_default();
            manifest.contains("name = \"boardwork\"") && dir.join("notebooks").is_dir()
        };
        let advice = "Go to a course's folder, or make one with `boardwork new DIR`";
        let root = here.ancestors().find(is_course).map(Path::to_path_buf);
        let root =
            root.with_context(|| format!("there is no course in {}. {advice}", here.display()));
        Ok(Self { root: root? })
    }

    pub fn notebooks(&self) -> PathBuf {
        self.root.join("notebooks")
    }

    /// Whether its crate can mark answers. An older one lacks the attribute that marking puts on an
    /// answer's functions.
    pub fn can_mark(&self) -> bool {
        self.root.join("src/macros/census.rs").is_file()
    }

    /// Returns the folder for the copy of the crate's dependencies. Its name changes with the
    /// dependencies or their versions.
    pub fn dependencies(&self, tools: &Tools) -> PathBuf {
        let files = ["Cargo.lock", "Cargo.toml", "src/macros/Cargo.toml"];
        let key = fingerprint(files.map(|name| fs::read(self.root.join(name)).ok()));
        tools.home.join(format!("crates-{key}"))
    }

    /// Returns the files that the crate is built from, by their paths in the course. They are its
    /// manifests, its code, and the files that its code names. What a file manager or an editor
    /// leaves beside them doesn't count.
    pub fn crate_files(&self) -> Result<BTreeMap<PathBuf, Vec<u8>>> {
        let name = |file: &Path| file.file_name().unwrap_or_default().display().to_string();
        let places = ["Cargo.lock", "Cargo.toml", "build.rs", "data", "src"];
        let found = places.iter().map(|place| folder::files(&self.root.join(place)));
        let mut files: Vec<_> = found.flatten_ok().try_collect()?;
        let others = ["src/bin", "src/jupyter"].map(|dir| self.root.join(dir));
        files.retain(|file| is_content(&name(file)) && !others.iter().any(|o| file.starts_with(o)));

        let is_code = |file: &&PathBuf| name(file).ends_with(".rs");
        let code: Vec<_> = files.iter().filter(is_code).map(fs::read).try_collect()?;
        let code = String::from_utf8_lossy(&code.concat()).into_owned();
        let is_used = |file: &&PathBuf| {
            is_code(file) || name(file).starts_with("Cargo.") || code.contains(&(name(file) + "\""))
        };
        let read = |file: &PathBuf| Ok((file.strip_prefix(&self.root)?.into(), fs::read(file)?));
        files.iter().filter(is_used).map(read).collect()
    }

    /// A folder made inside the ones being copied would end up inside itself.
    pub fn require_outside_sources(&self, dir: &Path) -> Result<()> {
        let nearest = folder::nearest_real(&path::absolute(dir)?);
        for name in ["data", "docs", "notebooks", "src"] {
            let (source, dir) = (self.root.join(name).canonicalize(), dir.display());
            let is_inside = source.is_ok_and(|source| nearest.starts_with(source));
            ensure!(!is_inside, "{dir} is inside the course's {name} folder. Name one outside it");
        }
        Ok(())
    }
}
