//! A clue leads towards the fault, or there is none.

use std::cell::RefCell;
use std::collections::BTreeMap;

use boardwork::check::{Exercise, Verdict};
use boardwork::prelude::*;

use crate::clues::opening;
use crate::{assert_names, assert_says};

type Grid = Vec<Vec<char>>;

#[track_caller]
fn assert_lacks(verdict: Verdict, words: &str) {
    let text = verdict.to_string();
    assert!(text.starts_with("Not yet.") && !text.contains(words), "{text}");
}

/// Returns every grid of up to three rows and three columns.
fn small_grids() -> impl Iterator<Item = Grid> {
    iproduct!(1..=3, 1..=3).flat_map(|(rows, cols)| {
        let fillings = vec![['.', '#']; rows * cols].into_iter().multi_cartesian_product();
        fillings.map(move |squares| squares.chunks(cols).map(Vec::from).collect())
    })
}

#[test]
fn an_answer_that_depends_on_earlier_inputs_is_told_so() {
    thread_local!(static KNOWN: RefCell<BTreeMap<u64, u64>> = RefCell::default());
    /// The cache forgets that the result depends on `base` too.
    #[watch]
    fn power(base: u64, n: u64) -> u64 {
        if let Some(known) = KNOWN.with_borrow(|known| known.get(&n).copied()) {
            return known;
        }
        let result = if n == 0 { 1 } else { base * power(base, n - 1) };
        KNOWN.with_borrow_mut(|known| known.insert(n, result));
        result
    }
    let exercise = Exercise::new("(base, n)", iproduct!(2..5, 0..5), |&(b, n): &(u64, _)| b.pow(n));
    let verdict = exercise.check(|&(base, n)| power(base, n.into()));
    // The player shows the failing run, in which the first call returns at once.
    assert!(verdict.figure().html().contains("\"kinds\":\"cllr\""));
    assert_says(verdict, &["(3, 1). You gave 2,", "depends on earlier inputs"]);
}

#[test]
fn a_flood_fill_is_never_told_to_undo_or_given_a_list_of_its_counts() {
    /// Each `fault` is one mistake: crossed coordinates, a mark taken off, or a square not counted.
    #[watch]
    fn room(grid: &mut Grid, row: usize, col: usize, fault: u8) -> usize {
        if row >= grid.len() || col >= grid[0].len() || grid[row][col] == '#' {
            return 0;
        }
        grid[row][col] = '#';
        let mut count = usize::from(fault != 3);
        let (r, c) = if fault == 1 { (col, row) } else { (row, col) };
        for (r, c) in [(r + 1, c), (r, c + 1), (r.max(1) - 1, c), (r, c.max(1) - 1)] {
            count += room(grid, r, c, fault);
        }
        if fault == 2 {
            grid[row][col] = '.';
        }
        count
    }
    for fault in 1..=3 {
        let inputs = small_grids().map(|grid| (grid[0].len() / 2, grid));
        let exercise =
            Exercise::new("(col, grid)", inputs, |(c, grid)| room(&mut grid.clone(), 0, *c, 0));
        let verdict = exercise.check(move |(col, grid)| room(&mut grid.clone(), 0, *col, fault));
        for words in ["changed state", "starts at", "becomes"] {
            assert_lacks(verdict.clone(), words);
        }
    }
}

#[test]
fn a_search_that_overwrites_its_choice_is_not_told_to_undo_it() {
    #[watch]
    fn place(row: usize, cols: &mut Vec<usize>, found: &mut Vec<Vec<usize>>) {
        if row == cols.len() {
            return found.push(cols.clone());
        }
        for col in 0..cols.len() {
            // The mistake is in the distance between the rows.
            if (0..row).all(|r| cols[r] != col && cols[r].abs_diff(col) != row + r) {
                cols[row] = col;
                place(row + 1, cols, found);
            }
        }
    }
    let verdict = check::queens(|n| {
        let mut found = vec![];
        place(0, &mut vec![0; n], &mut found);
        found
    });
    assert_lacks(verdict.clone(), "changed state");
    assert_lacks(verdict, "undo");
}

#[test]
fn a_result_that_is_thrown_away_or_overwritten_is_named() {
    #[watch]
    fn ends_only(items: &[u64]) -> bool {
        if items.len() < 2 {
            return true;
        }
        if items[0] != items[items.len() - 1] {
            return false;
        }
        ends_only(&items[1..items.len() - 1]); // A comment isn't quoted.
        true
    }
    #[watch]
    fn last_only(items: &[u64]) -> u64 {
        let mut total = 0;
        for item in items {
            total = *item;
        }
        total
    }
    let lists =
        || (0..=4).flat_map(|length| vec![[1, 2]; length].into_iter().multi_cartesian_product());
    let palindromes =
        Exercise::new("items", lists(), |items: &Vec<u64>| items.iter().rev().eq(items));
    let line =
        "returns `false` to line 8 (`ends_only(&items[1..items.len() - 1]);`), and that line";
    assert_says(palindromes.check(|items| ends_only(items)), &[line]);
    let sums = Exercise::new("items", lists().skip(4), |items: &Vec<u64>| items.iter().sum());
    assert_says(sums.check(|items| last_only(items)), &["line 4 (`total = *item;`) replaces that"]);
}

