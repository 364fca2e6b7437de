//! The lessons' code with the changes that their text suggests, and the docs' example.

use std::sync::LazyLock;

use boardwork::prelude::*;

use crate::support::*;

/// Each exercise of a lesson as a block, with the definitions above it and this in place of its cell.
fn attempts(number: usize, attempt: fn(&Cell, &Cell) -> String) -> Vec<String> {
    let cells = cells(&lesson(number));
    let exercises = cells.iter().positions(|cell| cell.has("exercise"));
    exercises.map(|at| after(&cells[..at], &attempt(&cells[at], &cells[at + 2]))).collect()
}

/// A block leaves no names behind, so all the tests can share a kernel.
fn after(cells: &[Cell], code: &str) -> String {
    let definitions = cells.iter().filter(|cell| cell.is_definition()).map(Cell::items).join("\n");
    format!("{{\n{definitions}\n{{\n{code}\n}}\n}}")
}

fn without_lines(code: &str, marks: &[&str]) -> String {
    code.lines().filter(|line| !marks.iter().any(|mark| line.contains(mark))).join("\n")
}

fn bug_hunts() -> Vec<String> {
    let opened = |starter: &Cell, _: &Cell| without_lines(&starter.source(), &["delete this"]);
    vec![attempts(2, opened).remove(0), attempts(4, opened).remove(1)]
}

fn forgetful_solutions() -> Vec<String> {
    let forgetful = |starter: &Cell, solution: &Cell| {
        let undos = ["pop()", "(&tile, 0)", "(false, false)"];
        starter.attempted(&without_lines(&solution.solution(), &undos))
    };
    [6, 10].iter().flat_map(|&number| attempts(number, forgetful).into_iter().take(2)).collect()
}

fn forgetful_queens() -> Vec<String> {
    let cells = cells(&lesson(6));
    let place = cells.iter().position(|cell| cell.source().contains("fn place(")).unwrap();
    let broken = without_lines(&cells[place].source(), &["// undo"]);
    let shown =
        |how| after(&cells[..place], &format!("{broken}\nrecord(|| place(4, &mut vec![])).{how}"));
    ["tree().pictures().figure().svg().unwrap()", "player()"].map(shown).into()
}

fn safety_checks() -> Vec<String> {
    let counts = r#"[4, 6].map(race).map(|(a, b)| [a, b].map(|run| run.count("safety checks")))"#;
    vec![after(&cells(&lesson(7)), counts)]
}

fn the_docs_example() -> Vec<String> {
    let (_, section) = include_str!("../../docs/exercises.md").split_once("## Advice for").unwrap();
    let block = section.split("```rust").nth(1).unwrap();
    let starter = block.split("```").next().unwrap();
    let bodies = ["todo!()", "(1..n).product()", "(1..=n).product()"];
    bodies.map(|body| starter.replace("todo!()", body)).into()
}

/// These cells with their outputs, from one run of all of them.
fn ran(sources: fn() -> Vec<String>) -> Vec<&'static Cell> {
    static ALL: LazyLock<Vec<Cell>> = LazyLock::new(|| {
        let all =
            [bug_hunts, forgetful_solutions, forgetful_queens, safety_checks, the_docs_example];
        run_cells(&all.map(|sources| sources()).concat())
    });
    sources()
        .iter()
        .map(|source| ALL.iter().find(|cell| cell.source() == *source).unwrap())
        .collect()
}

#[test]
fn the_bug_hunts_are_diagnosed_once_their_todo_is_deleted() {
    let ran = ran(bug_hunts);
    assert!(ran[0].text().contains("an inner index never wraps"));
    assert!(ran[1].text().contains("takes out every copy"));
}

#[test]
fn a_solution_without_its_undo_is_diagnosed() {
    let advice = [
        "there is no undo",
        "take its queen back",
        "there is no undo",
        "Is each domino taken back",
    ];
    for (cell, advice) in ran(forgetful_solutions).iter().zip_eq(advice) {
        assert!(cell.text().contains(advice), "{}", cell.text());
    }
}

#[test]
fn deleting_the_undo_line_shows_in_the_tree_and_the_player() {
    let ran = ran(forgetful_queens);
    // A call with three queens hangs from a call with one.
    assert!(ran[0].text().contains(">023<") && !ran[0].text().contains(">1302<"));
    assert!(ran[1].html().contains("\"023\""));
}

#[test]
fn lesson_07_counts_the_same_kind_of_check_for_both_methods() {
    let counts_both = |cell: &Cell| cell.source().matches("count(\"safety checks\")").count() == 2;
    assert!(cells(&lesson(7)).iter().any(counts_both));
    assert_eq!(ran(safety_checks)[0].text(), "[[64, 60], [2268, 894]]");
}

#[test]
fn the_example_in_the_docs_is_a_working_exercise() {
    let ran = ran(the_docs_example);
    assert!(ran[0].text().starts_with("Not attempted"));
    assert!(ran[1].text().contains("Likely mistake") && ran[1].html().contains("boardwork-player"));
    assert!(ran[2].text().starts_with("Passed."));
}
