//! A teacher's own exercise, and the rules for naming a mistake.

use boardwork::check::{Exercise, Fault};
use boardwork::prelude::*;

use crate::{assert_names, assert_no_guess, assert_passes, assert_says};

fn squares() -> Exercise<u64, u64> {
    Exercise::new("n", 2..=9, |n| n * n).edge_cases([1, 0]).mistake(|n| 2 * n, "it doubles `n`.")
}

#[test]
fn a_mistake_is_named_only_if_every_answer_matches() {
    assert_passes(squares().check(|n| n.pow(2)));
    assert_says(squares().check(|n| n + n), &["n = 3.", "Likely mistake: it doubles n."]);
    for odd_one in 2..=9 {
        assert_no_guess(squares().check(move |&n| n + n + u64::from(n == odd_one)));
    }
}

#[test]
fn a_second_mistake_is_overlooked_only_on_an_edge_case_where_the_first_does_no_harm() {
    assert_names(squares().check(|&n| if n == 0 { 7 } else { n + n }), "it doubles");
    assert_no_guess(squares().check(|&n| if n == 1 { 1 } else { n + n }));
    assert_no_guess(squares().check(|&n| if n == 0 { 7 } else { n * n }));
}

#[test]
fn two_mistakes_that_the_inputs_cannot_tell_apart_are_both_withheld() {
    assert_no_guess(squares().mistake(|n| n << 1, "it shifts.").check(|n| n + n));
    assert_names(squares().mistake(|n| n << 1, "it doubles `n`.").check(|n| n + n), "it doubles");
}

#[test]
fn panics_match_by_their_kind() {
    let exercise = || squares().mistake(|&n| [0, 1, 4, 9][n as usize], "the table is too short.");
    assert_names(exercise().check(|&n| [7, 0, 1, 4, 9][n as usize + 1]), "the table");
    assert_no_guess(exercise().check(|&n| if n < 4 { n * n } else { panic!("no") }));
}

#[test]
fn the_learner_is_not_blamed_for_the_checkers_own_panic() {
    let verdict = Exercise::new("n", [0], |&n: &u64| 1 / n).check(|_| 0);
    assert_says(verdict, &["Not checked. The checker's own code failed for n = 0."]);
}

#[test]
fn code_is_set_as_code_and_stays_text() {
    let exercise = Exercise::new("word", ["<i>"], |_| 1).mistake(|_| 0, "`a<b` and a lone `.");
    let html = exercise.check(|_| 0).figure().html();
    assert!(html.contains(">a&lt;b</code> and a lone `.") && !html.contains("<i>"), "{html}");
}

#[test]
fn a_judge_that_records_the_function_cannot_swallow_its_failure() {
    let judged = |learner: fn()| {
        check::cases("n", [1], move |_| match record(learner).calls() {
            0..10 => Ok(()),
            _ => Err(Fault::new("Too many calls.")),
        })
    };
    #[watch]
    fn endless() {
        if std::hint::black_box(true) {
            endless();
        }
    }
    assert_passes(judged(|| ()));
    assert_says(judged(|| todo!()), &["Not attempted"]);
    assert_says(judged(|| panic!("oops")), &["Not yet.", "panicked: oops"]);
    assert_says(judged(endless), &["Not yet.", "base case"]);
    assert!(judged(endless).figure().html().contains("boardwork-player"));
}

#[test]
fn a_judge_that_asks_about_the_stop_keeps_its_own_words() {
    let judged = |learner: fn()| {
        check::cases("n", [1], move |_| match record(learner).stopped() {
            Some(_) => Ok(()),
            None => Err(Fault::new("It should refuse.")),
        })
    };
    assert_passes(judged(|| panic!("refused")));
    assert_says(judged(|| ()), &["It should refuse."]);
    assert_says(judged(|| todo!()), &["Not attempted"]);
}
