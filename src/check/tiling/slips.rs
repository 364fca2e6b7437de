//! The post's method with one slip in it, for each slip that learners make.

use itertools::iproduct;

use super::Board;
use crate::Square;

#[derive(Clone, Copy, PartialEq)]
pub enum Slip {
    OneNumber,
    NumberByDepth,
    NumberFromZero,
    NumberReadLate,
    Midline,
    MidlineInTopLeft,
    OffsetOfCalls,
    OffsetOfCentre,
    OffsetOfMidline,
    HoleGivenToAll,
    MissingCovered,
    StopsAtTwo,
    NoRecursion,
}

const MIDLINE: &str = "a hole in the middle row or column is given to the wrong quarter. Row \
                       `side / 2` is the first of the lower half, so the upper half has the rows \
                       `< side / 2`.";
const OFFSET: &str = "a quarter's offset is lost, so its parts are treated as if they lay at the \
                      board's top left corner. Rows and columns inside a part count from its own \
                      corner.";

pub const SLIPS: [(Slip, &str); 13] = [
    (
        Slip::OneNumber,
        "every L has the same number. The count of Ls must go up each time one is laid.",
    ),
    (
        Slip::NumberByDepth,
        "the Ls are in the right places, but all those on one level of the recursion share a \
         number. Each call has to know how many Ls the calls before it have laid.",
    ),
    (
        Slip::NumberFromZero,
        "the first L, at the centre, is left as 0. That means bare, so the numbers must start at 1.",
    ),
    (
        Slip::NumberReadLate,
        "squares of a centre L get the numbers of Ls that were laid later. The recursive calls \
         move the count on, so keep this L's number in a variable of its own.",
    ),
    (Slip::Midline, MIDLINE),
    (Slip::MidlineInTopLeft, MIDLINE),
    (Slip::OffsetOfCalls, OFFSET),
    (Slip::OffsetOfCentre, OFFSET),
    (Slip::OffsetOfMidline, OFFSET),
    (
        Slip::HoleGivenToAll,
        "every quarter is tiled around the original hole. Three of them are missing a square of \
         the centre L instead, and each call needs its own.",
    ),
    (
        Slip::MissingCovered,
        "the missing square gets a number too. The centre L has a square in only three quarters.",
    ),
    (
        Slip::StopsAtTwo,
        "parts of side 2 are left bare. Each needs an L; only a part of side 1 needs nothing.",
    ),
    (Slip::NoRecursion, "only the centre L is laid. The four quarters must be filled too."),
];

impl Slip {
    pub fn tile(self, side: usize, hole: Square) -> Board {
        let mut work = Work { slip: self, board: vec![vec![0; side]; side], tiles: 0 };
        work.cover((0, 0), side, hole);
        work.board
    }
}

struct Work {
    slip: Slip,
    board: Board,
    tiles: usize,
}

impl Work {
    fn cover(&mut self, corner: Square, side: usize, hole: Square) {
        let slip = self.slip;
        let is_quarter = side < self.board.len();
        match slip {
            _ if side == 1 => return,
            Slip::StopsAtTwo if side == 2 => return,
            Slip::NoRecursion if is_quarter => return,
            _ => self.tiles += 1,
        }
        let (first, half) = (self.tiles, side / 2);
        // Where the part seems to start, to a step that may be the one that forgets.
        let origin = |forgetful: Slip| if slip == forgetful { (0, 0) } else { corner };
        let moved = |(row, col): Square, down, across| (row + down, col + across);
        for (down, across) in iproduct!(0..2, 0..2) {
            let middle = moved(origin(Slip::OffsetOfMidline), half, half);
            let centre = moved(origin(Slip::OffsetOfCentre), half - 1 + down, half - 1 + across);
            let has_hole = self.has_hole((down, across), middle, hole);
            let missing = if has_hole { hole } else { centre };
            if !has_hole || slip == Slip::MissingCovered {
                self.board[missing.0][missing.1] = self.number(first, side);
            }
            let quarter = moved(origin(Slip::OffsetOfCalls), down * half, across * half);
            self.cover(quarter, half, if slip == Slip::HoleGivenToAll { hole } else { missing });
        }
    }

    fn has_hole(&self, quarter: Square, middle: Square, hole: Square) -> bool {
        let is_lax = self.slip == Slip::Midline
            || (self.slip == Slip::MidlineInTopLeft && quarter == (0, 0));
        let half = |at: usize, middle: usize| usize::from(at >= middle + usize::from(is_lax));
        quarter == (half(hole.0, middle.0), half(hole.1, middle.1))
    }

    fn number(&self, first: usize, side: usize) -> usize {
        match self.slip {
            Slip::OneNumber => 1,
            Slip::NumberByDepth => side,
            Slip::NumberFromZero => first - 1,
            Slip::NumberReadLate => self.tiles,
            _ => first,
        }
    }
}
