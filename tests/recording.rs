//! Counts are exact at any size, and runaway code ends in a sentence and a partial tree.

#[path = "support/searches.rs"]
mod searches;

use std::hint::black_box;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use boardwork::Stop;
use boardwork::prelude::*;
use searches::{permute, place, place_with_macros, wander};

fn drawn(run: &Run) -> String {
    run.tree().figure().svg().unwrap()
}

#[test]
fn eight_queens_has_the_posts_counts() {
    let run = record(|| place(8, &mut vec![]));
    assert_eq!(Ok(run.calls()), data::queens_post("backtracking calls"));
    assert_eq!(Ok(run.count("safety checks")), data::queens_post("safety checks"));
    assert_eq!(Ok(run.solutions()), data::queens_post("solutions"));
    assert_eq!(run.rejections(), 15_720 - 2_056);
    assert_eq!(run.calls_per_level(), [1, 8, 42, 140, 344, 568, 550, 312, 92]);
}

#[test]
fn counts_match_the_published_ones_past_the_limit_on_kept_calls() {
    for n in 0..=11 {
        let run = record(|| place(n, &mut vec![]));
        assert_eq!(Ok(run.calls()), data::oeis("A319283", n));
        assert_eq!(Ok(run.solutions()), data::oeis("A000170", n));
        assert_eq!(run.count("safety checks"), n as u64 * (run.calls() - run.solutions()));
    }
    for n in 0..=8 {
        assert_eq!(Ok(record(|| permute(n, &mut vec![])).calls()), data::oeis("A000522", n));
    }
}

#[test]
fn any_tree_is_counted_exactly_level_by_level() {
    for seed in 0..60 {
        let (mut rng, mut levels) = (Rng::with_seed(seed), vec![]);
        let run = record(|| wander(&mut rng, 0, &mut levels, seed as usize % 18));
        assert_eq!((run.calls(), run.calls_per_level()), (levels.iter().sum(), levels));
    }
}

#[test]
fn an_overview_knows_the_size_of_each_branch_and_what_it_left_out() {
    let run = record(|| permute(8, &mut vec![]));
    assert!(run.tree().figure().text().contains("109,200 calls on level 4 and below"));
    assert!(run.tree().subtree("7").figure().text().starts_with("From 7: 13,700 calls"));
    assert_eq!(run.tree().depth(1).figure().svg().unwrap().matches(">+13,699<").count(), 8);
}

#[test]
fn deep_recursion_that_ends_is_counted() {
    #[watch]
    fn down(n: usize) {
        if n > 1 {
            down(n - 1);
            down(0);
        }
    }
    let run = record(|| down(4_000));
    assert_eq!((run.stopped(), run.calls()), (None, 7_999));
    assert!(run.calls_per_level()[1..].iter().all(|&calls| calls == 2));
}

#[test]
fn the_macros_record_the_same_tree_as_the_attribute() {
    // Ten queens are past the limit on kept calls.
    for n in [4, 10] {
        let [watched, marked] = [place, place_with_macros].map(|f| record(|| f(n, &mut vec![])));
        assert_eq!(drawn(&watched), drawn(&marked));
        assert_eq!(watched.figure().text(), marked.figure().text());
    }

    #[watch(choice = "{step} down")]
    fn ways(n: u64) -> u64 {
        let mut total = u64::from(n == 0);
        for step in 1..=n.min(2) {
            total += ways(n - step);
        }
        total
    }
    fn marked(n: u64) -> u64 {
        call!("ways({n})");
        let mut total = u64::from(n == 0);
        for step in 1..=n.min(2) {
            choice!("{step} down");
            total += marked(n - step);
        }
        answer!(total)
    }
    assert_eq!(drawn(&record(|| ways(4))), drawn(&record(|| marked(4))));
}

#[test]
fn the_macros_close_a_call_whose_panic_is_caught_and_mark_one_whose_panic_is_not() {
    let run = record(|| {
        call!("root");
        let _ = std::panic::catch_unwind(|| {
            call!("caught");
            panic!();
        });
        call!("fatal");
        panic!();
    });
    let is_marked =
        |label| run.tree().subtree(label).figure().svg().unwrap().contains("stopped here");
    assert!(is_marked("fatal") && !is_marked("caught"));
    // Three calls and one return.
    assert!(run.player().text().starts_with("A player of 4 steps"));
}

#[test]
fn the_macros_do_nothing_outside_a_recording() {
    static LABELS: AtomicUsize = AtomicUsize::new(0);
    fn down(n: u64) -> u64 {
        let label = || LABELS.fetch_add(1, Relaxed);
        call!("{}", label());
        choice!("{}", label());
        reject!("{}", label());
        picture!(draw::queens(1 + label(), &[]));
        answer!(if n == 0 { 0 } else { 1 + down(n - 1) })
    }
    // Deeper than a recording would allow.
    assert_eq!((down(5_500), LABELS.load(Relaxed)), (5_500, 0));
    assert_eq!((record(|| down(0)).calls(), LABELS.load(Relaxed)), (1, 4));
}

