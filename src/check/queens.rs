//! The checker for the n queens problem.

use std::sync::Arc;

use itertools::Itertools;

use super::{Difference, Fault, Verdict, attempt, cases, difference, same_set, shown};
use crate::queens::{attacking_pairs, attacks, is_peaceful, search, solutions, squares};
use crate::{Draw, Square, draw};

type Boards = Vec<Vec<usize>>;
type Solve = dyn Fn(usize) -> Boards + Send + Sync;

/// Checks a function that lists each solution once, as the column of the queen in each row.
///
/// ```
/// use boardwork::{check, queens};
///
/// assert!(check::queens(|n| queens::solutions(n).unwrap()).passed());
/// ```
pub fn queens(f: impl Fn(usize) -> Vec<Vec<usize>> + Send + Sync + 'static) -> Verdict {
    check(Arc::new(f))
}

fn check(f: Arc<Solve>) -> Verdict {
    let learner = f.clone();
    cases("n", 1..=8, move |&n| judge(n, &learner(n))).diagnosed(move |facts| diagnose(&*f, facts))
}

fn judge(n: usize, given: &Boards) -> Result<(), Fault> {
    let wanted = solutions(n).unwrap_or_default();
    let (board, problem, title) = match difference(given, &wanted) {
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

fn diagnose(f: &Solve, facts: &str) -> Option<&'static str> {
    if facts.contains("subtract with overflow") {
        // With one queen, row - col is 0; a subtraction that fails even then is some other one.
        return attempt(|| f(1)).map(|_| {
            "row - col underflows, since a usize can't be negative. Add n first (row + n - col), \
             or use abs_diff."
        });
    }
    let evidence: Vec<(usize, Boards)> =
        (4..=6).map(|n| Some((n, attempt(|| f(n))?))).collect::<Option<_>>()?;
    let follows = |clash: &dyn Fn(Square, Square) -> bool| {
        evidence.iter().all(|(n, given)| same_set(given, &search(*n, *n, clash)))
    };
    let column = |a: Square, b: Square| a.1 == b.1;
    let rising = |a: Square, b: Square| a.0 + a.1 == b.0 + b.1;
    let falling = |a: Square, b: Square| a.0 + b.1 == b.0 + a.1;
    let next_row = |a: Square, b: Square| a.0 + 1 == b.0 && attacks(a, b);
    let stops_early = evidence.iter().all(|(n, given)| {
        let tops =
            given.iter().map(|board| board.iter().copied().take(n - 1).collect()).collect_vec();
        same_set(&tops, &search(*n, n - 1, &attacks))
    });
    // With no undo, only the first path is ever right, and that happens to solve n = 5.
    let one_at_most = evidence.iter().all(|(_, given)| given.len() <= 1);
    let solves =
        |(n, given): &(usize, Boards)| given.iter().any(|b| b.len() == *n && is_peaceful(b));
    let solved = evidence.iter().map(solves).collect_vec();

    if follows(&|a, b| column(a, b) || rising(a, b))
        || follows(&|a, b| column(a, b) || falling(a, b))
    {
        Some(
            "only one diagonal is checked. Queens also attack along the other: compare both row + \
             col and row - col.",
        )
    } else if follows(&|a, b| column(a, b) || next_row(a, b)) || follows(&next_row) {
        Some(
            "diagonals are checked against the previous row only. Compare the new queen with \
             every queen above it.",
        )
    } else if follows(&|a, b| {
        column(a, b) || rising(a, b) || a.0.abs_diff(a.1) == b.0.abs_diff(b.1)
    }) {
        Some(
            "abs(row - col) is used to name a diagonal. That merges the diagonals +d and -d, so \
             safe squares are refused. Use row + n - col.",
        )
    } else if follows(&column) {
        Some("the diagonals are never checked, so every permutation passes.")
    } else if follows(&|a, b| rising(a, b) || falling(a, b)) {
        Some("the columns are never checked.")
    } else if stops_early {
        Some("the base case comes a row early. A board is full when row == n, not n - 1.")
    } else if one_at_most && solved == [false, true, false] {
        Some(
            "there is no undo. Queens stay on the board after their call returns, so only the \
             first path is ever tried. Take each one back.",
        )
    } else if one_at_most && solved == [true; 3] {
        Some("the search stops at its first solution. Save it and carry on.")
    } else {
        None
    }
}
