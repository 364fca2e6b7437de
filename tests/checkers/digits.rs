use boardwork::prelude::*;

use crate::{assert_names, assert_no_guess, assert_passes, assert_says};

fn by_place_values(var: usize, radices: &[usize]) -> Vec<usize> {
    let place = |i: usize| radices[i + 1..].iter().product::<usize>();
    (0..radices.len()).map(|i| var / place(i) % radices[i]).collect()
}

fn peeled<'a>(mut var: usize, radices: impl Iterator<Item = &'a usize>) -> Vec<usize> {
    let mut digits = vec![];
    for radix in radices {
        digits.push(var % radix);
        var /= radix;
    }
    digits
}

#[test]
fn three_unlike_right_answers_pass() {
    assert_passes(check::digits(by_place_values));
    assert_passes(check::digits(|var, radices| {
        peeled(var, radices.iter().rev()).into_iter().rev().collect()
    }));
    assert_passes(check::digits(|var, radices| {
        radices.iter().map(|&r| 0..r).multi_cartesian_product().nth(var).unwrap()
    }));
}

#[test]
fn remainder_without_division() {
    let wrong =
        |var: usize, radices: &[usize]| radices.iter().map(|radix| var % radix).collect_vec();
    assert_eq!((0..60).map(|var| wrong(var, &[5, 4, 3])).unique().count(), 60);
    assert_says(check::digits(wrong), &["(1, [2, 3])", "Likely mistake: % without /"]);
}

#[test]
fn the_outer_remainder_dropped() {
    let wrong = |var: usize, radices: &[usize]| {
        let mut digits =
            (1..=radices.len()).map(|i| var / radices[i..].iter().product::<usize>()).collect_vec();
        *digits.last_mut().unwrap() %= radices[radices.len() - 1];
        digits
    };
    assert_names(check::digits(wrong), "an inner index never wraps");
}

#[test]
fn reversed_digits_or_radices() {
    assert_names(
        check::digits(|var, radices| peeled(var, radices.iter().rev())),
        "the digits are right but reversed",
    );
    assert_names(
        check::digits(|var, radices| peeled(var, radices.iter())),
        "the first loop turns fastest",
    );
    assert_names(
        check::digits(|var, radices| peeled(var, radices.iter()).into_iter().rev().collect()),
        "the radices are taken in reversed order",
    );
}

#[test]
fn dividing_by_the_next_radix_alone() {
    let wrong = |var: usize, r: &[usize]| {
        (0..r.len()).map(|i| var / r.get(i + 1).unwrap_or(&1) % r[i]).collect()
    };
    assert_names(check::digits(wrong), "each index divides by the next radix alone");
}

#[test]
fn dividing_by_its_own_radix() {
    let two_loops = |var: usize, radices: &[usize]| match *radices {
        [rows, cols] => vec![var / rows, var % cols],
        _ => by_place_values(var, radices),
    };
    assert_names(check::digits(two_loops), "with two loops, the first index divides by its own");
    let any = |var: usize, r: &[usize]| {
        (0..r.len()).map(|i| var / r[i..].iter().product::<usize>() % r[i]).collect()
    };
    assert_names(check::digits(any), "each place value includes");
}

#[test]
fn leading_zeros_dropped() {
    let wrong = |var, radices: &[usize]| {
        by_place_values(var, radices).into_iter().skip_while(|&d| d == 0).collect()
    };
    assert_names(check::digits(wrong), "leading zeros");
}

#[test]
fn any_corruption_is_rejected() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..40 {
        let (victim, position, kind) = (rng.usize(..120), rng.usize(..4), rng.u8(..3));
        assert_no_guess(check::digits(move |var, radices| {
            let mut digits = by_place_values(var, radices);
            match kind {
                _ if (var, radices) != (victim, &[5, 4, 3, 2]) => {}
                0 => digits[position] = (digits[position] + 1) % radices[position],
                1 => digits.insert(position, 0),
                _ => digits[position] = usize::MAX,
            }
            digits
        }));
    }
}
