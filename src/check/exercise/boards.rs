//! Squares and whole boards, in lessons 03, 05 and 09.

use itertools::{Itertools, iproduct};

use super::Exercise;
use crate::check::Verdict;
use crate::{Draw, Square, draw, queens, tromino};

/// Lesson 03: the three squares of the L at the centre of a board, in any order.
pub fn centre_tile(f: fn(usize, Square) -> Vec<Square>) -> Verdict {
    /// The centre squares, apart from the one in the quarter that `far_half` puts the hole in.
    fn centre(side: usize, hole: Square, far_half: fn(&usize, &usize) -> bool) -> Vec<Square> {
        let middle = side / 2;
        let near = |position: usize| middle - 1 + usize::from(far_half(&position, &middle));
        let block = iproduct!(middle - 1..=middle, middle - 1..=middle);
        block.filter(|&square| square != (near(hole.0), near(hole.1))).collect()
    }
    let inputs = [2, 4, 8]
        .into_iter()
        .flat_map(|side| iproduct!(0..side, 0..side).map(move |hole| (side, hole)));
    Exercise::new("(side, hole)", inputs, |&(side, hole)| centre(side, hole, usize::ge))
        .mistake(
            |&(side, hole)| centre(side, hole, usize::gt),
            "<= at the midline. Row side / 2 is the first of the lower half, not the last of the \
             upper.",
        )
        .picture(|&(side, hole)| {
            let mut board = vec![vec![0; side]; side];
            centre(side, hole, usize::ge).into_iter().for_each(|(row, col)| board[row][col] = 1);
            draw::tiling(&board).hole(hole).titled("Where the L belongs")
        })
        .check(move |&(side, hole)| f(side, hole).into_iter().sorted().collect())
}

/// Lesson 03: whether the post's program can tile this `(side, row, column)` in its 100×100 array.
pub fn tiling_input(f: fn(i32, i32, i32) -> bool) -> Verdict {
    fn tiles(&(side, row, col): &(i32, i32, i32)) -> bool {
        let [Ok(side), Ok(row), Ok(col)] = [side, row, col].map(usize::try_from) else {
            return false;
        };
        tromino::tile(side, (row, col)).is_ok()
    }
    let sides = (2..=20).chain([1, 0, -1, -4, 32, 48, 64, 96, 100, 128, 256]);
    let inputs = sides.flat_map(|side| {
        let edges = [0, side - 1, side, -1];
        iproduct!(edges, edges).map(move |(row, col)| (side, row, col))
    });
    Exercise::new("(side, row, col)", inputs.unique(), |input| {
        input.0 <= 100 && tiles(input)
    })
    .mistake(
        tiles,
        "the array's size is forgotten. 128 is a power of two, but the array has only 100 rows.",
    )
    .mistake(
        |&(side, row, col)| side <= 100 && row.max(col) < side && tiles(&(side, 0, 0)),
        "a negative row or column gets through.",
    )
    .check(move |&(side, row, col)| f(side, row, col))
}

/// Lesson 05: whether queens on two different squares attack each other.
pub fn attacks(f: fn(Square, Square) -> bool) -> Verdict {
    const ONE_DIAGONAL: &str = "only one diagonal is checked. A queen has two.";
    let squares = || iproduct!(0..8, 0..8);
    let pairs = iproduct!(squares(), squares()).filter(|(a, b)| a != b);
    let inputs = pairs.sorted_by_key(|(a, b): &(Square, Square)| a.0.max(a.1).max(b.0).max(b.1));
    Exercise::new("(a, b)", inputs, |&(a, b)| queens::attacks(a, b))
        .mistake(
            |(a, b)| a.0 == b.0 || a.1 == b.1,
            "those are a rook's moves. A queen also has diagonals.",
        )
        .mistake(|(a, b)| a.0 == b.0 || a.1 == b.1 || a.0 + a.1 == b.0 + b.1, ONE_DIAGONAL)
        .mistake(|(a, b)| a.0 == b.0 || a.1 == b.1 || a.0 + b.1 == b.0 + a.1, ONE_DIAGONAL)
        .mistake(
            |&(a, b)| a.0 != b.0 && queens::attacks(a, b),
            "queens in one row attack each other too.",
        )
        .picture(|&(a, b)| {
            draw::queens_at(a.0.max(a.1).max(b.0).max(b.1).max(3) + 1, &[a, b]).figure()
        })
        .check(move |&(a, b)| f(a, b))
}

/// Lesson 05: how many pairs of queens share a column or a diagonal.
pub fn attacking_pairs(f: fn(&[usize]) -> usize) -> Verdict {
    fn pairs(board: &[usize]) -> Vec<(Square, Square)> {
        queens::attacking_pairs(&queens::squares(board))
    }
    let small = (1..=4).flat_map(|n| vec![0..n; n].into_iter().multi_cartesian_product());
    let inputs =
        small.chain([vec![4, 7, 2, 6, 1, 5, 3, 0], (0..8).collect(), vec![0, 4, 7, 5, 2, 6, 1, 3]]);
    Exercise::new("queens", inputs, |board| pairs(board).len())
        .mistake(|board| 2 * pairs(board).len(), "each pair is counted twice, once from each end.")
        .mistake(
            |board| pairs(board).iter().filter(|(a, b)| a.1 != b.1).count(),
            "columns aren't checked. These boards needn't be permutations.",
        )
        .picture(|board| draw::queens(board.len(), board).figure())
        .check(move |board| f(board))
}

/// Lesson 09: the positions of the 1 bits of a mask, from the lowest.
pub fn columns_in(f: fn(u32) -> Vec<usize>) -> Verdict {
    fn ones(mask: &u32) -> Vec<usize> {
        (0..32).filter(|col| mask >> col & 1 == 1).collect()
    }
    Exercise::new("mask", (0..300).chain([0xa5a5, 1 << 20, 1 << 31, u32::MAX]), ones)
        .mistake(
            |mask| ones(mask).into_iter().map(|col| 1 << col).collect(),
            "you list the bits' values (1, 2, 4), not their positions (0, 1, 2).",
        )
        .mistake(
            |mask| ones(mask).into_iter().rev().collect(),
            "the order is reversed. Start from the lowest bit.",
        )
        .check(move |&mask| f(mask))
}

/// Lesson 09: a full board turned a quarter clockwise.
pub fn turned(f: fn(&[usize]) -> Vec<usize>) -> Verdict {
    fn image(board: &[usize], which: usize) -> Vec<usize> {
        queens::symmetries(board).map(|mut images| images.swap_remove(which)).unwrap_or_default()
    }
    Exercise::new("queens", (1..=5).flat_map(|n| (0..n).permutations(n)), |board| image(board, 1))
        .mistake(|board| image(board, 3), "the board turns anticlockwise.")
        .mistake(
            |board| image(board, 7),
            "swapping rows with columns is a reflection. A turn also reverses one of them.",
        )
        .picture(|board| {
            let draw = |board: &[usize]| draw::queens(board.len(), board);
            draw(board).titled("Before").beside(&draw(&image(board, 1)).titled("After"))
        })
        .check(move |board| f(board))
}
