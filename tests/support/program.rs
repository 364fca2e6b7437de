//! Lessons' code as one program. That is compiled once, where a kernel would compile each variant.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

pub struct Program {
    pub folder: PathBuf,
}

impl Program {
    pub fn named(name: &str) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        fs::create_dir_all(&folder).unwrap();
        Self { folder }
    }

    /// Compiles this code with the crate's prelude, or gives the errors, one to a line.
    pub fn compile(&self, code: &str, flags: &[&str]) -> Result<(), String> {
        let main = format!("#![allow(warnings)]\nuse boardwork::prelude::*;\n{code}");
        fs::write(self.folder.join("main.rs"), main).unwrap();
        let library = built_crate();
        let mut rustc = Command::new(Path::new(env!("CARGO")).with_file_name("rustc"));
        rustc.args(["main.rs", "--edition=2024", "--error-format=short", "-Cdebug-assertions"]);
        rustc.arg(format!("--extern=boardwork={}", library.display()));
        rustc.arg("-L").arg(library.parent().unwrap()).args(flags);
        let output = rustc.current_dir(&self.folder).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr).into_owned();
        output.status.success().then_some(()).ok_or(errors)
    }

    pub fn command(&self) -> Command {
        Command::new(self.folder.join("main"))
    }
}

/// Cargo has just brought it up to date, so the latest build is of today's code.
fn built_crate() -> PathBuf {
    let files = fs::read_dir(env::current_exe().unwrap().parent().unwrap()).unwrap();
    let is_the_crate = |file: &fs::DirEntry| {
        let name = file.file_name().into_string().unwrap();
        name.starts_with("libboardwork-") && name.ends_with(".rlib")
    };
    let builds = files.map(Result::unwrap).filter(is_the_crate);
    builds.max_by_key(|file| file.metadata().unwrap().modified().unwrap()).unwrap().path()
}
