//! The checker for tromino tilings.

use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::{Fault, Verdict, attempt, cases};
use crate::tromino::{Flaw, flaw, is_l, pieces, tile};
use crate::{Draw, Square, draw};

type Board = Vec<Vec<usize>>;
type Tile = dyn Fn(usize, Square) -> Board + Send + Sync;

/// Checks a function that tiles a board of side 2^k around a hole at `(row, column)`.
///
/// It must return 0 at the hole, and a number of its own for each L.
///
/// ```
/// use boardwork::{check, tromino};
///
/// assert!(check::tiling(|side, hole| tromino::tile(side, hole).unwrap()).passed());
/// ```
pub fn tiling(f: impl Fn(usize, Square) -> Vec<Vec<usize>> + Send + Sync + 'static) -> Verdict {
    check(Arc::new(f))
}

fn holes(side: usize) -> impl Iterator<Item = Square> {
    iproduct!(0..side, 0..side)
}

fn check(f: Arc<Tile>) -> Verdict {
    let learner = f.clone();
    let inputs =
        [1, 2, 4, 8, 16].into_iter().flat_map(|side| holes(side).map(move |hole| (side, hole)));
    cases("(side, hole)", inputs, move |&(side, hole)| judge(side, hole, &learner(side, hole)))
        .diagnosed(move |_| diagnose(&*f))
}

fn has_side(board: &Board, side: usize) -> bool {
    board.len() == side && board.iter().all(|row| row.len() == side)
}

fn judge(side: usize, hole: Square, board: &Board) -> Result<(), Fault> {
    if !has_side(board, side) {
        let lengths = super::shown(&board.iter().map(Vec::len).collect_vec());
        return Err(Fault::new(format!(
            "The board must be {side}×{side}, but your rows have lengths {lengths}."
        )));
    }
    let Some(flaw) = flaw(board, hole) else {
        return Ok(());
    };
    let squares = match &flaw {
        Flaw::Bare(squares) | Flaw::NotAnL(_, squares) => squares.clone(),
        _ => vec![hole],
    };
    let figure = draw::tiling(board).hole(hole).crossing(&squares).titled("Your board");
    Err(Fault::new(flaw.to_string()).drawn(&figure))
}

fn diagnose(f: &Tile) -> Option<&'static str> {
    let boards = |side: usize| -> Vec<(Square, Board)> {
        let answer = |hole| attempt(|| f(side, hole)).filter(|board| has_side(board, side));
        holes(side).filter_map(|hole| Some((hole, answer(hole)?))).collect()
    };
    let (twos, fours) = (boards(2), boards(4));
    let wrong = |boards: &[(Square, Board)]| {
        boards.iter().filter(|(h, b)| flaw(b, *h).is_some()).cloned().collect_vec()
    };
    if attempt(|| f(1, (0, 0))).is_none() {
        return Some(
            "the base case is missing or wrong. A board of side 1 is all hole: return at once.",
        );
    }
    if twos.len() < 4 {
        return None;
    }
    if fours.len() == 16
        && fours.iter().flat_map(|(_, board)| board).flatten().all(|&number| number == 0)
    {
        return Some(
            "no square ever gets a number. 0 means bare, so the first L must be number 1.",
        );
    }
    if !wrong(&twos).is_empty() {
        if fours.len() == 16
            && wrong(&fours).len() == 15
            && fours.iter().map(|(_, board)| board).all_equal()
        {
            return Some("the hole is ignored. You return the same board wherever it is.");
        }
        // With <=, a hole on the midline is also claimed by the quarter above it or to its left.
        let claimed_early = |((row, col), board): &(Square, Board)| {
            iproduct!(0..=*row, 0..=*col).any(|(r, c)| (r, c) != (*row, *col) && board[r][c] == 0)
        };
        return wrong(&twos).iter().all(claimed_early).then_some(
            "<= at the midline. The middle row and column belong to the lower and right quarters, \
             so the top left quarter has the hole only if both are < the middle.",
        );
    }
    let wrong_fours = wrong(&fours);
    if fours.len() < 16 || wrong_fours.is_empty() {
        return None;
    }
    if fours.iter().all(|(hole, board)| covers_all_but(board, *hole)) {
        return numbering_mistake(&wrong_fours);
    }
    if fours.iter().all(|(hole, board)| bare_as_if_told_the_hole(board, *hole)) {
        return Some(
            "every quarter is given the original hole. Three of them are missing a square of the \
             centre L instead, and each call needs its own.",
        );
    }
    let top_left_is_covered = |(hole, board): &(Square, Board)| {
        holes(2).all(|(row, col)| (row, col) == *hole || board[row][col] != 0)
    };
    let is_overwritten = |(hole, board): &(Square, Board)| {
        let is_mixed =
            |numbers: &Vec<usize>| numbers.iter().filter(|&&number| number != 0).count() > 1;
        board[hole.0][hole.1] != 0 || numbers_on_each_l(board, *hole).iter().any(is_mixed)
    };
    let one_corner_works = fours.iter().filter(|case| top_left_is_covered(case)).count() >= 12;
    (one_corner_works && fours.iter().any(is_overwritten)).then_some(
        "a quarter's offset is forgotten. The top left quarter works, because its offset is 0. \
         Add each quarter's top and left to every row and column that you compute inside it.",
    )
}

/// A quarter that is told of a hole outside it leaves its square nearest to that hole uncovered.
fn bare_as_if_told_the_hole(board: &Board, hole: Square) -> bool {
    let nearest = iproduct!([0, 2], [0, 2])
        .map(|(top, left)| (hole.0.clamp(top, top + 1), hole.1.clamp(left, left + 1)));
    let is_central = |&(row, col): &Square| (1..3).contains(&row) && (1..3).contains(&col);
    let bare = nearest.filter(|square| *square == hole || !is_central(square)).sorted();
    pieces(board).remove(&0).is_some_and(|zeros| bare.eq(zeros))
}

fn covers_all_but(board: &Board, hole: Square) -> bool {
    pieces(board).get(&0).is_some_and(|bare| *bare == [hole])
}

/// A 4×4 board has only one tiling for each hole, so we know where each L must be. This lists the
/// different numbers found on the centre L, and then on each of the others.
fn numbers_on_each_l(board: &Board, hole: Square) -> Vec<Vec<usize>> {
    let ls = pieces(&tile(4, hole).unwrap_or_default()).into_values().filter(|piece| is_l(piece));
    ls.map(|l| l.iter().map(|&(row, col)| board[row][col]).unique().collect()).collect()
}

fn numbering_mistake(wrong: &[(Square, Board)]) -> Option<&'static str> {
    let numbers = wrong.iter().map(|(hole, board)| numbers_on_each_l(board, *hole)).collect_vec();
    if !numbers.iter().all(|ls| ls[1..].iter().all(|l| l.len() == 1)) {
        return None;
    }
    if numbers.iter().all(|ls| ls[1..].iter().all_unique()) {
        return Some(
            "the shared counter is read after recursing. The calls have moved it on by then, so the \
             centre L gets other tiles' numbers. Copy it into a local variable before the calls.",
        );
    }
    numbers.iter().all(|ls| ls[0].len() == 1).then_some(
        "the Ls are in the right places, but share numbers. A counter that is passed by value is \
         copied for each call; pass it as &mut.",
    )
}
