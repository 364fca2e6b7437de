//! Each lesson's own solution is tested on the kernel. These are the wrong answers.

use boardwork::check::exercise::*;
use boardwork::prelude::*;

use crate::{assert_names, assert_no_guess};

#[test]
fn common_mistakes_are_named() {
    assert_names(facing(|black, red| black / 3 == red / 3), "the generals' ranks are compared");
    assert_names(
        legal_pairs(|files, ranks| {
            iproduct!(0..files * ranks, 0..files * ranks)
                .filter(|(b, r)| b % ranks != r % ranks)
                .collect()
        }),
        "the palace is taken to be ranks points wide",
    );
    assert_names(
        counter_value(|d, r| (0..d.len()).map(|i| d[i] * r[i]).sum()),
        "each digit is multiplied by its own",
    );
    assert_names(
        previous(|d, r| (0..d.len()).map(|i| (d[i] + r[i] - 1) % r[i]).collect()),
        "every wheel turns",
    );
    assert_names(
        tiling_input(|side, row, col| {
            side > 0 && side.count_ones() == 1 && row.min(col) >= 0 && row.max(col) < side
        }),
        "the array's size",
    );
    assert_names(attacks(|a, b| a.0 == b.0 || a.1 == b.1), "those are a rook's moves");
    assert_names(combinations(|n, _| (1..=n).powerset().collect()), "every subset is kept");
    assert_names(full_tree_calls(|n| n.pow(n as u32) as u64), "only the leaves");
    assert_names(
        // A319283.
        calls_to_first(|n| [1, 2, 3, 6, 17, 54, 153, 552, 2057, 8394][n]),
        "this is the count for the whole search",
    );
    assert_names(
        estimate(|choices| 1 + choices.iter().sum::<usize>() as u64),
        "the choices are added",
    );
    assert_names(
        solution_estimate(|n, queens| (queens.len() == n).into()),
        "a solution counts as 1",
    );
    assert_names(
        columns_in(|mask| (0..32).rev().filter(|i| mask >> i & 1 == 1).collect()),
        "the order is reversed",
    );
    assert_names(
        turned(|q| (0..q.len()).map(|c| q.iter().position(|&x| x == c).unwrap()).collect()),
        "the board is reflected in a diagonal",
    );
}

#[test]
#[cfg_attr(not(debug_assertions), ignore = "needs overflow checks, as in the kernel")]
fn a_subtraction_below_zero_is_named_where_the_panics_match() {
    let subtracts = |a: Square, b: Square| {
        let (rows, cols) = (a.0 - b.0, a.1 - b.1);
        rows == 0 || cols == 0 || rows == cols
    };
    assert_names(attacks(subtracts), "one row or column is subtracted from another");
    assert_names(attacks(|a, b| a.0 == b.0 || a.1 == b.1 || a.0 - b.0 == a.1 - b.1), "one row");
    assert_no_guess(attacks(|a, b| a.0 - 1 == b.0));
}

#[test]
fn constant_answers_fail_without_a_guess() {
    assert_no_guess(centre_tile(|_, _| vec![(0, 1), (1, 0), (1, 1)]));
    assert_no_guess(rank(|_| 0));
    assert_no_guess(domino_count(|_, _| 0));
    assert_no_guess(attacking_pairs(|_| 0));
    assert_no_guess(tromino_count(|_, _| 1));
    assert_no_guess(domino_count(|_, _| 1));
}
