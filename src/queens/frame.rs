//! Splitting the search by the queens on the edge of the board.
//!
//! Every solution has one queen in each of the top row, bottom row, left column and right column.
//! Call them its *frame*. Turning or mirroring a frame turns or mirrors all of its solutions, so
//! the eight images of a frame have equally many. We complete one image, and multiply.

use itertools::{Itertools, iproduct};

use super::symmetry::images;
use super::{attacking_pairs, attacks};
use crate::Square;

/// The queens on the four edges. A queen in a corner serves two edges.
pub struct Frame {
    queens: Vec<Square>,
    /// How many different frames are images of this one.
    pub copies: u64,
}

/// A row that the frame leaves empty.
pub struct Row {
    /// One bit for each column that no queen of the frame attacks.
    pub allowed: u32,
    /// How far it lies below the empty row before it.
    pub gap: u32,
}

/// One frame from each family of images, for a side of at least 1.
pub fn frames(n: usize) -> Vec<Frame> {
    let last = n - 1;
    // The first image in dictionary order has its top queen nearest to a corner.
    let candidates = (0..n.div_ceil(2)).flat_map(|top| {
        iproduct!(top..n - top, top..n - top, top..n - top)
            .map(move |(bottom, left, right)| [(0, top), (last, bottom), (left, 0), (right, last)])
    });
    candidates
        .map(|edges| edges.into_iter().sorted().dedup().collect_vec())
        .filter(|queens| attacking_pairs(queens).is_empty())
        .filter_map(|queens| {
            let family = images(n, &queens).into_iter().sorted().dedup().collect_vec();
            (family[0] == queens).then_some(Frame { queens, copies: family.len() as u64 })
        })
        .collect()
}

impl Frame {
    /// The rows that are left to fill, from the top.
    pub fn empty_rows(&self, n: usize) -> Vec<Row> {
        let is_empty = |&row: &usize| self.queens.iter().all(|queen| queen.0 != row);
        let is_safe = |square: Square| !self.queens.iter().any(|&queen| attacks(queen, square));
        let mut previous = 0;
        let described = |row: usize| Row {
            allowed: (0..n).filter(|&col| is_safe((row, col))).map(|col| 1 << col).sum(),
            gap: (row - std::mem::replace(&mut previous, row)) as u32,
        };
        (0..n).filter(is_empty).map(described).collect()
    }
}
