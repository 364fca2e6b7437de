//! The helper crate of Boardwork, a Jupyter course on enumeration, recursion and backtracking.
//!
//! The algorithms of the course live in its notebook cells. This crate records what they do, draws
//! it, and checks the answers to exercises.
//!
//! ```
//! use boardwork::prelude::*;
//!
//! #[watch(picture = draw::queens(n, queens))]
//! fn place(n: usize, queens: &mut Vec<usize>) {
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
mod sandbox;
mod text;
#[allow(missing_docs, reason = "the hooks are public only so that macros can reach them")]
mod trace;

pub use boardwork_macros::watch;
pub use error::{Error, Result};
pub use figure::{Draw, Figure};
pub use sandbox::Stop;
pub use trace::{Run, record, record_for};

/// What the macros and the attribute expand to. This isn't part of the public API.
#[doc(hidden)]
pub mod hooks {
    pub use crate::trace::hooks::*;
    pub use crate::trace::watch;
}

/// A square of a board, as `(row, column)` from the top left.
pub type Square = (usize, usize);

/// Everything that a lesson needs: `use boardwork::prelude::*;`.
pub mod prelude {
    pub use fastrand::Rng;
    pub use itertools::{Itertools, iproduct};

    pub use crate::{Draw, Figure, Run, Square, record, record_for, watch};
    pub use crate::{answer, call, choice, count, dead_end, picture, reject, row, solution};
    pub use crate::{check, data, draw, generals, permutations, queens, radix, tromino};
}
