//! One-line mutations of every exercise's solution, each put through the exercise's own check.
//!
//! A mutant that passes must agree with the solution on further inputs, which are in `probes.rs`.
//! A mutant that is given advice must be in `advice.txt`, where each pair has been read for truth.

#![cfg(feature = "cli")]

mod mutations;
mod probes;
mod program;
#[path = "../support/mod.rs"]
mod support;

use boardwork::prelude::*;
use program::{Exercise, Judged};
use support::*;

fn exercises() -> Vec<Exercise> {
    let mut exercises = vec![];
    for notebook in notebooks() {
        let cells = cells(&notebook);
        for (index, cell) in cells.iter().enumerate().filter(|(_, cell)| cell.has("exercise")) {
            let above = cells[..index].iter().filter(|cell| cell.is_definition());
            let solution = cells[index + 2].solution();
            let (name, probe) = probes::of(&solution);
            exercises.push(Exercise {
                name,
                probe,
                helpers: above.map(Cell::items).join("\n"),
                mutants: mutations::of(&solution),
                check: cell.check(),
                solution,
            });
        }
    }
    exercises
}

#[test]
#[ignore = "slow: compiles and checks hundreds of programs"]
fn wrong_mutants_fail_and_their_advice_is_true() {
    let judged = program::judge(&exercises());
    let (solutions, mutants): (Vec<_>, Vec<_>) = judged.iter().partition(|j| j.change.is_none());
    let solution_of = |mutant: &Judged| *solutions.iter().find(|s| s.name == mutant.name).unwrap();
    for solution in &solutions {
        assert!(solution.verdict.starts_with("Passed."), "{solution:?}");
        assert!(!solution.answers.starts_with("No result"), "{solution:?}");
        let is_caught = |m: &&Judged| m.name == solution.name && m.verdict.starts_with("Not yet.");
        assert!(mutants.iter().any(is_caught), "{} has no failing mutant", solution.name);
    }

    let (passed, failed): (Vec<&Judged>, Vec<_>) =
        mutants.iter().partition(|mutant| mutant.verdict.starts_with("Passed."));
    let escaped = passed.iter().filter(|mutant| mutant.answers != solution_of(mutant).answers);
    let escaped = escaped.map(|mutant| mutant.title()).collect_vec();
    assert!(escaped.is_empty(), "these pass, but change an answer: {escaped:#?}");
    assert!(failed.len() >= 500, "only {} mutants fail", failed.len());
    failed.iter().for_each(|mutant| assert!(mutant.verdict.starts_with("Not yet."), "{mutant:?}"));

    let advised = failed.iter().filter_map(|mutant| {
        Some(format!(
            "{}\n    {}",
            mutant.title(),
            mutant.verdict.split_once("Likely mistake: ")?.1
        ))
    });
    let advised = advised.collect_vec();
    let unread =
        advised.iter().filter(|pair| !include_str!("advice.txt").contains(*pair)).join("\n");
    assert!(unread.is_empty(), "If this advice is true, add it to advice.txt:\n{unread}");
    assert!(advised.len() >= 95, "only {} mutants get a named mistake", advised.len());
    println!(
        "{} exercises, {} mutants: {} change no answer and {} fail, of which {} get a named mistake",
        solutions.len(),
        mutants.len(),
        passed.len(),
        failed.len(),
        advised.len()
    );
}
