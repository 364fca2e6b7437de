//! Where the pieces of a picture stand, so that a quiz can ask where the next one goes.

use super::picture::{BOARD_CORNER, Point};

#[derive(Clone, Copy, PartialEq)]
pub enum Piece {
    Queen,
    Tile,
    Digit,
    Disc,
}

/// Equal places in rows: the squares of a board, or one row of pegs.
pub struct Board {
    pub piece: Piece,
    /// How many are on each place, in reading order.
    pub pieces: Vec<usize>,
    /// The place that is being considered.
    pub trial: Option<usize>,
    pub cols: usize,
    /// Of the first place, in the picture.
    pub corner: Point,
    pub size: Point,
}

impl Board {
    /// A board that is drawn with its coordinates.
    pub fn of_squares(
        piece: Piece,
        cols: usize,
        size: f64,
        filled: impl Iterator<Item = bool>,
    ) -> Self {
        let pieces = filled.map(usize::from).collect();
        Self { piece, pieces, trial: None, cols, corner: BOARD_CORNER, size: (size, size) }
    }

    pub fn name(&self, place: usize) -> String {
        match self.piece {
            Piece::Disc => format!("peg {place}"),
            _ => format!("({}, {})", place / self.cols, place % self.cols),
        }
    }

    pub fn has_room(&self, place: usize) -> bool {
        self.piece == Piece::Disc || self.pieces[place] == 0
    }

    /// The place's left, top, width and height in the picture.
    pub fn area(&self, place: usize) -> [f64; 4] {
        let ((left, top), (width, height)) = (self.corner, self.size);
        let (row, col) = ((place / self.cols) as f64, (place % self.cols) as f64);
        [left + col * width, top + row * height, width, height]
    }

    pub fn is_like(&self, other: &Self) -> bool {
        (self.piece, self.cols, self.pieces.len()) == (other.piece, other.cols, other.pieces.len())
    }
}
