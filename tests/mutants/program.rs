//! Builds all the variants into one program, and runs it. On the kernel each would take a second.

use std::fs;

use boardwork::prelude::*;

use crate::probes::HELPERS;
use crate::support::program::Program;
use crate::support::succeeds;

pub struct Exercise {
    pub name: &'static str,
    /// The lesson's definitions above the exercise.
    pub helpers: String,
    pub check: String,
    pub probe: String,
    pub variants: Vec<Variant>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Solution,
    Mutant,
    /// In another shape than the solution's.
    Right,
    Studied,
    Judged,
    /// Wrong on only a few inputs.
    Subtle,
}

#[derive(Clone, Debug)]
pub struct Variant {
    pub origin: Origin,
    pub title: String,
    pub code: String,
    /// The one that a mutation changed, from 0.
    pub line: Option<usize>,
}

#[derive(Debug)]
pub struct Judged {
    pub name: &'static str,
    pub variant: Variant,
    pub verdict: String,
    /// A digest of the probe's answers, if the verdict was a pass.
    pub answers: String,
}

impl Judged {
    pub fn title(&self) -> String {
        format!("{}: {}", self.name, self.variant.title)
    }
}

const RUNNER: &str = r#"
    fn digest<T: std::hash::Hash>(answers: impl IntoIterator<Item = T>) -> u64 {
        use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
        BuildHasherDefault::<DefaultHasher>::new().hash_one(answers.into_iter().collect_vec())
    }
    fn report(verdict: check::Verdict, is_probed: bool, probe: impl FnOnce() -> u64 + Send + 'static) {
        let is_probed = is_probed && verdict.passed();
        let answers = if is_probed { experiment_for(60.0, probe).text() } else { "".into() };
        println!("{verdict}\t{answers}");
    }
"#;

/// Each variant has a file of its own, so that an error says which to drop.
type Modules<'a> = Vec<(&'a Exercise, Vec<(String, &'a Variant)>)>;

/// Judges each variant, except the mutants that don't compile.
pub fn judge(exercises: &[Exercise]) -> Vec<Judged> {
    let program = Program::named("mutants");
    let named = |one: &Exercise| {
        (0..one.variants.len()).map(|n| format!("try_{}_{n}", one.name)).collect_vec()
    };
    let mut all: Modules = exercises
        .iter()
        .map(|one| (one, named(one).into_iter().zip(&one.variants).collect()))
        .collect();
    // Sifting is much quicker without the attribute, and without making any code.
    let unwatched =
        |code: &str| code.lines().filter(|l| !l.trim().starts_with("#[watch")).join("\n");
    keep_what_compiles(&program, &mut all, unwatched, &["--emit=metadata"]);
    keep_what_compiles(&program, &mut all, str::to_string, &["-Copt-level=1"]);

    let report = succeeds(&mut program.command());
    let variants = all.iter().flat_map(|(one, modules)| modules.iter().map(|m| (one.name, m.1)));
    let judged = variants.zip_eq(report.lines()).map(|((name, variant), line)| {
        let (verdict, answers) = line.split_once('\t').unwrap();
        Judged { name, variant: variant.clone(), verdict: verdict.into(), answers: answers.into() }
    });
    let judged = judged.collect_vec();
    let entry = |one: &Judged| {
        format!(
            "//// {:?} {}\n{}\n=> {}\n",
            one.variant.origin,
            one.title(),
            one.variant.code.trim(),
            one.verdict
        )
    };
    fs::write(program.folder.join("verdicts.txt"), judged.iter().map(entry).join("")).unwrap();
    judged
}

fn keep_what_compiles(
    program: &Program,
    all: &mut Modules,
    form: fn(&str) -> String,
    flags: &[&str],
) {
    for (module, variant) in all.iter().flat_map(|(_, modules)| modules) {
        let code = format!("use super::*;\n{}", form(&variant.code)).replace("\nfn ", "\npub fn ");
        // The kernel's relay and marking both add this attribute.
        let code = format!("use super::*; #[boardwork::hooks::counted] pub mod own {{ {code}\n}}");
        fs::write(program.folder.join(format!("{module}.rs")), code).unwrap();
    }
    while let Err(errors) = program.compile(&source(all), flags) {
        let is_faulty = |(module, variant): &mut (String, &Variant)| {
            variant.origin == Origin::Mutant && errors.contains(&format!("{module}.rs"))
        };
        let dropped = all.iter_mut().map(|(_, modules)| modules.extract_if(.., is_faulty).count());
        assert!(dropped.sum::<usize>() > 0, "{errors}");
    }
}

/// An exercise's variants share one copy of its check, which calls them through a pointer.
fn source(all: &Modules) -> String {
    let module = |(exercise, modules): &(&Exercise, Vec<(String, &Variant)>)| {
        let Exercise { name, helpers, probe, .. } = exercise;
        let check = exercise.check.replace(".check(|", ".check(move |");
        let declared = modules.iter().map(|(module, _)| format!("mod {module};")).join("");
        let functions =
            modules.iter().map(|(module, _)| format!("{module}::own::{name}")).join(",");
        let is_ours = |origin| matches!(origin, Origin::Solution | Origin::Mutant);
        let probed = modules.iter().map(|(_, variant)| is_ours(variant.origin)).join(",");
        format!(
            "#[path = \".\"] mod for_{name} {{ use crate::*;\n{helpers}\n{declared}
                pub fn run() {{
                    for ({name}, is_probed) in [{functions}].into_iter().zip([{probed}]) {{
                        report({check}, is_probed, move || digest({probe}))
                    }}
                }}
            }}\n"
        )
    };
    let runs = all.iter().map(|(exercise, _)| format!("for_{}::run();", exercise.name)).join("");
    format!("{HELPERS}{RUNNER}{}fn main() {{ {runs} }}", all.iter().map(module).join(""))
}
