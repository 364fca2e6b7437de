//! Names a mistake, but only when the evidence leaves no doubt.

use std::mem::discriminant;

use itertools::Itertools;

use super::builder::{Exercise, Mistake};
use super::guard;
use super::judge::Program;
use crate::{Stop, sandbox};

type Answer<O> = Result<O, Stop>;

impl<I, O> Exercise<I, O> {
    /// The advice of the one mistake that explains all the learner's answers, and above all the
    /// answer to the input that `failed`. If the run there `undoes` its choices, it can't be that.
    pub(super) fn diagnose(
        &self,
        learner: &Program<I, O>,
        failed: usize,
        undoes: bool,
        compared: &dyn Fn(),
    ) -> Option<&str> {
        let mut suspects =
            self.mistakes.iter().filter(|one| !(one.lacks_undo && undoes)).collect_vec();
        let others = (0..self.studied).filter(|&index| index != failed);
        for index in std::iter::once(failed).chain(others) {
            if suspects.is_empty() {
                break;
            }
            let input = &self.inputs[index];
            let given = guard::answer(|| learner(input));
            suspects.retain(|Mistake { program, .. }| {
                let mistaken = sandbox::caught(|| program(input));
                let may_differ = index >= self.ordinary && index != failed;
                self.are_alike(&given, &mistaken) || (may_differ && self.is_right(input, &mistaken))
            });
            compared();
        }
        suspects.into_iter().map(|one| one.advice.as_str()).all_equal_value().ok()
    }

    fn are_alike(&self, a: &Answer<O>, b: &Answer<O>) -> bool {
        match (a, b) {
            (Ok(a), Ok(b)) => (self.alike)(a, b),
            (Err(a), Err(b)) => {
                a.panic().zip(b.panic()).is_some_and(|(a, b)| discriminant(&a) == discriminant(&b))
            }
            _ => false,
        }
    }

    fn is_right(&self, input: &I, answer: &Answer<O>) -> bool {
        answer.as_ref().is_ok_and(|answer| self.judge.judge(input, answer).is_ok())
    }
}

#[cfg(test)]
impl<I: std::fmt::Debug, O> Exercise<I, O> {
    /// Asserts that each program in the table fails, and is told from all the others.
    pub(in crate::check) fn assert_each_mistake_is_named(mut self) {
        self.put_in_order();
        for Mistake { program, advice, .. } in &self.mistakes {
            let fails = |input| !self.is_right(input, &sandbox::caught(|| program(input)));
            let failed = self.inputs.iter().position(fails);
            let named = failed.and_then(|failed| self.diagnose(program, failed, false, &|| ()));
            assert_eq!(named, Some(advice.as_str()), "first wrong on input {failed:?}");
        }
    }
}
