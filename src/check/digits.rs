//! The checker for loop indices from one counter.

use std::sync::Arc;

use itertools::Itertools;

use super::{Fault, Verdict, attempt, cases, shown};
use crate::{Draw, draw, radix};

type Digits = dyn Fn(usize, &[usize]) -> Vec<usize> + Send + Sync;

const RADICES: [&[usize]; 12] = [
    &[1],
    &[3],
    &[2, 2],
    &[2, 3],
    &[3, 2],
    &[3, 1, 4],
    &[5, 4, 3],
    &[9, 9],
    &[5, 4, 3, 2],
    &[2, 3, 2, 4, 3],
    &[2; 8],
    &[2, 300],
];

/// Checks a function that gives the loop indices of `var`, outermost first.
///
/// ```
/// let verdict = boardwork::check::digits(|var, radices| radices.iter().map(|r| var % r).collect());
/// assert!(verdict.to_string().contains("% without /"));
/// ```
pub fn digits(f: impl Fn(usize, &[usize]) -> Vec<usize> + Send + Sync + 'static) -> Verdict {
    check(Arc::new(f))
}

/// Every turn of each set of loops, with the indices that real nested loops have on it.
pub(super) fn turns() -> impl Iterator<Item = (usize, &'static [usize], Vec<usize>)> {
    RADICES.into_iter().flat_map(|radices| {
        let loops = radices.iter().map(|&radix| 0..radix).multi_cartesian_product();
        loops.enumerate().map(move |(var, indices)| (var, radices, indices))
    })
}

fn check(f: Arc<Digits>) -> Verdict {
    let learner = f.clone();
    let inputs = turns().map(|(var, radices, _)| (var, radices));
    cases("(var, radices)", inputs, move |&(var, radices)| {
        let (given, wanted) =
            (learner(var, radices), radix::digits(var, radices).unwrap_or_default());
        if given == wanted {
            return Ok(());
        }
        let right = draw::odometer(&wanted, radices).titled("The loops on that turn");
        let yours = draw::odometer(&given, radices).titled("Your answer");
        let figure = if yours.picture().is_ok() { right.beside(&yours) } else { right };
        Err(Fault::new(format!("You gave {}, but the loops are at {wanted:?}.", shown(&given)))
            .drawn(&figure))
    })
    .diagnosed(move |_| diagnose(&*f))
}

fn diagnose(f: &Digits) -> Option<&'static str> {
    type Pattern<'a> = &'a dyn Fn(usize, &[usize], &[usize], &[usize]) -> bool;
    let evidence: Vec<_> = turns()
        .filter(|(_, radices, _)| radices.len() > 1)
        .map(|(var, radices, wanted)| Some((var, radices, wanted, attempt(|| f(var, radices))?)))
        .collect::<Option<_>>()?;
    if evidence.iter().all(|(_, _, wanted, given)| wanted == given) {
        return None;
    }
    let mistakes: [(Pattern, &str); 6] = [
        (
            &|var, radices, _, given| {
                radices.iter().map(|radix| var % radix).eq(given.iter().copied())
            },
            "% without /. Every index moves on every turn, so even when all the tuples appear they \
             are in the wrong order. Divide var by the place value first.",
        ),
        (
            &|var, radices, wanted, given| {
                let places = radix::place_values(radices).unwrap_or_default();
                given.len() == wanted.len()
                    && (0..given.len())
                        .all(|i| given[i] == wanted[i] || given[i] == var / places[i])
            },
            "the outer % is dropped. Dividing counts how often an index has stepped, but nothing \
             wraps it back to 0. Only the outermost index can do without %.",
        ),
        (
            &|_, _, wanted, given| given.iter().eq(wanted.iter().rev()),
            "the digits are right but reversed. Peeling with % finds the innermost index first, \
             and the answer starts with the outermost.",
        ),
        (
            &|var, radices, _, given| {
                let reversed = radices.iter().rev().copied().collect_vec();
                let digits = radix::digits(var, &reversed).unwrap_or_default();
                given == digits || given.iter().eq(digits.iter().rev())
            },
            "the radices are taken in reversed order, which makes the first loop the fastest. \
             The last loop is the innermost, so start from the last radix.",
        ),
        (
            &|var, radices, _, given| {
                let digit = |i: usize| var / radices.get(i + 1).unwrap_or(&1) % radices[i];
                (0..radices.len()).map(digit).eq(given.iter().copied())
            },
            "each index divides by the next radix alone. Its place value is the product of all \
             the radices inside it.",
        ),
        (
            &|_, _, wanted, given| {
                wanted
                    .strip_suffix(given)
                    .is_some_and(|dropped| dropped.iter().all(|&digit| digit == 0))
            },
            "leading zeros are dropped. Make one digit for every radix, even after var reaches 0.",
        ),
    ];
    let fits = |pattern: Pattern| {
        evidence.iter().all(|(var, r, wanted, given)| pattern(*var, r, wanted, given))
    };
    mistakes.into_iter().find(|(pattern, _)| fits(pattern)).map(|(_, mistake)| mistake)
}
