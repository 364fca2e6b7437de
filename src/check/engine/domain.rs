//! Makes inputs from a description of all that a task allows: first every combination of its
//! arguments' boundary values, and then inputs at random.
//!
//! The description is a closure that picks each argument from an [`Any`]. Each pick is a wheel of an
//! odometer, whose digits are that argument's boundary values. Running the closure once for each
//! reading gives every combination, even where one argument's range depends on another.

use std::ops::RangeInclusive;

use fastrand::Rng;
use itertools::Itertools;

/// Any later picks of one input are random. So a closure that picks until it is satisfied still ends.
const MAX_WHEELS: usize = 8;
/// A number is tried equal to this many of the numbers before it.
const COMPARED: usize = 3;

/// How many values count as boundaries. The first of these that gives few enough inputs is used.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Detail {
    /// The ends of the range and their neighbours, 0, 1, -1, and the earlier numbers.
    Ends,
    /// Also the powers of 2 and of 10.
    Powers,
    /// Also the neighbours of all those.
    Neighbours,
}

/// How numbers are being picked.
#[derive(Clone, Copy)]
enum Style {
    Boundaries(Detail),
    Lowest,
    Highest,
    Random,
}

/// One pick of an input: which of its options is taken, and how many it has.
struct Wheel {
    digit: usize,
    radix: usize,
}

/// Picks the parts of one input, for [`Exercise::domain`](super::builder::Exercise::domain).
pub struct Any {
    style: Style,
    rng: Rng,
    wheels: Vec<Wheel>,
    /// How many wheels this input has used.
    used: usize,
    earlier: Vec<i128>,
}

impl Any {
    /// Picks an integer from the range.
    ///
    /// # Panics
    ///
    /// If the range is empty, or reaches above `i128::MAX`.
    pub fn number<T: TryInto<i128> + TryFrom<i128>>(&mut self, range: RangeInclusive<T>) -> T {
        let (low, high) = range.into_inner();
        let ends = low.try_into().ok().zip(high.try_into().ok()).filter(|(low, high)| low <= high);
        let number = ends.and_then(|(low, high)| T::try_from(self.between(low, high)).ok());
        number.expect("a range of inputs must have a number in it, and fit in an i128")
    }

    /// Picks one of the options. Each of them counts as a boundary.
    ///
    /// # Panics
    ///
    /// If there are no options.
    pub fn one_of<T: Clone>(&mut self, options: &[T]) -> T {
        assert!(!options.is_empty(), "there must be at least one option to pick");
        options[self.position(options.len())].clone()
    }

    /// Picks a list with one of these lengths. Its boundaries are those of its length, combined with
    /// items that are all lowest, all highest, or random.
    pub fn list<T>(
        &mut self,
        lengths: RangeInclusive<usize>,
        mut item: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        let (length, outer) = (self.number(lengths), self.style);
        if matches!(outer, Style::Boundaries(_)) {
            self.style = self.one_of(&[Style::Lowest, Style::Highest, Style::Random]);
        }
        let list = (0..length).map(|_| item(self)).collect();
        self.style = outer;
        list
    }

    /// Returns a random number generator, for the parts of an input that have no boundaries.
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }

    fn between(&mut self, low: i128, high: i128) -> i128 {
        let number = match self.style {
            Style::Lowest => low,
            Style::Highest => high,
            Style::Boundaries(detail) if self.used < MAX_WHEELS => {
                self.one_of(&self.boundaries(low, high, detail))
            }
            _ => self.at_random(low, high),
        };
        self.earlier.push(number);
        number
    }

    fn at_random(&mut self, low: i128, high: i128) -> i128 {
        match self.rng.u8(..8) {
            0 => self.one_of(&self.boundaries(low, high, Detail::Ends)),
            1 => self.one_of(&self.boundaries(low, high, Detail::Neighbours)),
            // Most numbers of a wide range are huge, so give each number of digits a chance.
            2..5 => {
                let bits = i128::BITS - low.saturating_abs().max(high).leading_zeros();
                let reach = i128::MAX >> (i128::BITS - 1 - self.rng.u32(..=bits));
                let small = 0.clamp(low, high);
                let (least, most) = (small.saturating_sub(reach), small.saturating_add(reach));
                self.rng.i128(least.max(low)..=most.min(high))
            }
            _ => self.rng.i128(low..=high),
        }
    }

    fn boundaries(&self, low: i128, high: i128, detail: Detail) -> Vec<i128> {
        let mut all = vec![low, low.saturating_add(1), high.saturating_sub(1), high, 0, 1, -1];
        all.extend(self.earlier.iter().rev().take(COMPARED));
        for base in [2, 10].into_iter().filter(|_| detail >= Detail::Powers) {
            let powers = std::iter::successors(Some(base), |power: &i128| power.checked_mul(base));
            all.extend(powers.take_while(|&power| power - 1 <= high));
        }
        if detail == Detail::Neighbours {
            all = all.iter().flat_map(|&n| [n.saturating_sub(1), n, n.saturating_add(1)]).collect();
        }
        all.into_iter().filter(|number| (low..=high).contains(number)).sorted().dedup().collect()
    }

    fn position(&mut self, options: usize) -> usize {
        match self.style {
            Style::Lowest => 0,
            Style::Highest => options - 1,
            Style::Boundaries(_) if self.used < MAX_WHEELS => {
                if self.used == self.wheels.len() {
                    self.wheels.push(Wheel { digit: 0, radix: options });
                }
                self.used += 1;
                // A range that depends on a random number can change between two readings.
                self.wheels[self.used - 1].digit % options
            }
            _ => self.rng.usize(..options),
        }
    }

    /// Moves to the next reading of the odometer. Returns `false` after the last one.
    fn turn(&mut self) -> bool {
        self.wheels.truncate(self.used);
        (self.used, self.earlier) = (0, Vec::new());
        while let Some(Wheel { digit, radix }) = self.wheels.pop() {
            if digit + 1 < radix {
                self.wheels.push(Wheel { digit: digit + 1, radix });
                return true;
            }
        }
        false
    }
}

/// Calls `pick` for each input, and returns how many of its first inputs to throw away. Of the rest,
/// at most `count` are combinations of boundaries, and `count` are random.
pub fn explore(count: usize, seed: u64, pick: &mut dyn FnMut(&mut Any)) -> usize {
    let start = |style| Any {
        style,
        rng: Rng::with_seed(seed),
        wheels: Vec::new(),
        used: 0,
        earlier: Vec::new(),
    };
    let mut discarded = 0;
    for detail in [Detail::Neighbours, Detail::Powers, Detail::Ends] {
        let mut any = start(Style::Boundaries(detail));
        let is_last = |_| {
            pick(&mut any);
            !any.turn()
        };
        if (0..count).any(is_last) {
            break;
        }
        discarded += count;
    }
    let mut any = start(Style::Random);
    for _ in 0..count {
        pick(&mut any);
        any.earlier.clear();
    }
    discarded
}
