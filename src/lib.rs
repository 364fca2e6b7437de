//! The helper crate of Boardwork, a Jupyter course on enumeration, recursion and backtracking.
//!
//! The algorithms of the course live in its notebook cells. This crate records what they do, draws
//! it, and checks the answers to exercises.
//!
//! ```
//! use boardwork::prelude::*;
//!
//! fn place(n: usize, queens: &mut Vec<usize>) {
//!     call!("{queens:?}");
//!     for col in 0..n {
//!         queens.push(col);
//!         if queens::is_peaceful(queens) {
//!             place(n, queens);
//!         }
//!         queens.pop();
//!     }
//! }
//!
//! let run = record(|| place(8, &mut vec![]));
//! assert_eq!(run.calls(), 2057);
//! assert_eq!(run.calls_per_level(), [1, 8, 42, 140, 344, 568, 550, 312, 92]);
//! run.tree(); // As the last expression of a cell, this shows the recursion tree.
//! ```

pub mod check;
pub mod data;
pub mod draw;
pub mod generals;
pub mod permutations;
pub mod queens;
pub mod radix;
pub mod tromino;

mod error;
mod figure;
mod text;
mod trace;

pub use error::{Error, Result};
pub use figure::{Draw, Figure};
#[doc(hidden)]
pub use trace::tally;
pub use trace::{Run, Stop, record, record_for};

/// A square of a board, as `(row, column)` from the top left.
pub type Square = (usize, usize);

/// Everything that a lesson needs: `use boardwork::prelude::*;`.
pub mod prelude {
    pub use fastrand::Rng;
    pub use itertools::{Itertools, iproduct};

    pub use crate::{Draw, Figure, Run, Square, record, record_for};
    pub use crate::{answer, call, choice, count, dead_end, picture, reject, row, solution};
    pub use crate::{check, data, draw, generals, permutations, queens, radix, tromino};
}
