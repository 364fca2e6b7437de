//! The checkers for the lessons' smaller exercises. The lesson states each task in full.
//!
//! ```
//! use boardwork::check;
//!
//! assert!(check::exercise::facing(|black, red| black % 3 == red % 3).passed());
//! assert!(!check::exercise::facing(|black, red| black == red).passed());
//! ```

use super::Verdict;
use super::checkers::*;
use crate::Square;

/// Checks lesson 01's function that says whether generals on the points `black` and `red` face each
/// other.
pub fn facing(f: fn(usize, usize) -> bool) -> Verdict {
    counters::facing().check(move |&(black, red)| f(black, red))
}

/// Checks lesson 01's function for the legal pairs of points in palaces of `files` by `ranks`, in
/// any order.
pub fn legal_pairs(f: fn(usize, usize) -> Vec<(usize, usize)>) -> Verdict {
    counters::legal_pairs().check(move |&(files, ranks)| f(files, ranks))
}

/// Checks lesson 02's function for the `var` that has these digits in these radices.
pub fn counter_value(f: fn(&[usize], &[usize]) -> usize) -> Verdict {
    counters::counter_value().check(move |(digits, radices)| f(digits, radices))
}

/// Checks lesson 02's function for the digits one turn earlier. All zeros wrap round to the last
/// turn.
pub fn previous(f: fn(&[usize], &[usize]) -> Vec<usize>) -> Verdict {
    counters::previous().check(move |(digits, radices)| f(digits, radices))
}

/// Checks lesson 03's function for the three squares of the L at the centre of a board, in any
/// order.
pub fn centre_tile(f: fn(usize, Square) -> Vec<Square>) -> Verdict {
    trominoes::centre_tile().check(move |&(side, hole)| f(side, hole))
}

/// Checks lesson 03's function as [`check::tiling`](super::tiling) does, and requires recursion.
pub fn recursive_tiling(f: fn(usize, Square) -> Vec<Vec<usize>>) -> Verdict {
    tiling::exercise().recursive().check(move |&(side, hole)| f(side, hole))
}

/// Checks lesson 03's function that says whether the post's program can tile this `(side, row,
/// column)` in its 100×100 array.
pub fn tiling_input(f: fn(i32, i32, i32) -> bool) -> Verdict {
    trominoes::tiling_input().check(move |&(side, row, col)| f(side, row, col))
}

/// Checks lesson 04's function for every arrangement of a word of four different letters, in any
/// order.
pub fn four_letters(f: fn(&str) -> Vec<String>) -> Verdict {
    ranks::four_letters().check(move |word| f(word))
}

/// Checks lesson 04's function for the place of a word, from 0, among the sorted arrangements of
/// its distinct letters.
pub fn rank(f: fn(&str) -> usize) -> Verdict {
    ranks::rank().check(move |word| f(word))
}

/// Checks lesson 05's function that says whether queens on two different squares attack each other.
pub fn attacks(f: fn(Square, Square) -> bool) -> Verdict {
    attacks::attacks().check(move |&(a, b)| f(a, b))
}

/// Checks lesson 05's function that says how many pairs of queens share a column or a diagonal.
pub fn attacking_pairs(f: fn(&[usize]) -> usize) -> Verdict {
    attacks::attacking_pairs().check(move |board| f(board))
}

/// Checks lesson 06's function for the subsets of `1..=n` with `k` members. Subsets and members may
/// be in any order.
pub fn combinations(f: fn(usize, usize) -> Vec<Vec<usize>>) -> Verdict {
    subsets::combinations().check(move |&(n, k)| f(n, k))
}

/// Checks lesson 06's function as [`check::queens`](super::queens) does, up to `n = 10`, and
/// requires recursion.
pub fn recursive_queens(f: fn(usize) -> Vec<Vec<usize>>) -> Verdict {
    queens::exercise().domain(1, |_| 10).recursive().check(move |&n| f(n))
}

/// Checks lesson 07's function for the calls of a search that tries all `n` columns in each of `n`
/// rows.
pub fn full_tree_calls(f: fn(usize) -> u64) -> Verdict {
    costs::full_tree_calls().check(move |&n| f(n))
}

/// Checks lesson 07's function for the calls that backtracking makes up to its first solution, or
/// in all if there is none.
pub fn calls_to_first(f: fn(usize) -> u64) -> Verdict {
    costs::calls_to_first().check(move |&n| f(n))
}

/// Checks lesson 08's function for the size of a tree in which every call on level `k` makes
/// `choices[k]` calls.
pub fn estimate(f: fn(&[usize]) -> u64) -> Verdict {
    costs::estimate().check(move |choices| f(choices))
}

