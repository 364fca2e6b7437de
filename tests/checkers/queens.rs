use boardwork::prelude::*;

use crate::{assert_names, assert_no_guess, assert_passes, assert_says};

type Boards = Vec<Vec<usize>>;

/// Backtracking with any test of the queen at `(r, c)` against the square `(row, col)`.
fn search(n: usize, last_row: usize, attacks: fn(usize, usize, usize, usize) -> bool) -> Boards {
    fn go(
        n: usize,
        last: usize,
        attacks: fn(usize, usize, usize, usize) -> bool,
        q: &mut Vec<usize>,
    ) -> Boards {
        let (row, mut found) = (q.len(), vec![]);
        if row == last {
            return vec![q.clone()];
        }
        for col in 0..n {
            if !(0..row).any(|r| attacks(r, q[r], row, col)) {
                q.push(col);
                found.extend(go(n, last, attacks, q));
                q.pop();
            }
        }
        found
    }
    go(n, last_row, attacks, &mut vec![])
}

fn attacks(r: usize, c: usize, row: usize, col: usize) -> bool {
    c == col || c.abs_diff(col) == row - r
}

fn with_flags(n: usize, undo: bool) -> Boards {
    fn go(
        n: usize,
        undo: bool,
        row: usize,
        board: &mut [usize],
        taken: &mut [[bool; 20]; 3],
        found: &mut Boards,
    ) {
        if row == n {
            return found.push(board.to_vec());
        }
        for col in (0..n).rev() {
            let lines = [col, row + col, row + n - col];
            if (0..3).all(|k| !taken[k][lines[k]]) {
                board[row] = col;
                (0..3).for_each(|k| taken[k][lines[k]] = true);
                go(n, undo, row + 1, board, taken, found);
                (0..3).for_each(|k| taken[k][lines[k]] = !undo);
            }
        }
    }
    let mut found = vec![];
    go(n, undo, 0, &mut vec![0; n], &mut [[false; 20]; 3], &mut found);
    found
}

#[track_caller]
fn assert_mistake(wrong: fn(usize) -> Boards, counts: [usize; 3], mistake: &str) {
    assert_eq!([4, 5, 6].map(|n| wrong(n).len()), counts);
    assert_names(check::queens(wrong), mistake);
}

#[test]
fn three_unlike_right_answers_pass() {
    assert_passes(check::queens(|n| search(n, n, attacks)));
    assert_passes(check::queens(|n| with_flags(n, true)));
    assert_passes(check::queens(|n| {
        (0..n).permutations(n).filter(|q| queens::is_peaceful(q)).collect()
    }));
}

#[test]
fn one_diagonal_only() {
    assert_mistake(
        |n| search(n, n, |r, c, row, col| c == col || r + c == row + col),
        [7, 23, 83],
        "only one diagonal",
    );
    assert_mistake(
        |n| search(n, n, |r, c, row, col| c == col || r + col == row + c),
        [7, 23, 83],
        "only one diagonal",
    );
}

#[test]
fn diagonals_against_the_previous_row_only() {
    let wrong =
        |n| search(n, n, |r, c, row, col| c == col || (r + 1 == row && c.abs_diff(col) == 1));
    assert_mistake(wrong, [2, 14, 90], "diagonals are checked against the previous row only");
    assert_says(check::queens(wrong), &["n = 5", "attack each other"]);
}

#[test]
fn the_base_case_a_row_early() {
    assert_mistake(|n| search(n, n - 1, attacks), [4, 12, 40], "boards are saved a row early");
    let padded = |n| search(n, n - 1, attacks).into_iter().map(|q| [q, vec![0]].concat()).collect();
    assert_mistake(padded, [4, 12, 40], "boards are saved a row early");
}

#[test]
fn no_undo() {
    assert_mistake(|n| with_flags(n, false), [0, 1, 0], "only the first safe column");
}

#[test]
fn no_pop_as_in_lesson_06() {
    type IsSafe = fn(&[usize], usize, usize) -> bool;
    fn extend(n: usize, is_safe: IsSafe, queens: &mut Vec<usize>, found: &mut Boards) {
        let row = queens.len();
        if row == n {
            return found.push(queens.clone());
        }
        for col in 0..n {
            if is_safe(queens, row, col) {
                queens.push(col);
                extend(n, is_safe, queens, found);
            }
        }
    }
    let tests: [IsSafe; 2] = [
        |queens, row, col| (0..row).all(|r| !attacks(r, queens[r], row, col)),
        |queens, row, col| {
            queens.iter().enumerate().all(|(r, &c)| c != col && c.abs_diff(col) != r.abs_diff(row))
        },
    ];
    for is_safe in tests {
        let wrong = move |n| {
            let mut found = vec![];
            extend(n, is_safe, &mut vec![], &mut found);
            found
        };
        assert_names(check::queens(wrong), "there is no undo");
    }
}

#[test]
#[cfg_attr(not(debug_assertions), ignore = "needs overflow checks, as in the kernel")]
fn an_underflow_is_explained_without_a_guess_at_the_subtraction() {
    let wrong =
        |n| search(n, n, |r, c, row, col| c == col || r + c == row + col || r - c == row - col);
    let walks_off =
        |n| search(n, n, |r, c, row, col| c == col - (row - r) || attacks(r, c, row, col));
    for wrong in [wrong, walks_off] as [fn(usize) -> Boards; 2] {
        assert_says(check::queens(wrong), &["panicked", "can't go below 0"]);
        assert_no_guess(check::queens(wrong));
    }
}

#[test]
fn an_absolute_difference_as_the_diagonal() {
    let wrong = |n| {
        search(n, n, |r, c, row, col| {
            c == col || r + c == row + col || r.abs_diff(c) == row.abs_diff(col)
        })
    };
    assert_mistake(wrong, [0, 4, 0], "the diagonals on which row - col is d and -d");
}

#[test]
fn the_distance_counted_from_the_top_row() {
    let too_far = |n| search(n, n, |r, c, _, col| c == col || c.abs_diff(col) == r + 1);
    assert_no_guess(check::queens(too_far));
    let wrong = |n| search(n, n, |r, c, _, col| c == col || c.abs_diff(col) == r);
    assert_names(
        check::queens(wrong),
        "the gap in columns is compared with a distance from the top",
    );
}

#[test]
fn other_faults_are_not_taken_for_those() {
    assert_no_guess(check::queens(|_| vec![]));
    assert_says(check::queens(|n| vec![vec![usize::MAX; n]]), &["n = 4", "each below 4"]);
    assert_names(
        check::queens(|n| search(n, n, attacks).into_iter().take(1).collect()),
        "only the first solution",
    );
}

#[test]
fn any_corruption_is_rejected() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..40 {
        let (victim, pick, row, kind) =
            (rng.usize(4..=8), rng.usize(..1000), rng.usize(..4), rng.u8(..4));
        let verdict = check::queens(move |n| {
            let mut boards = search(n, n, attacks);
            let at = pick % boards.len().max(1);
            match kind {
                _ if n != victim => {}
                0 => drop(boards.remove(at)),
                1 => boards.push(boards[at].clone()),
                2 => boards[at][row] += 1,
                _ => boards[at].swap(row, (row + 1) % 4),
            }
            boards
        });
        assert_says(verdict, &[&format!("n = {victim}")]);
    }
}
