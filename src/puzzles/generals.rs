//! The two generals of xiangqi (lesson 01).
//!
//! Each general stays on the nine points of his palace, numbered 0 to 8 in reading order. The two
//! may not stand on the same file, or they would face each other.

use itertools::iproduct;

use crate::solvers;

/// Whether generals on these two points face each other.
///
/// ```
/// assert!(boardwork::generals::facing(1, 7));
/// assert!(!boardwork::generals::facing(1, 2));
/// ```
pub fn facing(black: usize, red: usize) -> bool {
    solvers::note("generals", "facing");
    black % 3 == red % 3
}

/// Every legal `(black, red)` pair of points, in the order of two nested loops.
///
/// ```
/// assert_eq!(boardwork::generals::legal_pairs().len(), 54);
/// ```
pub fn legal_pairs() -> Vec<(usize, usize)> {
    solvers::note("generals", "legal_pairs");
    iproduct!(0..9, 0..9).filter(|&(black, red)| !facing(black, red)).collect()
}
