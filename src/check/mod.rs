//! Judges a learner's function, and explains the verdict.
//!
//! A checker tries its inputs in order and stops at the first that fails. It judges by the problem's
//! rules, so any order or numbering passes, and any method unless the exercise asks for one.
//! After a failure it replays the function on that
//! input, and compares its answers with those of programs that each have one known mistake. If none
//! fits, it looks in the function's own runs for a clue.
//!
//! Every checker here is an [`Exercise`], and yours can be too.

mod checkers;
mod clues;
mod engine;
pub mod exercise;

use std::fmt::Debug;

pub use checkers::digits::digits;
pub use checkers::permutations::permutations;
pub use checkers::queens::queens;
pub use checkers::tiling::tiling;
pub use engine::builder::Exercise;
pub use engine::domain::Any;
pub use engine::failure::Fault;
pub(crate) use engine::report;
pub use engine::verdict::Verdict;

/// Judges each input in turn, so list the smallest first. `names` is what to call an input.
///
/// The judge calls the learner's function, and returns a [`Fault`] if the answer is wrong. A
/// `todo!()`, a panic, endless recursion and an endless loop get their verdicts without its help,
/// even inside a `record`, unless the judge asks whether that [`stopped`](crate::Run::stopped).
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
    let mut exercise =
        Exercise::with_rules(names, inputs, |_, result: &Result<_, _>| result.clone());
    exercise.solvers.only_watched = true;
    exercise.check(judge)
}
