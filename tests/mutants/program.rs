//! Builds all the mutants into one program, and runs it. On the kernel each would take a second.

use std::fs;
use std::path::Path;
use std::process::Command;

use boardwork::prelude::*;

use crate::mutations::Mutant;
use crate::probes::HELPERS;
use crate::support::{ROOT, succeeds};

pub struct Exercise {
    pub name: &'static str,
    /// The lesson's definitions above the exercise.
    pub helpers: String,
    pub solution: String,
    pub check: String,
    pub probe: String,
    pub mutants: Vec<Mutant>,
}

#[derive(Debug)]
pub struct Judged {
    pub name: &'static str,
    /// The solution has none.
    pub change: Option<String>,
    pub verdict: String,
    /// A digest of the probe's answers, if the verdict was a pass.
    pub answers: String,
}

impl Judged {
    pub fn title(&self) -> String {
        format!("{}: {}", self.name, self.change.as_deref().unwrap_or_default())
    }
}

const MAIN: &str = r#"
    fn digest<T: std::hash::Hash>(answers: impl IntoIterator<Item = T>) -> u64 {
        use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
        BuildHasherDefault::<DefaultHasher>::new().hash_one(answers.into_iter().collect_vec())
    }
    fn main() {
        for (check, probe) in PROGRAMS {
            let verdict = check();
            let answers = if verdict.passed() { experiment_for(60.0, *probe).text() } else { "".into() };
            println!("{verdict}\t{answers}");
        }
    }
"#;

/// Judges each solution, and each mutant that compiles.
pub fn judge(exercises: &[Exercise]) -> Vec<Judged> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("mutants");
    write_package(&folder);
    let mut programs = vec![];
    for (number, exercise) in exercises.iter().enumerate() {
        let mutants = exercise.mutants.iter().map(|m| (&m.code, Some(m.change.clone())));
        for (code, change) in [(&exercise.solution, None)].into_iter().chain(mutants) {
            let module = format!("program{}", programs.len());
            let Exercise { check, probe, .. } = exercise;
            let source = format!(
                "use crate::lesson{number}::*;\n{code}\n\
                 pub fn check() -> check::Verdict {{ {check} }}\n\
                 pub fn probe() -> u64 {{ digest({probe}) }}"
            );
            fs::write(folder.join(format!("src/{module}.rs")), source).unwrap();
            programs.push((number, module, change));
        }
    }
    loop {
        write_main(&folder, exercises, &programs);
        let build = cargo(&folder, "build").args(["--message-format", "short"]).output().unwrap();
        if build.status.success() {
            break;
        }
        let (errors, before) = (String::from_utf8_lossy(&build.stderr), programs.len());
        programs.retain(|(_, module, change)| {
            change.is_none() || !errors.contains(&format!("{module}.rs"))
        });
        assert!(programs.len() < before, "{errors}");
    }
    let report = succeeds(&mut cargo(&folder, "run"));
    let judged = programs.into_iter().zip_eq(report.lines()).map(|((number, _, change), line)| {
        let (verdict, answers) = line.split_once('\t').unwrap();
        Judged {
            name: exercises[number].name,
            change,
            verdict: verdict.into(),
            answers: answers.into(),
        }
    });
    judged.collect()
}

fn cargo(folder: &Path, command: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([command, "--offline", "--quiet", "--target-dir", "target"]).current_dir(folder);
    cargo
}

fn write_package(folder: &Path) {
    fs::create_dir_all(folder.join("src")).unwrap();
    let manifest = format!(
        "[package]\nname = 'mutants'\nedition = '2024'\n[workspace]\n\
         [dependencies]\nboardwork = {{ path = {ROOT:?}, default-features = false }}\n\
         [profile.dev]\ndebug = false\nincremental = false\n\
         [profile.dev.package.'*']\nopt-level = 1\n"
    );
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    fs::copy(Path::new(ROOT).join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
}

fn write_main(folder: &Path, exercises: &[Exercise], programs: &[(usize, String, Option<String>)]) {
    let mut main = format!("#![allow(warnings)]\nuse boardwork::prelude::*;\n{HELPERS}{MAIN}");
    for (number, exercise) in exercises.iter().enumerate() {
        // Each program has a file of its own, so that an error says which to drop.
        let modules =
            programs.iter().filter(|program| program.0 == number).map(|(_, module, _)| {
                format!("#[path = \"{}/src/{module}.rs\"] pub mod {module};", folder.display())
            });
        let modules = modules.collect::<String>();
        main +=
            &format!("mod lesson{number} {{ use crate::*;\n{}\n{modules} }}\n", exercise.helpers);
    }
    let entries = programs.iter().map(|(number, module, _)| {
        format!("(lesson{number}::{module}::check, lesson{number}::{module}::probe),")
    });
    let entries = entries.collect::<String>();
    main += &format!("const PROGRAMS: &[(fn() -> check::Verdict, fn() -> u64)] = &[{entries}];");
    fs::write(folder.join("src/main.rs"), main).unwrap();
}
