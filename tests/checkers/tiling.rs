use boardwork::prelude::*;

use crate::{assert_names, assert_no_guess, assert_passes, assert_says};

type Board = Vec<Vec<usize>>;

#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    None,
    CounterReadLate,
    CounterCopied,
    CounterStuck,
    CounterFromZero,
    OffsetOfCall,
    OffsetOfCentre,
    OffsetOfMidline,
    MidlineEverywhere,
    MidlineInTopLeft,
    QuarterSkipped,
    HolePassedToAll,
}

/// The post's method, with one mistake in it.
fn cover(
    mistake: Mistake,
    board: &mut Board,
    (top, left): Square,
    side: usize,
    hole: Square,
    tiles: &mut usize,
) {
    if side == 1 {
        return;
    }
    *tiles += usize::from(mistake != Mistake::CounterStuck);
    let number = match mistake {
        Mistake::CounterStuck => *tiles + 1,
        Mistake::CounterFromZero => *tiles - 1,
        _ => *tiles,
    };
    let half = side / 2;
    let middle =
        if mistake == Mistake::OffsetOfMidline { (half, half) } else { (top + half, left + half) };
    for (down, across) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        let has_hole = match mistake {
            Mistake::MidlineEverywhere => {
                (hole.0 <= middle.0, hole.1 <= middle.1) == (down == 0, across == 0)
            }
            Mistake::MidlineInTopLeft if down + across == 0 => {
                hole.0 <= middle.0 && hole.1 <= middle.1
            }
            _ => (hole.0 < middle.0, hole.1 < middle.1) == (down == 0, across == 0),
        };
        let mut corner = (top + down * half, left + across * half);
        let mut centre = (top + half - 1 + down, left + half - 1 + across);
        match mistake {
            Mistake::OffsetOfCall => corner = (down * half, across * half),
            Mistake::OffsetOfCentre => centre = (half - 1 + down, half - 1 + across),
            _ => {}
        }
        if !has_hole {
            board[centre.0][centre.1] =
                if mistake == Mistake::CounterReadLate { *tiles } else { number };
        }
        let missing = if has_hole || mistake == Mistake::HolePassedToAll { hole } else { centre };
        match mistake {
            Mistake::QuarterSkipped if (down, across) == (1, 1) => {}
            Mistake::CounterCopied => {
                cover(mistake, board, corner, half, missing, &mut number.clone())
            }
            _ => cover(mistake, board, corner, half, missing, tiles),
        }
    }
}

fn with(mistake: Mistake) -> impl Fn(usize, Square) -> Board + Copy {
    move |side, hole| {
        let mut board = vec![vec![0; side]; side];
        cover(mistake, &mut board, (0, 0), side, hole, &mut 0);
        board
    }
}

/// Grows outward from the hole, a level at a time, with no recursion.
fn by_levels(side: usize, hole: Square) -> Board {
    let mut board = vec![vec![0; side]; side];
    let mut number = 1000;
    for size in (1..=side.ilog2()).rev().map(|k| 1 << k) {
        for (top, left) in iproduct!((0..side).step_by(size), (0..side).step_by(size)) {
            number += 7;
            for (down, across) in iproduct!(0..2, 0..2) {
                let half = size / 2;
                let (row, col) = (top + down * half, left + across * half);
                if iproduct!(row..row + half, col..col + half)
                    .all(|(r, c)| board[r][c] == 0 && (r, c) != hole)
                {
                    board[top + half - 1 + down][left + half - 1 + across] = number;
                }
            }
        }
    }
    board
}

#[test]
fn three_unlike_right_answers_pass() {
    assert_passes(check::tiling(with(Mistake::None)));
    assert_passes(check::tiling(by_levels));
    assert_passes(check::tiling(|side, (row, col)| {
        let transposed = by_levels(side, (col, row));
        (0..side).map(|r| (0..side).map(|c| transposed[c][r].wrapping_neg()).collect()).collect()
    }));
}