#[test]
fn the_limits_hold_whatever_ran_before() {
    #[watch]
    fn fib(n: u64) -> u64 {
        if n < 2 { n } else { fib(n - 1) + fib(n - 2) }
    }
    #[watch]
    fn watched(n: usize) -> u8 {
        let large = [n as u8; 2 << 20];
        if n == 0 { 0 } else { watched(n + 1) ^ black_box(&large)[n] }
    }
    fn marked(n: usize) -> u8 {
        call!("{n}");
        let large = [n as u8; 2 << 20];
        if n == 0 { 0 } else { black_box(&large)[0] ^ marked(n + 1) ^ black_box(&large)[n] }
    }
    for endless in [watched, marked] {
        let run = record(|| (fib(25), endless(1)));
        assert!(matches!(run.stopped(), Some(Stop::TooDeep { .. })), "{:?}", run.stopped());
    }

    #[watch]
    fn nap() {
        std::thread::sleep(std::time::Duration::from_millis(25));
    }
    let mut naps = 0;
    let run = record_for(1.0, || {
        fib(20);
        while naps < 600 {
            nap();
            naps += 1;
        }
    });
    // A slow machine only makes them fewer: 1.2 seconds hold 48.
    assert!(run.stopped() == Some(&Stop::TooSlow { seconds: 1.0 }) && naps <= 60, "{naps}");
}

#[test]
fn mutual_recursion_early_returns_and_several_roots_nest_correctly() {
    #[watch]
    fn even(n: u32) -> Option<()> {
        odd(n.checked_sub(1)?)
    }
    #[watch]
    fn odd(n: u32) -> Option<()> {
        even(n.checked_sub(1)?)
    }
    assert_eq!(record(|| (even(2), odd(0))).calls_per_level(), [2, 1, 1]);
}

#[test]
fn events_of_several_names_are_kept_apart() {
    let run = record(|| {
        for i in 0..30 {
            count!("all");
            count!(if i % 3 == 0 { "thirds" } else { "others" });
        }
    });
    assert_eq!(["all", "thirds", "others", "none"].map(|name| run.count(name)), [30, 10, 20, 0]);
}

#[test]
fn an_empty_recording_says_what_to_add() {
    let run = record(|| ());
    assert_eq!((run.calls(), run.calls_per_level()), (0, vec![]));
    assert!(run.player().text().contains("No calls were recorded"));
}

#[test]
fn an_inner_recording_keeps_its_own_calls() {
    #[watch]
    fn both(inner: &mut u64) {
        *inner = record(|| place(4, &mut vec![])).calls();
        permute(2, &mut vec![]);
    }
    let mut inner = 0;
    let outer = record(|| both(&mut inner));
    assert_eq!((inner, outer.calls_per_level()), (17, vec![1, 1, 2, 2]));
}

#[test]
fn recordings_that_nest_without_end_are_stopped() {
    #[watch]
    fn again() {
        record(again);
        record(again);
    }
    assert_eq!(record(again).stopped(), Some(&Stop::Nested));
}

#[test]
fn endless_recursion_is_stopped_even_with_large_frames() {
    #[watch]
    fn endless<const BYTES: usize>(n: u64) {
        let frame = std::hint::black_box([0u8; BYTES]);
        if n < u64::MAX {
            endless::<BYTES>(n + 1);
        }
        std::hint::black_box(&frame);
    }
    let small = record(|| endless::<8>(0));
    assert_eq!(small.stopped(), Some(&Stop::TooDeep { levels: 5_000 }));
    assert!(drawn(&small).contains("stopped below here"));
    let large = record(|| endless::<200_000>(0));
    assert!(matches!(large.stopped(), Some(Stop::TooDeep { levels: ..200 })));
}

#[test]
fn an_explosion_runs_out_of_time_and_keeps_its_top_levels() {
    let run = record_for(0.3, || permute(30, &mut vec![]));
    assert_eq!(run.stopped(), Some(&Stop::TooSlow { seconds: 0.3 }));
    assert_eq!(run.calls(), run.calls_per_level().iter().sum());
    assert!(drawn(&run).contains("record_for") && drawn(&run).contains("stopped"));
}

#[test]
fn a_time_limit_must_be_positive_and_may_be_infinite() {
    for seconds in [0.0, -1.0, f64::NAN] {
        let sentence = record_for(seconds, || ()).stopped().unwrap().to_string();
        assert!(sentence.contains(&format!("is {seconds} seconds, but it must be more than 0")));
    }
    assert_eq!(record_for(f64::INFINITY, || permute(3, &mut vec![])).calls(), 16);
}

#[test]
fn a_panic_marks_its_call_and_ends_the_player_there() {
    #[watch(label = "visit {n}")]
    fn visit(n: usize) {
        assert!(n != 5, "no fives");
        if n < 4 {
            visit(2 * n);
            visit(2 * n + 1);
        }
    }
    let run = record(|| visit(1));
    assert_eq!(run.stopped(), Some(&Stop::Panic { message: "no fives".into() }));
    assert!(run.tree().subtree("visit 5").figure().svg().unwrap().contains("stopped here"));
    assert!(!run.tree().subtree("visit 4").figure().svg().unwrap().contains("stopped here"));
    // Four calls, ten lines and one return.
    assert!(run.player().text().starts_with("A player of 15 steps"));
}

#[test]
fn a_panic_that_the_code_catches_is_not_a_stop() {
    #[watch]
    fn root() {
        let _ = std::panic::catch_unwind(child);
    }
    #[watch]
    fn child() {
        panic!("caught");
    }
    let run = record(root);
    assert_eq!((run.stopped(), run.calls()), (None, 2));
    assert!(!drawn(&run).contains("stopped"));
}
