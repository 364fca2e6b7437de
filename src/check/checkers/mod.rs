//! The course's own exercises: their inputs, their right answers and their known mistakes.

pub mod attacks;
pub mod costs;
pub mod counters;
pub mod covers;
pub mod digits;
pub mod halving;
pub mod permutations;
pub mod projects;
pub mod queens;
pub mod ranks;
pub mod remembering;
pub mod subsets;
pub mod sudoku;
pub mod tile_counts;
pub mod tiling;
pub mod trominoes;

#[cfg(test)]
mod tests;
