//! Watched code that never ends, or is costly to watch.

use std::hint::black_box;

use boardwork::Stop;
use boardwork::prelude::*;

use crate::timeline::Timeline;

#[watch]
fn helper(n: usize) -> usize {
    let mut total = 0;
    for i in 0..3 {
        total += black_box(i * n);
    }
    total
}

fn assert_blames(run: &Run, code: &str) {
    assert_eq!(run.stopped(), Some(&Stop::LoopTooSlow { code: code.into(), seconds: 0.2 }));
    let timeline = Timeline::of(run);
    assert!(timeline.stopped_at.unwrap().starts_with(code) && timeline.notice.contains(code));
    assert!(run.tree().figure().text().contains(code));
}

#[test]
fn an_endless_loop_is_named_and_not_a_harmless_one_around_or_inside_it() {
    #[watch]
    fn stuck(n: usize) {
        for round in 0..2 {
            let mut i = 0;
            while i < n {
                for _ in 0..5 {
                    i *= helper(round);
                }
            }
        }
    }
    assert_blames(&record_for(0.2, || stuck(3)), "while i < n");
}

#[test]
fn every_kind_of_loop_is_stopped() {
    #[watch]
    fn bare() -> ! {
        loop {
            black_box(());
        }
    }
    #[watch]
    fn unbounded() {
        for i in 0_u64.. {
            black_box(i);
        }
    }
    #[watch]
    fn in_a_closure(n: u32) {
        [n].iter().for_each(|&n| {
            while black_box(n) > 0 {
                continue;
            }
        });
    }
    assert_blames(&record_for(0.2, || bare()), "loop");
    assert_blames(&record_for(0.2, unbounded), "for i in 0_u64..");
    assert_blames(&record_for(0.2, || in_a_closure(1)), "while black_box(n) > 0");
}

#[test]
fn a_search_that_is_only_large_blames_no_loop() {
    #[watch]
    fn explode(depth: usize) {
        for _ in 0..if depth < 40 { 3 } else { 0 } {
            explode(depth + 1);
        }
    }
    assert_eq!(record_for(0.2, || explode(0)).stopped(), Some(&Stop::TooSlow { seconds: 0.2 }));
}

#[test]
fn endless_recursion_and_a_panic_mark_their_line() {
    #[watch]
    fn down(n: i64, list: &[u8]) -> u8 {
        if n == 0 {
            return list[0];
        }
        down(n - 2, list)
    }
    let endless = record(|| down(7, &[]));
    assert_eq!(endless.stopped(), Some(&Stop::TooDeep { levels: 5_000 }));
    assert_eq!(Timeline::of(&endless).stopped_at.unwrap(), "down(n - 2, list)");
    let timeline = Timeline::of(&record(|| down(4, &[])));
    assert_eq!(timeline.stopped_at.as_deref(), Some("return list[0];"));
    assert_eq!(timeline.steps.last().unwrap().values(), "n = 0, list = []");
}

#[test]
fn a_long_loop_over_a_long_list_ends_and_the_player_says_what_it_holds() {
    #[watch]
    fn sieve(is_prime: &mut [bool]) -> usize {
        let mut primes = 0;
        for n in 2..is_prime.len() {
            if is_prime[n] {
                primes += 1;
                for multiple in (2 * n..is_prime.len()).step_by(n) {
                    is_prime[multiple] = false;
                }
            }
        }
        primes
    }
    let run = record(|| sieve(&mut vec![true; 5_000_000]));
    let timeline = Timeline::of(&run);
    // There are 348,513 primes below five million (OEIS A000720).
    assert_eq!(
        (run.stopped(), &timeline.steps.last().unwrap().words[..]),
        (None, &["348513".to_string()][..])
    );
    assert!(timeline.notice.contains("room for lines only in the first 5,001 steps"));
}
