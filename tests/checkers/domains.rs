//! The inputs that `domain` makes.

use boardwork::check::Exercise;
use boardwork::prelude::*;

use crate::{assert_passes, assert_says};

const TOP: u64 = 1_000_000;

/// The right answer is always `true`.
fn pairs() -> Exercise<(u64, u64), bool> {
    Exercise::new("(a, b)", [(5, 7)], |_| true)
        .domain(1_000, |any| (any.number(0..=TOP), any.number(0..=TOP)))
}

#[test]
fn a_fault_at_any_one_pair_of_boundaries_is_found() {
    let (mut rng, boundaries) = (fastrand::Rng::with_seed(1), [0, 1, 64, 1_000, TOP - 1, TOP]);
    for _ in 0..12 {
        let faulty = [(); 2].map(|()| rng.choice(boundaries).unwrap()).into();
        assert_says(pairs().check(move |&pair| pair != faulty), &[&format!("{faulty:?}")]);
    }
    assert!(!pairs().check(|&(a, b)| a != b || a < 3 || a == TOP).passed());
}

#[test]
fn every_input_is_in_its_range_even_if_that_depends_on_another() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..20 {
        let ends = [(); 2].map(|()| rng.i64(..) >> rng.u32(..64));
        let (low, high) = ends.into_iter().minmax().into_option().unwrap();
        let exercise = Exercise::new("(a, list)", [(low, vec![low])], |_| true).domain(50, |any| {
            let a = any.number(low..=high);
            (a, any.list(1..=4, |any| any.number(a..=high)))
        });
        assert_passes(exercise.check(move |(a, list)| {
            let is_within = list.iter().all(|item| (*a..=high).contains(item));
            low <= *a && is_within && (1..=4).contains(&list.len())
        }));
    }
}