#[test]
#[rustfmt::skip]
fn a_line_is_quoted_as_it_is_written() {
    #[watch]
    fn f(n: u64) -> u64 {
        if n < 2 { n } else { f(n - 1) }
    }
    #[watch]
    fn g(n: u64) -> u64 { let 将 = "{ // }".len() as u64; if n < 1 {
        return 将.min( // More follows.
            n); } g(n - 1) }
    let ones = || Exercise::new("n", 0..5, |_: &u64| 1);
    assert_says(ones().check(|&n| f(n)), &["line 2 (`if n < 2 { n } else { f(n - 1) }`)"]);
    assert_says(ones().check(|&n| g(n)), &["line 2 (`return 将.min( …`)"]);
}

#[test]
fn a_right_loop_or_base_case_is_not_blamed_for_the_values_that_it_is_given() {
    #[watch]
    fn is_new(seen: &[u64], item: u64) -> bool {
        for &other in seen.iter().rev() {
            if other == item {
                return false;
            }
        }
        true
    }
    /// The slice loses two items at its end.
    #[watch]
    fn is_palindrome(items: &[u64]) -> bool {
        if items.len() < 2 {
            return true;
        }
        items[0] == items[items.len() - 1] && is_palindrome(&items[1..items.len() - 2])
    }
    let lists = || (0..=6).flat_map(|n| vec![[1, 2]; n].into_iter().multi_cartesian_product());
    // Each item is tested after it has been added.
    let distinct = Exercise::new("items", lists(), |items| items.iter().unique().count());
    let count =
        |items: &Vec<u64>| (0..items.len()).filter(|&i| is_new(&items[..=i], items[i])).count();
    assert_lacks(distinct.check(count), "second turn");
    let palindromes = Exercise::new("items", lists(), |items| items.iter().rev().eq(items));
    assert_lacks(palindromes.check(|items| is_palindrome(items)), "No base case");
}

#[test]
fn a_wrong_choice_is_shown_where_it_goes_in() {
    #[watch]
    fn pick(item: usize, n: usize, k: usize, chosen: &mut Vec<usize>, found: &mut Vec<Vec<usize>>) {
        if chosen.len() == k {
            return found.push(chosen.clone());
        }
        for i in item..=n {
            chosen.push(i);
            pick(item + 1, n, k, chosen, found);
            chosen.pop();
        }
    }
    let verdict = check::exercise::combinations(|n, k| {
        let mut found = vec![];
        pick(1, n, k, &mut vec![], &mut found);
        found
    });
    assert!(opening(&verdict) > 10);
    assert_says(verdict, &["makes `chosen = [2, 2]` in the call `pick(item = 2,", "`i = 2`"]);
}

#[test]
fn a_quarter_that_is_never_visited_is_named() {
    fn fill(
        board: &mut [Vec<usize>],
        (top, left): Square,
        side: usize,
        missing: Square,
        tiles: &mut usize,
    ) {
        *tiles += 1;
        let (number, half) = (*tiles, side / 2);
        for (down, across) in iproduct!(0..2, 0..2).filter(|_| side > 1) {
            if ((missing.0 - top) / half, (missing.1 - left) / half) != (down, across) {
                let square = (top + half - 1 + down, left + half - 1 + across);
                board[square.0][square.1] = number;
                fill(board, (top + down * half, left + across * half), half, square, tiles);
            }
        }
    }
    let verdict = check::tiling(|side, hole| {
        let mut board = vec![vec![0; side]; side];
        fill(&mut board, (0, 0), side, hole, &mut 0);
        board
    });
    assert_names(verdict, "the quarter that holds the missing square is never visited");
}

#[test]
fn a_search_that_goes_on_after_its_second_solution_is_told_so() {
    #[watch]
    fn count(bits: u32) -> u64 {
        if bits == 0 {
            return 1;
        }
        std::hint::black_box(count(bits - 1)) + count(bits - 1)
    }
    let verdict = Exercise::new("bits", [1, 60], |_| 2).check(|&bits| count(bits).min(2));
    assert!(opening(&verdict) > 100);
    assert_says(verdict, &["The right answer is 2, and the search soon finds that many"]);
}
