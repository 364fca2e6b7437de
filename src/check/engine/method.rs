//! Rules on how an answer works: it must recurse, or it may have only so many calls or loops.

use itertools::Itertools;

use super::failure::{Breach, Failure};
use crate::trace::census::Census;
use crate::trace::site::Outline;

/// The rules of one exercise.
#[derive(Default)]
pub struct Method {
    pub is_recursive: bool,
    /// The most calls for each input. It is empty if there is no limit.
    pub calls: Vec<u64>,
    pub loops: Option<usize>,
}

impl Method {
    /// Returns whether there is any rule.
    pub fn has_rules(&self) -> bool {
        self.is_recursive || !self.calls.is_empty() || self.loops.is_some()
    }

    /// Adds the limit on calls to what the judge said of one input. A wrong answer matters more.
    pub fn limited(
        &self,
        index: usize,
        judged: Result<(), Failure>,
        census: &Census,
    ) -> Result<(), Failure> {
        let calls = census.recursive_calls();
        let Some(&limit) = self.calls.get(index).filter(|&&limit| calls > limit) else {
            return judged;
        };
        match judged {
            Ok(()) => Err(Failure::TooManyCalls { calls: Some(calls), limit }),
            Err(Failure::Stopped(stop)) if stop.is_out_of_time() => {
                Err(Failure::TooManyCalls { calls: None, limit })
            }
            wrong => wrong,
        }
    }

    /// Returns the rule that the code broke, given its census on each input.
    ///
    /// `is_right` runs the code again on the input at a position, and judges its answer.
    pub fn breach(&self, runs: &[Census], is_right: &dyn Fn(usize) -> bool) -> Option<Breach> {
        let counts = || runs.iter().flat_map(|run| &run.counts);
        let functions = counts().map(|it| it.function).unique_by(|&it| it as *const Outline);
        let loops = functions.map(|function| function.loops).sum();
        if self.has_rules() && counts().next().is_none() {
            return Some(Breach::Unwatched);
        }
        if let Some(limit) = self.loops.filter(|&limit| loops > limit) {
            return Some(Breach::TooManyLoops { loops, limit });
        }
        match counts().find(|count| count.has_recursed) {
            _ if !self.is_recursive => None,
            None => Some(Breach::NoRecursion),
            Some(_) if needs_its_recursion(runs, is_right) => None,
            Some(count) => Some(Breach::TokenRecursion(count.function.name.into())),
        }
    }
}

/// Returns whether some answer goes wrong when the recursion is cut short.
fn needs_its_recursion(runs: &[Census], is_right: &dyn Fn(usize) -> bool) -> bool {
    let mut recursive = runs.iter().enumerate().filter(|(_, run)| run.recursive_calls() > 0);
    recursive.any(|(index, first)| {
        let (is_right, second) = Census::cutting().of(|| is_right(index));
        // Code with a lasting cache doesn't repeat its calls, so cutting them proves nothing.
        let remembers = !second.has_cut && second.recursive_calls() != first.recursive_calls();
        !is_right || remembers
    })
}
