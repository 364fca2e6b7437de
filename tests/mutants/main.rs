//! Every exercise's own check, on one-line mutations of its solution and on answers in other
//! shapes.
//!
//! A mutant that passes must agree with the solution on further inputs, which are in `probes.rs`.
//! A program that is given advice must be in `advice.txt`, where each pair has been read for truth.
//! A clue counts as help only if `clues.txt` has a label for it.
//! Every verdict is left in `target/tmp/mutants/verdicts.txt`.

#![cfg(feature = "cli")]

mod labels;
mod mutations;
mod others;
mod pointing;
mod probes;
mod program;
#[path = "../support/mod.rs"]
mod support;

use boardwork::prelude::*;
use program::{Exercise, Judged, Origin, Variant};
use support::*;

const WRONG: [Origin; 4] = [Origin::Mutant, Origin::Studied, Origin::Judged, Origin::Subtle];

fn exercises() -> Vec<Exercise> {
    let mut exercises = vec![];
    for notebook in notebooks() {
        let cells = cells(&notebook);
        for (index, cell) in cells.iter().enumerate().filter(|(_, cell)| cell.has("exercise")) {
            let above = cells[..index].iter().filter(|cell| cell.is_definition());
            let code = cells[index + 2].solution();
            let (name, probe) = probes::of(&code);
            let mutants = mutations::of(&code);
            let solution = Variant { origin: Origin::Solution, title: "".into(), code, line: None };
            exercises.push(Exercise {
                name,
                probe,
                helpers: above.map(Cell::items).join("\n"),
                variants: [vec![solution], mutants, others::of(name)].concat(),
                check: cell.check(),
            });
        }
    }
    exercises
}

#[test]
#[ignore = "slow: compiles and checks hundreds of programs"]
fn wrong_programs_fail_and_most_are_told_where() {
    let judged = program::judge(&exercises());
    let from = |origin| judged.iter().filter(|one| one.variant.origin == origin).collect_vec();
    let passes = |one: &Judged| one.verdict.starts_with("Passed.");
    let failing = |origin| from(origin).into_iter().filter(|one| !passes(one)).collect_vec();
    let (solutions, mutants) = (from(Origin::Solution), failing(Origin::Mutant));

    for origin in WRONG {
        print_counts(origin, &failing(origin));
    }
    let precision = pointing::share_of_hits(&mutants);

    for right in solutions.iter().chain(&from(Origin::Right)) {
        assert!(passes(right) && !right.answers.starts_with("No result"), "{right:?}");
        assert!(mutants.iter().any(|m| m.name == right.name), "{} has no mutant", right.name);
    }
    let is_harmless = |one: &Judged| {
        solutions.iter().any(|right| right.name == one.name && right.answers == one.answers)
    };
    let wrong = WRONG.map(from).concat();
    let (passed, failed): (Vec<&Judged>, Vec<_>) = wrong.iter().partition(|one| passes(one));
    let escaped =
        passed.iter().filter(|one| !is_harmless(one)).map(|one| one.title()).collect_vec();
    assert!(escaped.is_empty(), "these are wrong, but pass: {escaped:#?}");
    for one in failing(Origin::Subtle) {
        assert!(!one.verdict.contains("Your answers are right"), "its fault was missed: {one:?}");
    }
    failed.iter().for_each(|one| assert!(one.verdict.starts_with("Not yet."), "{one:?}"));

    let advised = failed.iter().filter_map(|one| {
        Some(format!("{}\n    {}", one.title(), one.verdict.split_once("Likely mistake: ")?.1))
    });
    let unread = advised.filter(|pair| !include_str!("advice.txt").contains(pair)).join("\n");
    assert!(unread.is_empty(), "If this advice is true, add it to advice.txt:\n{unread}");
    assert!(mutants.len() >= 750, "only {} mutants fail", mutants.len());
    assert!(precision >= 0.9);
    labels::assert_most_are_helped(&failing(Origin::Judged));
}

fn print_counts(origin: Origin, failing: &[&Judged]) {
    let with = |words| failing.iter().filter(|one| one.verdict.contains(words)).count();
    let (all, named, clues) = (failing.len(), with("Likely mistake: "), with("Clue: "));
    println!("{origin:?}: {all} fail, of which {named} get a named mistake and {clues} a clue");
}