#[test]
fn the_counter_read_after_recursing() {
    let parts = ["(4, (0, 0))", "Likely mistake: squares of a centre L get the numbers"];
    assert_says(check::tiling(with(Mistake::CounterReadLate)), &parts);
    assert_names(check::tiling(with(Mistake::CounterCopied)), "the Ls are in the right places");
    assert_names(check::tiling(with(Mistake::CounterStuck)), "every L has the same number");
    assert_names(
        check::tiling(with(Mistake::CounterFromZero)),
        "the first L, at the centre, is left as 0",
    );
}

#[test]
fn a_quarters_offset_forgotten() {
    for mistake in [Mistake::OffsetOfCall, Mistake::OffsetOfCentre, Mistake::OffsetOfMidline] {
        assert_says(check::tiling(with(mistake)), &["Likely mistake: a quarter's offset"]);
    }
}

#[test]
fn at_most_at_the_midline() {
    for mistake in [Mistake::MidlineEverywhere, Mistake::MidlineInTopLeft] {
        let works = |&hole: &Square| tromino::flaw(&with(mistake)(2, hole), hole).is_none();
        assert_eq!(iproduct!(0..2, 0..2).filter(works).count(), 1);
        assert_says(
            check::tiling(with(mistake)),
            &["(2, (0, 1))", "Likely mistake: a hole in the middle row"],
        );
    }
}

#[test]
fn other_faults_are_not_taken_for_those() {
    assert_names(check::tiling(|side, _| by_levels(side, (0, 0))), "the hole is ignored");
    assert_names(
        check::tiling(with(Mistake::HolePassedToAll)),
        "every quarter is tiled around the original hole",
    );
    assert_no_guess(check::tiling(|side, _| vec![vec![0; side]; side]));
    assert_no_guess(check::tiling(|side, hole| by_levels(side / 2 * 2, hole)));
    assert_no_guess(check::tiling(with(Mistake::QuarterSkipped)));
    assert_no_guess(check::tiling(|side, hole| {
        let mut board = by_levels(side, hole);
        if side == 4 {
            board[3][3] = 0;
        }
        board
    }));
    assert_names(
        check::tiling(|side, (row, col)| by_levels(side, (col, row))),
        "the hole's row and column are exchanged",
    );
    assert_says(check::tiling(|_, _| vec![vec![], vec![1]]), &["must be 2×2", "[0, 1]"]);
}

#[test]
fn exchanged_quarters_are_not_taken_for_a_lost_offset() {
    fn lay(board: &mut Board, (top, left): Square, side: usize, tiles: &mut usize) {
        let (half, quarters) = (side / 2, [(0, 0), (0, 1), (1, 0), (1, 1)]);
        if side == 1 {
            return;
        }
        let is_bare = |&(down, across): &Square| {
            let (down, across) = if side > 2 { (across, down) } else { (down, across) };
            let (top, left) = (top + down * half, left + across * half);
            iproduct!(top..top + half, left..left + half).all(|(row, col)| board[row][col] == 0)
        };
        *tiles += 1;
        for (down, across) in quarters.into_iter().filter(is_bare).collect_vec() {
            board[top + half - 1 + down][left + half - 1 + across] = *tiles;
        }
        for (down, across) in quarters {
            lay(board, (top + down * half, left + across * half), half, tiles);
        }
    }
    assert_no_guess(check::tiling(|side, (row, col)| {
        let mut board = vec![vec![0; side]; side];
        board[row][col] = usize::MAX;
        lay(&mut board, (0, 0), side, &mut 0);
        board[row][col] = 0;
        board
    }));
}

#[test]
fn a_failure_draws_the_board() {
    assert!(
        check::tiling(with(Mistake::QuarterSkipped))
            .figure()
            .html()
            .contains("<img alt=\"Your board.")
    );
}

#[test]
fn any_corruption_is_rejected() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..40 {
        let side = 2 << rng.usize(..3);
        let [victim, (row, col)] = [(); 2].map(|()| (rng.usize(..side), rng.usize(..side)));
        let change = rng.usize(1..30);
        let verdict = check::tiling(move |n, hole| {
            let mut board = by_levels(n, hole);
            if (n, hole) == (side, victim) {
                board[row][col] = (board[row][col] + change) % 30;
            }
            board
        });
        assert_says(verdict, &[&format!("({side}, {victim:?})")]);
    }
}
