//! A copy of the course on disk.

use std::path::{self, Path, PathBuf};
use std::time::UNIX_EPOCH;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::embedded::is_content;
use crate::folder;
use crate::tools::fingerprint;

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

    /// Whether its crate can mark answers. An older one reports verdicts in another form, or can't
    /// confine an answer at all.
    pub fn can_mark(&self) -> bool {
        self.root.join("src/grading").is_dir()
    }

    /// Changes with the crate's dependencies or their versions.
    pub fn dependencies_key(&self) -> String {
        let files = ["Cargo.lock", "Cargo.toml", "src/macros/Cargo.toml"];
        fingerprint(files.map(|name| fs::read(self.root.join(name)).ok()))
    }

    /// Changes with the files that a kernel builds the crate from: its code, and those that its code
    /// names. What a file manager or an editor leaves beside them doesn't count.
    pub fn sources_key(&self) -> Result<String> {
        let name = |file: &Path| file.file_name().unwrap_or_default().display().to_string();
        let mut files = folder::files(&self.root.join("src"))?;
        files.extend(folder::files(&self.root.join("data"))?);
        let others = ["src/bin", "src/jupyter", "src/printing"].map(|dir| self.root.join(dir));
        files.retain(|file| !others.iter().any(|dir| file.starts_with(dir)));
        files.retain(|file| is_content(&name(file)));

        let is_code = |file: &&PathBuf| name(file).ends_with(".rs");
        let code: Vec<_> = files.iter().filter(is_code).map(fs::read).try_collect()?;
        let code = String::from_utf8_lossy(&code.concat()).into_owned();
        let is_used = |file: &&PathBuf| is_code(file) || code.contains(&(name(file) + "\""));
        let state = |file: &PathBuf| -> Result<_> {
            // Cargo goes by times. A container's image keeps only their whole seconds.
            let seconds = file.metadata()?.modified()?.duration_since(UNIX_EPOCH).ok();
            Ok(fingerprint((file, seconds.map(|time| time.as_secs()), fs::read(file)?)))
        };
        let states: Vec<_> = files.iter().filter(is_used).map(state).try_collect()?;
        Ok(fingerprint((&self.root, states)))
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
