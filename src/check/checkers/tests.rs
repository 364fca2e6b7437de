//! Every table of mistakes can be told apart, and marking has hidden inputs.

use super::*;

/// These exercises try every input that their task allows, so none is left to hide.
const COMPLETE: [&str; 2] = ["facing", "long_strides"];

macro_rules! each_exercise {
    ($($name:ident: $exercise:expr,)+) => {$(
        #[test]
        fn $name() {
            crate::sandbox::on_large_stack(|| $exercise.assert_each_mistake_is_named()).unwrap();
            let is_complete = COMPLETE.contains(&stringify!($name));
            assert_eq!($exercise.has_hidden_inputs(), !is_complete);
        }
    )+};
}

each_exercise! {
    digits: digits::exercise(),
    permutations: permutations::exercise(),
    queens: queens::exercise(),
    tiling: tiling::exercise(),
    attacks: attacks::attacks(),
    attacking_pairs: attacks::attacking_pairs(),
    columns_in: attacks::columns_in(),
    turned: attacks::turned(),
    full_tree_calls: costs::full_tree_calls(),
    calls_to_first: costs::calls_to_first(),
    estimate: costs::estimate(),
    solution_estimate: costs::solution_estimate(),
    facing: counters::facing(),
    legal_pairs: counters::legal_pairs(),
    counter_value: counters::counter_value(),
    previous: counters::previous(),
    domino_options: covers::domino_options(),
    langford: covers::langford(),
    last_digits: halving::last_digits(),
    neighbouring_moves: halving::neighbouring_moves(),
    knights_tour: projects::knights_tour(),
    colourings: projects::colourings(),
    subset_sums: projects::subset_sums(),
    four_letters: ranks::four_letters(),
    rank: ranks::rank(),
    long_strides: remembering::long_strides(),
    fewest_coins: remembering::fewest_coins(),
    combinations: subsets::combinations(),
    places_in_box: sudoku::places_in_box(),
    up_to_two: sudoku::up_to_two(),
    tromino_count: tile_counts::tromino_count(),
    domino_count: tile_counts::domino_count(),
    centre_tile: trominoes::centre_tile(),
    tiling_input: trominoes::tiling_input(),
}
