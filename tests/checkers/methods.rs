//! Rules on an answer's method, and an exercise that is made from its solution.

use boardwork::check::Exercise;
use boardwork::hooks::counted;
use boardwork::prelude::*;

use crate::{assert_passes, assert_says};

fn sums() -> Exercise<u64, u64> {
    Exercise::new("n", 0..=12, |n| n * (n + 1) / 2)
}

#[watch]
fn by_recursion(n: u64) -> u64 {
    if n == 0 { 0 } else { n + by_recursion(n - 1) }
}

#[watch]
fn by_loop(n: u64) -> u64 {
    let mut total = 0;
    for term in 1..=n {
        total += term;
    }
    total
}

#[test]
fn recursion_counts_in_a_helper_between_two_functions_and_without_watch() {
    #[counted]
    fn with_helper(n: u64) -> u64 {
        fn onto(total: u64, n: u64) -> u64 {
            if n == 0 { total } else { onto(total + n, n - 1) }
        }
        onto(0, n)
    }
    #[watch]
    fn ping(n: u64) -> u64 {
        if n == 0 { 0 } else { n + pong(n - 1) }
    }
    #[counted]
    fn pong(n: u64) -> u64 {
        ping(n)
    }
    for right in [by_recursion, with_helper, ping, pong] {
        assert_passes(sums().recursive().check(move |&n| right(n)));
    }
}

#[test]
fn a_token_call_is_not_recursion() {
    #[watch]
    fn ignored(n: u64) -> u64 {
        if n > 0 {
            ignored(n - 1);
        }
        by_loop(n)
    }
    #[watch]
    fn once(n: u64) -> u64 {
        if n == 0 { 0 } else { once(0) + by_loop(n) }
    }
    #[watch]
    fn too_small(n: u64) -> u64 {
        if n == 0 { 0 } else { too_small(n - 1) / 1_000 + by_loop(n) }
    }
    assert_says(sums().recursive().check(|&n| by_loop(n)), &["asks for recursion"]);
    for token in [ignored, once, too_small] {
        assert_says(
            sums().recursive().check(move |&n| token(n)),
            &["recursion that does the work"],
        );
    }
}

#[test]
fn code_that_the_check_cannot_see_is_told_what_to_add() {
    let verdict = sums().recursive().check(|&n| (1..=n).sum());
    assert_says(verdict, &["Your answers are right", "Put `#[watch]` above"]);
}

#[test]
fn the_loops_of_a_helper_count() {
    #[watch]
    fn nested(n: u64) -> u64 {
        let mut total = 0;
        for term in 1..=n {
            total += by_loop(term) - by_loop(term - 1);
        }
        total
    }
    assert_passes(sums().at_most_loops(1).check(|&n| by_loop(n)));
    assert_says(sums().at_most_loops(1).check(|&n| nested(n)), &["has 2 loops", "allows 1"]);
}

#[test]
fn a_limit_on_calls_is_exact_and_a_wrong_answer_comes_first() {
    assert_passes(sums().at_most_calls(|n| n + 1).check(|&n| by_recursion(n)));
    let strict = || sums().at_most_calls(|&n| n.max(3));
    assert_says(strict().check(|&n| by_recursion(n)), &["n = 3.", "takes 4 calls", "allows 3"]);
    assert_says(strict().check(|&n| by_recursion(n) + n / 3), &["n = 3.", "You gave 7"]);
}

fn lists() -> Exercise<usize, Vec<usize>> {
    Exercise::from_solution("n", [1, 2, 3, 4_000])
}

#[test]
fn stored_answers_judge_as_the_solution_would() {
    let stored = lists().check(|&n| (0..n).collect()).collected().unwrap().to_string();
    let exercise = || lists().answers(&stored);
    assert_passes(exercise().check(|&n| (0..n).rev().sorted().collect()));
    assert_says(exercise().check(|&n| (0..n).rev().collect()), &["n = 2.", "answer is [0, 1]"]);
    // The longest answer is stored as its checksum.
    assert!(stored.len() < 200, "{stored}");
    assert_says(exercise().check(|&n| (0..n.min(9)).collect()), &["4000", "isn't the answer"]);
}

#[test]
fn missing_or_stale_answers_never_pass() {
    let first = lists().check(|&n| (0..n).collect());
    assert!(!first.passed() && first.to_string().contains("no stored answers"), "{first}");
    let stored = first.collected().unwrap().to_string();
    for text in ["", "not Base64!", &stored[..16]] {
        assert_says(lists().answers(text).check(|&n| (0..n).collect()), &["don't fit"]);
    }
    assert_says(lists().answers(&stored).edge_cases([0]).check(|_| vec![]), &["don't fit"]);
}

/// Notebooks store this text. Its checksum was computed with another implementation of FNV-1a.
#[test]
fn the_stored_format_is_fixed() {
    assert_passes(Exercise::from_solution("n", [7]).answers("bHBjQmhreXEgNDkK").check(|n| n * n));
}
