//! The notebooks of the release run unchanged on today's crate.

use std::process::Command;

use boardwork::prelude::*;

use crate::support::program::Program;
use crate::support::*;

const RELEASE: &str = "8ec4b45";

/// Figures may have improved since, so the words of an output are compared up to its first full
/// stop. That holds a tree's counts, a table or a verdict. A player may have gained steps.
fn gist(text: &str) -> Vec<String> {
    let text =
        text.strip_prefix("A player of").map_or(text, |rest| rest.split_once(". ").unwrap().1);
    text.split(". ").next().unwrap().split_whitespace().map(String::from).collect()
}

/// The release rounded tiny numbers to a false zero.
fn agree(old: &[String], new: &[String]) -> bool {
    let is_corrected = |old: &str, new: &str| old == "0.00" && new.contains("e-");
    old.len() == new.len()
        && old.iter().zip(new).all(|(old, new)| old == new || is_corrected(old, new))
}

/// A cell as statements that print its result, and then a line that ends in a zero.
fn printing(cell: &Cell) -> String {
    let source = cell.source();
    if cell.0["outputs"].as_array().unwrap().iter().all(|output| output["data"].is_null()) {
        return format!("{source}\nprintln!(\"\\0\");");
    }
    // It is formatted, so its last expression starts at the margin.
    let lines = source.lines().collect_vec();
    let last = lines.iter().rposition(|line| line.starts_with(|c| !" .)]}".contains(c))).unwrap();
    let (statements, result) = (lines[..last].join("\n"), lines[last..].join("\n"));
    format!("{statements}\nprintln!(\"{{:?}}\\0\", {result}\n);")
}

#[test]
#[ignore = "slow, and needs the repository's history"]
fn the_released_lessons_run_and_give_the_same_results() {
    let program = Program::named("release");
    let (archive, notebooks) = (program.folder.join("all.tar"), format!("{RELEASE}:notebooks"));
    let mut git = Command::new("git");
    succeeds(git.args(["archive", &notebooks, "--output"]).arg(&archive).current_dir(ROOT));
    succeeds(Command::new("tar").arg("-xf").arg(&archive).current_dir(&program.folder));

    let after_dep = |path: &_| cells(path).into_iter().filter(Cell::is_code).skip(1).collect_vec();
    let lessons =
        notebooks_under(&program.folder).iter().map(|path| after_dep(path.as_path())).collect_vec();
    assert_eq!(lessons.len(), 11);
    // Each cell is a block inside the one before, so it can use or replace what that defined.
    let nested = |cells: &Vec<Cell>| {
        cells.iter().rfold(String::new(), |rest, cell| format!("{{ {}\n{rest} }}", printing(cell)))
    };
    let main = format!("fn main() {{ {} }}", lessons.iter().map(nested).join("\n"));
    program.compile(&main, &["-Copt-level=1"]).unwrap_or_else(|errors| panic!("{errors}"));

    let printed = succeeds(&mut program.command());
    let outputs = lessons.iter().flatten().zip_eq(printed.split_terminator("\0\n"));
    let changed =
        outputs.filter(|(old, new)| !old.has("timing") && !agree(&gist(&old.text()), &gist(new)));
    let changed = changed.map(|(old, new)| [old.source(), gist(new).join(" ")]).collect_vec();
    assert!(changed.is_empty(), "{changed:#?}");
}
