//! An answer that has one of the crate's solvers do its work is told so.

use boardwork::check::{Exercise, Fault, exercise};
use boardwork::prelude::*;

use crate::{assert_passes, assert_says};

#[test]
fn the_verdict_names_the_solver() {
    let verdicts = [
        (exercise::attacks(queens::attacks), "queens::attacks"),
        (exercise::facing(generals::facing), "generals::facing"),
        (check::queens(|n| queens::solutions(n).unwrap()), "queens::solutions"),
        (check::digits(|var, radices| radix::digits(var, radices).unwrap()), "radix::digits"),
        (check::tiling(|side, hole| tromino::tile(side, hole).unwrap()), "tromino::tile"),
        (check::permutations(|w| permutations::distinct(w).unwrap()), "permutations::distinct"),
        (exercise::turned(|q| queens::symmetries(q).unwrap().remove(1)), "queens::symmetries"),
        (exercise::langford(|n| data::oeis("A014552", n).unwrap_or(0) as usize), "data::oeis"),
    ];
    for (verdict, solver) in verdicts {
        assert_says(verdict, &["Not yet.", &format!("calls `{solver}`"), "no marks"]);
    }
}

#[test]
fn a_judge_may_call_any_and_an_answer_those_that_are_offered() {
    let boards = || Exercise::new("n", 4..=6, |&n| queens::count(n).unwrap());
    let listed = |&n: &usize| queens::solutions(n).unwrap().len() as u64;
    assert_passes(boards().check(|&n| [2, 10, 4][n - 4]));
    assert_passes(boards().offers("queens").check(listed));
    assert_says(boards().offers("radix").check(listed), &["queens::solutions"]);
}

#[test]
fn a_picture_is_no_part_of_the_answer() {
    #[watch(picture = draw::palaces(black, red))]
    fn facing(black: usize, red: usize) -> bool {
        black % 3 == red % 3
    }
    assert_passes(exercise::facing(facing));
}

#[test]
fn where_the_judge_makes_the_call_a_watched_answer_is_told_from_it() {
    #[watch]
    fn boards(n: usize) -> u64 {
        if n < 6 { [2, 10][n - 4] } else { queens::count(n).unwrap() }
    }
    let judge =
        |&n: &usize| (queens::count(n) == Ok(boards(n))).then_some(()).ok_or(Fault::new(""));
    assert_says(check::cases("n", 4..=6, judge), &["n = 6", "calls `queens::count`"]);
}
