use boardwork::check::Fault;
use boardwork::prelude::*;

use crate::{assert_passes, assert_says};

#[test]
fn a_starter_is_not_attempted() {
    assert_says(check::queens(|_| todo!()), &["Not attempted yet"]);
    assert_says(check::digits(|_, _| todo!("delete this line")), &["Not attempted yet"]);
}

#[test]
fn a_panic_is_quoted_with_its_input() {
    let wrong = |n: usize| {
        if n < 5 { vec![vec![1, 3, 0, 2], vec![2, 0, 3, 1]] } else { panic!("<b>{n}</b>") }
    };
    assert_says(check::queens(wrong), &["n = 5", "panicked: <b>5</b>"]);
    assert!(check::queens(wrong).figure().html().contains("&lt;b&gt;5"));
}

#[test]
fn endless_recursion_through_call_is_drawn() {
    fn endless(n: usize) -> Vec<Vec<usize>> {
        call!("{n}");
        if n == 0 { vec![] } else { endless(n + 1) }
    }
    assert_says(check::queens(endless), &["n = 4", "base case"]);
    assert!(check::queens(endless).figure().html().contains("<img"));
}

#[test]
fn an_endless_loop_gets_a_verdict() {
    let endless = |_: &str| loop {
        std::thread::sleep(std::time::Duration::from_millis(10));
    };
    assert_says(check::permutations(endless), &["no answer after 4 seconds"]);
}

#[test]
fn a_mistake_is_named_although_all_the_inputs_take_longer_than_one_may() {
    let slow = |&n: &u64| {
        std::thread::sleep(std::time::Duration::from_millis(600));
        n + 1
    };
    let exercise = check::Exercise::new("n", 0..10, |&n| n).mistake(|&n| n + 1, "one too many.");
    assert_says(exercise.check(slow), &["Likely mistake: one too many."]);
}

#[test]
#[cfg(unix)]
fn a_crash_gets_a_verdict() {
    assert_says(check::queens(|_| std::process::abort()), &["n = 4", "crashed"]);
    assert_says(check::queens(|_| std::process::exit(0)), &["ended the program"]);
    assert_says(check::queens(|n| vec![vec![1; n << 50]]), &["more than 750 MB"]);
}

#[test]
fn endless_recursion_that_is_not_watched_gets_a_verdict() {
    fn deep(n: usize) -> Vec<Vec<usize>> {
        if n == 0 { vec![] } else { [deep(n + 1), deep(n + 1)].concat() }
    }
    assert_says(check::queens(deep), &["ran out of stack", "base case"]);
}

#[test]
fn a_checker_of_ones_own_can_state_and_draw_a_fault() {
    assert_passes(check::cases("n", 0..3, |_| Ok(())));
    assert_says(check::cases("n", 0..0, |_| Ok(())), &["0 inputs"]);
    let fault = |_: &u8| Err(Fault::new("Too few.").drawn(&draw::queens(2, &[0])));
    assert_says(check::cases("n", [7], fault), &["n = 7. Too few."]);
    assert!(check::cases("n", [7], fault).figure().html().contains("A board of 2×2"));
}