/// Checks lesson 08's function for the estimate of the number of solutions from a probe that ended
/// with these queens.
pub fn solution_estimate(f: fn(usize, &[usize]) -> u64) -> Verdict {
    costs::solution_estimate().check(move |(n, queens)| f(*n, queens))
}

/// Checks lesson 09's function for the positions of the 1 bits of a mask, from the lowest.
pub fn columns_in(f: fn(u32) -> Vec<usize>) -> Verdict {
    attacks::columns_in().check(move |&mask| f(mask))
}

/// Checks lesson 09's function for a full board turned a quarter clockwise.
pub fn turned(f: fn(&[usize]) -> Vec<usize>) -> Verdict {
    attacks::turned().check(move |board| f(board))
}

/// Checks lesson 10's function for the squares of a knight's tour in order, or `None` if there is
/// none from that start.
pub fn knights_tour(f: fn(usize, Square) -> Option<Vec<Square>>) -> Verdict {
    projects::knights_tour().check(move |&(side, start)| f(side, start))
}

/// Checks lesson 10's function for the ways to colour regions `0..regions` so that no border has
/// one colour on both sides.
pub fn colourings(f: fn(usize, &[(usize, usize)], usize) -> u64) -> Verdict {
    projects::colourings().check(move |&(regions, borders, colours)| f(regions, borders, colours))
}

/// Checks lesson 10's function for the number of subsets of the weights that add up to the target.
pub fn subset_sums(f: fn(&[usize], usize) -> u64) -> Verdict {
    projects::subset_sums().check(move |(target, weights)| f(weights, *target))
}

/// Checks lesson 10's function for the number of L-tromino tilings of a board of any side around a
/// hole.
pub fn tromino_count(f: fn(usize, Square) -> u64) -> Verdict {
    tile_counts::tromino_count().check(move |&(side, hole)| f(side, hole))
}

/// Checks lesson 10's function for the number of domino tilings of a board of `rows` by `cols`.
pub fn domino_count(f: fn(usize, usize) -> u64) -> Verdict {
    tile_counts::domino_count().check(move |&(rows, cols)| f(rows, cols))
}

/// Checks lesson 11's function for the last three digits of `base` to the power `n`.
pub fn last_digits(f: fn(u64, u64) -> u64) -> Verdict {
    halving::last_digits().check(move |&(base, n)| f(base, n))
}

/// Checks lesson 11's function for moves that take a tower from one end peg to the other, each to a
/// neighbouring peg.
pub fn neighbouring_moves(f: fn(usize, usize, usize) -> Vec<(usize, usize)>) -> Verdict {
    halving::neighbouring_moves().check(move |&(n, from, to)| f(n, from, to))
}

/// Checks lesson 12's function for the ways to climb `n` stairs in strides of one, two or three.
pub fn long_strides(f: fn(usize) -> u64) -> Verdict {
    remembering::long_strides().check(move |&n| f(n))
}

/// Checks lesson 12's function for the fewest coins that make an amount, with as many of each kind
/// as are wanted.
pub fn fewest_coins(f: fn(usize, &[usize]) -> Option<usize>) -> Verdict {
    remembering::fewest_coins().check(move |&(amount, coins)| f(amount, coins))
}

/// Checks lesson 13's function for the squares where a digit may go, in the box with this top left
/// corner.
pub fn places_in_box(f: fn(&Vec<Vec<usize>>, usize, Square) -> Vec<Square>) -> Verdict {
    sudoku::places_in_box()
        .check(move |&(puzzle, digit, corner)| f(&sudoku::grid(puzzle), digit, corner))
}

/// Checks lesson 13's function for the number of a puzzle's solutions, or 2 if there are more.
pub fn up_to_two(f: fn(&mut Vec<Vec<usize>>) -> usize) -> Verdict {
    sudoku::up_to_two().check(move |puzzle| f(&mut sudoku::grid(puzzle)))
}

/// Checks lesson 14's function for every place for a domino, as the numbers of its two squares. Any
/// order will do.
pub fn domino_options(f: fn(usize, usize) -> Vec<Vec<usize>>) -> Verdict {
    covers::domino_options().check(move |&(rows, cols)| f(rows, cols))
}

/// Checks lesson 14's function for the rows of two each of `1..=n` in which `k` numbers lie between
/// the two `k`s.
pub fn langford(f: fn(usize) -> usize) -> Verdict {
    covers::langford().check(move |&n| f(n))
}
