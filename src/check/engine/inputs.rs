//! Making inputs: all the small ones, and wider ones at random.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use fastrand::Rng;
use itertools::Itertools;

use crate::value::{Value, written};

/// An input as the checker knows it.
pub fn text(input: &dyn Debug) -> String {
    written(input, 1_000)
}

/// Each input once, from the smallest.
pub fn rising<I: Debug>(inputs: impl IntoIterator<Item = I>) -> Vec<I> {
    let mut all = inputs.into_iter().map(Some).collect_vec();
    let texts = all.iter().flatten().map(|input| text(input)).collect_vec();
    new_ones(&texts, 0).into_iter().filter_map(|index| all[index].take()).collect()
}

/// Returns the position of each input from `start` on that isn't a repeat, from the smallest.
pub(super) fn new_ones(texts: &[String], start: usize) -> Vec<usize> {
    let distinct = (0..texts.len()).unique_by(|&index| &texts[index]);
    let new = distinct.filter(|&index| index >= start);
    new.sorted_by_cached_key(|&index| Value::new(&texts[index]).size()).collect()
}

/// Every list with one of these lengths.
pub fn all_lists(lengths: RangeInclusive<usize>, each: RangeInclusive<usize>) -> Vec<Vec<usize>> {
    lengths
        .flat_map(|length| vec![each.clone(); length].into_iter().multi_cartesian_product())
        .collect()
}

pub fn any_list(
    rng: &mut Rng,
    length: RangeInclusive<usize>,
    each: RangeInclusive<usize>,
) -> Vec<usize> {
    (0..rng.usize(length)).map(|_| rng.usize(each.clone())).collect()
}

/// Some of the items, in any order.
pub fn any_of<T>(
    rng: &mut Rng,
    count: RangeInclusive<usize>,
    items: impl Iterator<Item = T>,
) -> Vec<T> {
    let mut items = items.collect_vec();
    rng.shuffle(&mut items);
    items.truncate(rng.usize(count));
    items
}
