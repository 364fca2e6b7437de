//! Lessons 01 and 02.

use itertools::{Itertools, iproduct};

use super::Exercise;
use crate::check::digits::turns;
use crate::check::{Verdict, attempt, cases, each_once, same_set};
use crate::{draw, generals, radix};

/// Lesson 01: whether generals on the points `black` and `red` face each other.
pub fn facing(f: fn(usize, usize) -> bool) -> Verdict {
    Exercise::new("(black, red)", iproduct!(0..9, 0..9), |&(black, red)| {
        generals::facing(black, red)
    })
    .mistake(
        |(black, red)| black / 3 == red / 3,
        "/ 3 gives a point's rank. Its file is what is left over.",
    )
    .mistake(
        |(black, red)| black == red,
        "equal numbers aren't needed: 1 and 7 are on one file too.",
    )
    .mistake(
        |(black, red)| black % 3 != red % 3,
        "the answer is upside down. Return true when they do face.",
    )
    .picture(|&(black, red)| draw::palaces(black, red))
    .check(move |&(black, red)| f(black, red))
}

/// Lesson 01: the legal pairs of points in palaces of `files` by `ranks`, in any order.
pub fn legal_pairs(f: fn(usize, usize) -> Vec<(usize, usize)>) -> Verdict {
    let pairs = |points: usize, files: usize| {
        iproduct!(0..points, 0..points)
            .filter(|(black, red)| black % files != red % files)
            .collect_vec()
    };
    let inputs = iproduct!(1..=5, 1..=4).sorted_by_key(|(files, ranks)| files * ranks);
    cases("(files, ranks)", inputs, move |&(files, ranks)| {
        each_once(&f(files, ranks), &pairs(files * ranks, files))
    })
    .diagnosed(move |_| {
        let given = attempt(|| f(4, 2))?;
        let mistakes = [
            (2, "% ranks is used for the file. A rank has `files` points, so the file is % files."),
            (3, "the 3 of the usual palace is still there. The file is now % files."),
        ];
        mistakes
            .into_iter()
            .find(|&(files, _)| same_set(&given, &pairs(8, files)))
            .map(|(_, advice)| advice)
    })
}

type Reading = (Vec<usize>, &'static [usize]);

fn readings() -> impl Iterator<Item = Reading> {
    // A lone wheel of radix 1 would be the smallest failure of most mistakes, and show nothing.
    turns().skip(1).map(|(_, radices, digits)| (digits, radices))
}

fn value((digits, radices): &Reading) -> usize {
    radix::value(digits, radices).unwrap_or(0)
}

/// Lesson 02: the `var` that has these digits in these radices.
pub fn counter_value(f: fn(&[usize], &[usize]) -> usize) -> Verdict {
    Exercise::new("(digits, radices)", readings(), value)
        .mistake(
            |(digits, radices)| {
                digits.iter().zip(*radices).map(|(digit, radix)| digit * radix).sum()
            },
            "each digit is multiplied by its own radix. Its place value is the product of the \
             radices after it.",
        )
        .mistake(
            |(digits, radices)| {
                digits.iter().zip(*radices).rev().fold(0, |var, (digit, radix)| var * radix + digit)
            },
            "the first digit is treated as the fastest. It is the outermost, so it is worth the \
             most.",
        )
        .picture(|(digits, radices)| draw::odometer(digits, radices))
        .check(move |(digits, radices)| f(digits, radices))
}

/// Lesson 02: the digits one turn earlier. All zeros wrap round to the last turn.
pub fn previous(f: fn(&[usize], &[usize]) -> Vec<usize>) -> Verdict {
    fn moved(reading: &Reading, forward: bool) -> Vec<usize> {
        let turns: usize = reading.1.iter().product();
        let by = if forward { 1 } else { turns - 1 };
        radix::digits((value(reading) + by) % turns, reading.1).unwrap_or_default()
    }
    Exercise::new("(digits, radices)", readings(), |reading| moved(reading, false))
        .mistake(|reading| moved(reading, true), "the odometer still runs forward.")
        .mistake(
            |(digits, radices)| {
                digits
                    .iter()
                    .zip(*radices)
                    .map(|(digit, radix)| (digit + radix - 1) % radix)
                    .collect()
            },
            "every wheel turns. Stop at the first wheel that doesn't have to borrow.",
        )
        .picture(|(digits, radices)| draw::odometer(digits, radices))
        .check(move |(digits, radices)| f(digits, radices))
}
