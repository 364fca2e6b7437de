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
#[cfg(unix)]
fn endless_recursion_that_is_not_watched_gets_a_verdict() {
    fn deep(n: usize) -> Vec<Vec<usize>> {
        if n == 0 { vec![] } else { [deep(n + 1), deep(n + 1)].concat() }
    }
    assert_says(check::queens(deep), &["ran out of stack", "base case"]);
}

/// Runs the code in a copy of this program that passes for a kernel's process, and returns the
/// copy's exit code and standard error. `test` is the name of the test that calls this.
#[cfg(windows)]
fn as_a_cell(test: &str, code: fn()) -> (Option<i32>, String) {
    use std::process::{Command, Stdio};

    if std::env::var_os("EVCXR_IS_RUNTIME").is_some() {
        code();
        std::process::exit(0);
    }
    // A file, since under Wine a read from a pipe can go on waiting after the program has ended.
    let log = tempfile::NamedTempFile::new().unwrap();
    let mut copy = Command::new(std::env::current_exe().unwrap());
    copy.args(["--nocapture", test]).env("EVCXR_IS_RUNTIME", "1").stdout(Stdio::null());
    let status = copy.stderr(log.reopen().unwrap()).status().unwrap();
    (status.code(), std::fs::read_to_string(log).unwrap())
}

#[test]
#[cfg(windows)]
fn a_loop_that_prints_ends_the_cells_process_after_a_sentence() {
    let (code, said) = as_a_cell("a_loop_that_prints_ends", || {
        check::permutations(|_: &str| {
            let _held = std::io::stdout().lock();
            loop {
                println!("again");
                eprintln!("and again");
            }
        });
    });
    assert_eq!(code, Some(88));
    assert!(said.contains("and again") && said.contains("no answer after 4 seconds"));
}

#[test]
#[cfg(windows)]
fn a_wrong_answer_keeps_its_verdict_although_a_later_input_never_ends() {
    let (code, said) = as_a_cell("a_wrong_answer_keeps", || {
        let exercise = check::Exercise::new("n", 0..3, |&n: &u8| n).mistake(|&n| n + 7, "seven.");
        exercise.check(|&n| {
            while std::hint::black_box(n) > 0 {}
            7
        });
    });
    assert_eq!(code, Some(88));
    assert!(said.contains("n = 0") && said.contains("You gave 7"), "{said}");
}

#[test]
#[cfg(windows)]
fn a_loop_that_keeps_the_lock_of_standard_error_still_ends() {
    let (code, _) = as_a_cell("a_loop_that_keeps_the_lock", || {
        experiment_for(2.0, || -> u8 {
            let _held = std::io::stderr().lock();
            loop {
                std::thread::park();
            }
        });
    });
    assert_eq!(code, Some(88));
}

#[test]
#[cfg(windows)]
fn a_watched_loop_leaves_the_cells_process_alive() {
    #[watch]
    fn spin(n: u64) -> u64 {
        while std::hint::black_box(n) != 1 {}
        n
    }
    let (code, said) = as_a_cell("a_watched_loop_leaves", || {
        let verdict = check::Exercise::new("n", [0], |_| 1).check(|&n| spin(n));
        assert_says(verdict, &["The loop `while"]);
    });
    assert_eq!(code, Some(0), "{said}");
}

#[test]
fn a_checker_of_ones_own_can_state_and_draw_a_fault() {
    assert_passes(check::cases("n", 0..3, |_| Ok(())));
    assert_says(check::cases("n", 0..0, |_| Ok(())), &["0 inputs"]);
    let fault = |_: &u8| Err(Fault::new("Too few.").drawn(&draw::queens(2, &[0])));
    assert_says(check::cases("n", [7], fault), &["n = 7. Too few."]);
    assert!(check::cases("n", [7], fault).figure().html().contains("A board of 2×2"));
}
