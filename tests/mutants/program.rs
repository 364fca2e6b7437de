//! Builds all the mutants into one program, and runs it. On the kernel each would take a second.

use std::fs;

use boardwork::prelude::*;

use crate::mutations::Mutant;
use crate::probes::HELPERS;
use crate::support::program::Program;
use crate::support::succeeds;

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

const RUNNER: &str = r#"
    fn digest<T: std::hash::Hash>(answers: impl IntoIterator<Item = T>) -> u64 {
        use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
        BuildHasherDefault::<DefaultHasher>::new().hash_one(answers.into_iter().collect_vec())
    }
    fn report(verdict: check::Verdict, probe: impl FnOnce() -> u64 + Send + 'static) {
        let answers = if verdict.passed() { experiment_for(60.0, probe).text() } else { "".into() };
        println!("{verdict}\t{answers}");
    }
"#;

/// A solution or a mutant. Each has a file of its own, so that an error says which to drop.
struct Attempt<'a> {
    module: String,
    code: &'a str,
    change: Option<&'a str>,
}

type Attempts<'a> = Vec<(&'a Exercise, Vec<Attempt<'a>>)>;

/// Judges each solution, and each mutant that compiles.
pub fn judge(exercises: &[Exercise]) -> Vec<Judged> {
    let program = Program::named("mutants");
    let mut all: Attempts = exercises.iter().map(|one| (one, attempts_at(one))).collect();
    // Sifting is much quicker without the attribute, and without making any code.
    let unwatched = |code: &str| code.lines().filter(|l| !l.starts_with("#[watch")).join("\n");
    keep_what_compiles(&program, &mut all, unwatched, &["--emit=metadata"]);
    keep_what_compiles(&program, &mut all, str::to_string, &[]);

    let report = succeeds(&mut program.command());
    let attempts = all.iter().flat_map(|(one, attempts)| attempts.iter().map(|a| (one.name, a)));
    let judged = attempts.zip_eq(report.lines()).map(|((name, attempt), line)| {
        let (verdict, answers) = line.split_once('\t').unwrap();
        let change = attempt.change.map(String::from);
        Judged { name, change, verdict: verdict.into(), answers: answers.into() }
    });
    judged.collect()
}

fn attempts_at(exercise: &Exercise) -> Vec<Attempt<'_>> {
    let mutants = exercise.mutants.iter().map(|mutant| (&*mutant.code, Some(&*mutant.change)));
    let attempt = |(number, (code, change))| Attempt {
        module: format!("try_{}_{number}", exercise.name),
        code,
        change,
    };
    [(&*exercise.solution, None)].into_iter().chain(mutants).enumerate().map(attempt).collect()
}

fn keep_what_compiles(
    program: &Program,
    all: &mut Attempts,
    form: fn(&str) -> String,
    flags: &[&str],
) {
    for Attempt { module, code, .. } in all.iter().flat_map(|(_, attempts)| attempts) {
        let code = format!("use super::*;\n{}", form(code)).replace("\nfn ", "\npub(super) fn ");
        fs::write(program.folder.join(format!("{module}.rs")), code).unwrap();
    }
    while let Err(errors) = program.compile(&source(all), flags) {
        let is_faulty = |attempt: &mut Attempt| {
            attempt.change.is_some() && errors.contains(&format!("{}.rs", attempt.module))
        };
        let dropped =
            all.iter_mut().map(|(_, attempts)| attempts.extract_if(.., is_faulty).count());
        assert!(dropped.sum::<usize>() > 0, "{errors}");
    }
}

/// An exercise's attempts share one copy of its check, which calls them through a pointer.
fn source(all: &Attempts) -> String {
    let module = |(exercise, attempts): &(&Exercise, Vec<Attempt>)| {
        let Exercise { name, helpers, probe, .. } = exercise;
        let check = exercise.check.replace(".check(|", ".check(move |");
        let modules = attempts.iter().map(|attempt| format!("mod {};", attempt.module)).join("");
        let functions =
            attempts.iter().map(|attempt| format!("{}::{name}", attempt.module)).join(",");
        format!(
            "#[path = \".\"] mod for_{name} {{ use crate::*;\n{helpers}\n{modules}
                pub fn run() {{
                    for {name} in [{functions}] {{ report({check}, move || digest({probe})) }}
                }}
            }}\n"
        )
    };
    let runs = all.iter().map(|(exercise, _)| format!("for_{}::run();", exercise.name)).join("");
    format!("{HELPERS}{RUNNER}{}fn main() {{ {runs} }}", all.iter().map(module).join(""))
}
