//! Judges a learner's function, and explains the verdict.
//!
//! A checker tries inputs from the smallest up and stops at the first that fails. It judges by the
//! problem's rules, so any method, order or numbering passes. After a failure it compares the
//! function's answers with those of known mistakes, and names one only if they match.
//!
//! [`cases`] builds a checker of your own.

mod digits;
pub mod exercise;
mod isolate;
mod permutations;
mod queens;
mod tiling;
mod trial;
mod verdict;

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};

use itertools::Itertools;

use crate::text::one_line;

pub use digits::digits;
pub use permutations::permutations;
pub use queens::queens;
pub use tiling::tiling;
pub use verdict::{Fault, Verdict};

/// Judges each input in turn, so list the smallest first. `names` is what to call an input.
///
/// The judge calls the learner's function, and returns a [`Fault`] if the answer is wrong. A
/// `todo!()`, a panic, endless recursion and an endless loop get their verdicts without its help.
///
/// ```
/// use boardwork::check::{self, Fault};
///
/// fn triangle(n: u64) -> u64 {
///     (1..n).sum()
/// }
///
/// let verdict = check::cases("n", 0..=20, |&n| match triangle(n) {
///     sum if 2 * sum == n * (n + 1) => Ok(()),
///     sum => Err(Fault::new(format!("1 + ... + {n} isn't {sum}."))),
/// });
/// assert_eq!(verdict.to_string(), "Not yet. It fails for n = 1. 1 + ... + 1 isn't 0.");
/// ```
pub fn cases<I: Debug + Send + 'static>(
    names: &str,
    inputs: impl IntoIterator<Item = I>,
    judge: impl Fn(&I) -> Result<(), Fault> + Send + 'static,
) -> Verdict {
    let inputs = inputs.into_iter().collect_vec();
    let described = inputs.iter().map(|input| format!("{names} = {}", shown(input))).collect_vec();
    trial::judged(&described, Box::new(move |index| judge(&inputs[index])))
}

/// A value as a verdict quotes it.
fn shown(value: &dyn Debug) -> String {
    one_line(&format!("{value:?}"), 120)
}

/// The learner's answer, or `None` if the function panics.
fn attempt<T>(call: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(call)).ok()
}

/// How a list can differ from the set that it should hold, each member once.
enum Difference<'a, T> {
    Extra(&'a T),
    Missing(&'a T),
    Repeated(&'a T),
}

fn difference<'a, T: Ord>(given: &'a [T], wanted: &'a [T]) -> Option<Difference<'a, T>> {
    let [given_set, wanted_set] = [given, wanted].map(|list| list.iter().collect::<BTreeSet<_>>());
    let mut seen = BTreeSet::new();
    let extra = given.iter().find(|item| !wanted_set.contains(item)).map(Difference::Extra);
    extra
        .or_else(|| wanted.iter().find(|item| !given_set.contains(item)).map(Difference::Missing))
        .or_else(|| given.iter().find(|&item| !seen.insert(item)).map(Difference::Repeated))
}

fn same_set<T: Ord>(a: &[T], b: &[T]) -> bool {
    matches!(difference(a, b), None | Some(Difference::Repeated(_)))
}

/// Requires each wanted item once, in any order, and nothing else.
fn each_once<T: Ord + Debug>(given: &[T], wanted: &[T]) -> Result<(), Fault> {
    let problem = match difference(given, wanted) {
        None => return Ok(()),
        Some(Difference::Extra(item)) => format!("{} doesn't belong in the list", shown(item)),
        Some(Difference::Missing(item)) => format!("{} is missing", shown(item)),
        Some(Difference::Repeated(item)) => format!("{} is listed more than once", shown(item)),
    };
    let (given, wanted) = (given.len(), wanted.len());
    let sizes = if given == wanted {
        String::new()
    } else {
        format!(" Your list has {given}; it needs {wanted}.")
    };
    Err(Fault::new(format!("{problem}.{sizes}")))
}
