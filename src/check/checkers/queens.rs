//! The checker for the n queens problem.

use itertools::Itertools;

use crate::check::engine::judge::Program;
use crate::check::engine::lists::{Difference, difference};
use crate::check::{Exercise, Fault, Verdict};
use crate::queens::{attacking_pairs, attacks, search, solutions, squares};
use crate::value::shown;
use crate::{Draw, Square, draw};

type Boards = Vec<Vec<usize>>;

/// Checks a function that lists each solution once, as the column of the queen in each row.
///
/// ```
/// use boardwork::prelude::*;
///
/// let all = |n| (0..n).permutations(n).filter(|board| queens::is_peaceful(board)).collect();
/// assert!(check::queens(all).passed());
/// ```
pub fn queens(f: impl Fn(usize) -> Vec<Vec<usize>> + Send + Sync + 'static) -> Verdict {
    checked(Box::new(move |&n| f(n)))
}

/// Not being generic, this isn't compiled again with each answer.
fn checked(answer: Program<usize, Boards>) -> Verdict {
    exercise().check(answer)
}

fn compare(&n: &usize, given: &Boards, wanted: &Boards) -> Result<(), Fault> {
    let (board, problem, title) = match difference(given, wanted) {
        None => return Ok(()),
        Some(Difference::Missing(board)) => (board, "is missing".into(), "A solution you missed"),
        Some(Difference::Repeated(board)) => {
            (board, "is listed more than once".into(), "Listed again")
        }
        Some(Difference::Extra(board)) if board.len() != n || board.iter().any(|&col| col >= n) => {
            let rule =
                format!("A board needs one column for each of its rows: here {n}, each below {n}");
            return Err(Fault::new(format!("You listed {}. {rule}.", shown(board))));
        }
        Some(Difference::Extra(board)) => {
            let (a, b) = attacking_pairs(&squares(board))[0];
            (
                board,
                format!("has queens at {a:?} and {b:?} that attack each other"),
                "Not a solution",
            )
        }
    };
    let facts = format!(
        "{board:?} {problem}. You listed {}; the right number is {}.",
        given.len(),
        wanted.len()
    );
    Err(Fault::new(facts).drawn(&draw::queens(n, board).titled(title)))
}

pub fn column(a: Square, b: Square) -> bool {
    a.1 == b.1
}

pub fn rising(a: Square, b: Square) -> bool {
    a.0 + a.1 == b.0 + b.1
}

pub fn falling(a: Square, b: Square) -> bool {
    a.0 + b.1 == b.0 + a.1
}

/// What `falling` becomes when an underflow is "cured" with an absolute value.
pub fn merged(a: Square, b: Square) -> bool {
    a.0.abs_diff(a.1) == b.0.abs_diff(b.1)
}

pub const ONE_DIAGONAL: &str =
    "only one diagonal is checked. A queen also attacks along the other.";
pub const MERGED: &str = "the diagonals on which `row - col` is `d` and `-d` are taken for one, so \
                          safe squares count as attacked. They have the same absolute value, but \
                          are different lines.";
const PREVIOUS_ROW: &str = "diagonals are checked against the previous row only. Compare the new \
                            queen with every queen above it.";
const FROM_THE_TOP: &str = "the gap in columns is compared with a distance from the top of the \
                            board. On a diagonal it equals the gap between the two queens' rows.";

/// Wrong tests of whether the earlier queen `a` attacks the new queen `b`.
type Clash = fn(Square, Square) -> bool;

const CLASHES: [(Clash, &str); 11] = [
    (|a, b| column(a, b) || rising(a, b), ONE_DIAGONAL),
    (|a, b| column(a, b) || falling(a, b), ONE_DIAGONAL),
    (|a, b| column(a, b) || (a.0 + 1 == b.0 && attacks(a, b)), PREVIOUS_ROW),
    (
        |a, b| a.0 + 1 == b.0 && attacks(a, b),
        "only the previous row is checked. Compare the new queen with every queen above it.",
    ),
    (|a, b| a.0 + 1 < b.0 && attacks(a, b), "the queen in the previous row is never checked."),
    (|a, b| a.0 > 0 && attacks(a, b), "the queen in row 0 is never checked."),
    (|a, b| column(a, b) || rising(a, b) || merged(a, b), MERGED),
    (|a, b| column(a, b) || a.1.abs_diff(b.1) == a.0, FROM_THE_TOP),
    (|a, b| column(a, b) || a.1.abs_diff(b.1) == b.0, FROM_THE_TOP),
    (column, "a shared diagonal never rules a square out, so every permutation passes."),
    (|a, b| rising(a, b) || falling(a, b), "a shared column never rules a square out."),
];

/// Builds the exercise, with its inputs and its table of mistakes.
pub fn exercise() -> Exercise<usize, Boards> {
    const ROW_EARLY: &str = "boards are saved a row early. A board is full when all `n` rows have \
                             a queen.";
    const NO_UNDO: &str = "there is no undo. Queens stay on the board after their call returns, so \
                           later ones land in the wrong rows. Take each one back.";
    const ONE_PATH: &str = "only the first safe column of each row is ever followed. After \
                            exploring it, take its queen back completely, and go on to the next.";
    let all = |n| solutions(n).unwrap_or_default();
    let exercise = Exercise::listing("n", (4..=8).chain([1]), move |&n| all(n))
        .compared(compare)
        .edge_cases([2, 3])
        .harder([9])
        .mistake(|&n| search(n, n - 1, &attacks), ROW_EARLY)
        .mistake(
            |&n| search(n, n - 1, &attacks).into_iter().update(|board| board.push(0)).collect(),
            ROW_EARLY,
        )
        .without_undo(|&n| without_undo(n, false, &mut vec![]), NO_UNDO)
        .without_undo(|&n| without_undo(n, true, &mut vec![]), NO_UNDO)
        .mistake(|&n| first_path(n, &(0..n).collect_vec()), ONE_PATH)
        .mistake(|&n| first_path(n, &(0..n).rev().collect_vec()), ONE_PATH)
        .mistake(
            move |&n| all(n).into_iter().take(1).collect(),
            "only the first solution is listed. Save it, and carry on.",
        )
        .mistake(
            move |&n| {
                all(n)
                    .into_iter()
                    .update(|board| board.iter_mut().for_each(|col| *col += 1))
                    .collect()
            },
            "the columns are numbered from 1. They must run from 0 to `n - 1`.",
        );
    CLASHES.into_iter().fold(exercise, |exercise, (clash, advice)| {
        exercise.mistake(move |&n| search(n, n, &clash), advice)
    })
}

fn is_safe(queens: &[usize], square: Square) -> bool {
    squares(queens)
        .into_iter()
        .all(|queen| queen.1 != square.1 && !rising(queen, square) && !falling(queen, square))
}

/// The safety check may see the queens that were left behind, or only those of the rows above.
fn without_undo(n: usize, sees_all: bool, queens: &mut Vec<usize>) -> Boards {
    let (row, mut found) = (queens.len(), Vec::new());
    if row == n {
        return vec![queens.clone()];
    }
    for col in 0..n {
        if is_safe(if sees_all { queens } else { &queens[..row] }, (row, col)) {
            queens.push(col);
            found.extend(without_undo(n, sees_all, queens));
        }
    }
    found
}

fn first_path(n: usize, columns: &[usize]) -> Boards {
    let mut queens = Vec::new();
    for row in 0..n {
        match columns.iter().find(|&&col| is_safe(&queens, (row, col))) {
            Some(&col) => queens.push(col),
            None => return vec![],
        }
    }
    vec![queens]
}
