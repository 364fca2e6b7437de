//! A copy of the course on disk, and the copy that this command carries inside it.

use std::path::{self, Path, PathBuf};
use std::time::UNIX_EPOCH;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use include_dir::{Dir, include_dir};
use itertools::Itertools;

use crate::embedded::{is_content, write_files};
use crate::folder;
use crate::tools::fingerprint;

static FOLDERS: [(&str, Dir); 4] = [
    ("data", include_dir!("$CARGO_MANIFEST_DIR/data")),
    ("docs", include_dir!("$CARGO_MANIFEST_DIR/docs")),
    ("notebooks", include_dir!("$CARGO_MANIFEST_DIR/notebooks")),
    ("src", include_dir!("$CARGO_MANIFEST_DIR/src")),
];

macro_rules! top_level {
    ($($name:literal),+) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $name)))),+]
    };
}

static FILES: &[(&str, &str)] = top_level![
    "Cargo.lock",
    "Cargo.toml",
    "LICENSE-APACHE",
    "LICENSE-MIT",
    "README.md",
    "rust-toolchain.toml"
];

const MACROS: &str = "src/macros";

/// Writes the course that this command was built from.
pub fn write_shipped(target: &Path) -> Result<()> {
    FOLDERS.iter().try_for_each(|(name, dir)| write_files(dir, &target.join(name)))?;
    for (name, contents) in FILES {
        fs::write(target.join(name), with_local_macros(contents))?;
    }
    let macros = target.join(MACROS);
    fs::create_dir_all(&macros)?;
    for (name, contents) in boardwork_macros::own_files!() {
        fs::write(macros.join(name), contents)?;
    }
    Ok(())
}

/// Packaging rewrites the manifest to take the attribute's crate from a registry. A course has its
/// own copy.
fn with_local_macros(manifest: &str) -> String {
    let packaged = "[dependencies.boardwork-macros]\n";
    manifest.replace(packaged, &format!("{packaged}path = \"{MACROS}\"\n"))
}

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
        match here.ancestors().find(is_course) {
            Some(root) => Ok(Self { root: root.into() }),
            None => bail!(
                "there is no course in {}. Go to a course's folder, or make one with `boardwork \
                 new DIR`",
                here.display()
            ),
        }
    }

    pub fn notebooks(&self) -> PathBuf {
        self.root.join("notebooks")
    }

    /// The notebooks with these paths or lesson numbers, or every lesson if none is named.
    pub fn find_notebooks(&self, names: &[PathBuf]) -> Result<Vec<PathBuf>> {
        let entries: Vec<_> = fs::read_dir(self.notebooks())?.try_collect()?;
        let is_notebook = |path: &PathBuf| {
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ipynb"))
                && path.file_name().is_some_and(|name| is_content(&name.to_string_lossy()))
        };
        let lessons =
            entries.iter().map(fs::DirEntry::path).filter(is_notebook).sorted().collect_vec();
        ensure!(
            !lessons.is_empty() || !names.is_empty(),
            "{} holds no notebooks",
            self.notebooks().display()
        );
        let stem =
            |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let find = |name: &PathBuf| {
            let typed = name.to_string_lossy();
            let is_named = |lesson: &&PathBuf| {
                stem(lesson) == typed.trim_end_matches(".ipynb")
                    || stem(lesson).starts_with(&format!("{typed:0>2}-"))
            };
            let found = name.is_file().then_some(name).or_else(|| lessons.iter().find(is_named));
            found.cloned().with_context(|| {
                let known = lessons.iter().map(|lesson| stem(lesson)).join(", ");
                format!("there is no notebook {typed}. Name a file, or one of: {known}")
            })
        };
        if names.is_empty() { Ok(lessons) } else { names.iter().map(find).collect() }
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
        let command = self.root.join("src/bin");
        files.retain(|file| !file.starts_with(&command) && is_content(&name(file)));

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
        let dir = path::absolute(dir)?;
        let nearest =
            dir.ancestors().find_map(|ancestor| ancestor.canonicalize().ok()).unwrap_or_default();
        for (name, _) in &FOLDERS {
            let is_inside =
                self.root.join(name).canonicalize().is_ok_and(|source| nearest.starts_with(source));
            ensure!(
                !is_inside,
                "{} is inside the course's {name} folder. Name one outside it",
                dir.display()
            );
        }
        Ok(())
    }

    /// The top-level folders and files of a course, apart from its notebooks.
    pub fn all_but_notebooks() -> impl Iterator<Item = &'static str> {
        let folders = FOLDERS.iter().map(|(name, _)| *name).filter(|&name| name != "notebooks");
        folders.chain(FILES.iter().map(|(name, _)| *name))
    }
}
