//! The checkers for the lessons' smaller exercises. The lesson states each task in full.
//!
//! ```
//! use boardwork::check;
//!
//! assert!(check::exercise::facing(|black, red| black % 3 == red % 3).passed());
//! assert!(!check::exercise::facing(|black, red| black == red).passed());
//! ```

mod costs;
mod counters;
mod covers;
mod halving;
mod permutations;
mod projects;
mod queens;
mod remembering;
mod subsets;
mod sudoku;
mod tile_counts;
mod trominoes;

pub use costs::{calls_to_first, estimate, full_tree_calls, solution_estimate};
pub use counters::{counter_value, facing, legal_pairs, previous};
pub use covers::{domino_options, langford};
pub use halving::{last_digits, neighbouring_moves};
pub use permutations::{four_letters, rank};
pub use projects::{colourings, knights_tour, subset_sums};
pub use queens::{attacking_pairs, attacks, columns_in, turned};
pub use remembering::{fewest_coins, long_strides};
pub use subsets::combinations;
pub use sudoku::{places_in_box, up_to_two};
pub use tile_counts::{domino_count, tromino_count};
pub use trominoes::{centre_tile, tiling_input};
