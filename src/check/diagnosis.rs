//! Names a mistake, but only when the evidence leaves no doubt.

use std::mem::discriminant;

use itertools::Itertools;

use super::builder::{Exercise, Mistake};
use super::judge::Program;
use super::trial;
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
        let others = (0..self.inputs.len()).filter(|&index| index != failed);
        for index in std::iter::once(failed).chain(others) {
            if suspects.is_empty() {
                break;
            }
            let input = &self.inputs[index];
            let given = trial::answer(|| learner(input));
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

    /// Each program in the table must fail, and be told from all the others.
    #[cfg(test)]
    pub(super) fn assert_each_mistake_is_named(&self) {
        for Mistake { program, advice, .. } in &self.mistakes {
            let fails = |input| !self.is_right(input, &sandbox::caught(|| program(input)));
            let failed = self.inputs.iter().position(fails);
            let named = failed.and_then(|failed| self.diagnose(program, failed, false, &|| ()));
            assert_eq!(named, Some(advice.as_str()), "first wrong on input {failed:?}");
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::check::exercise::*;
    use crate::check::{self, Verdict};

    /// In this build, every check first tries its own table of mistakes, and its further inputs.
    #[test]
    fn every_mistake_of_every_checker_is_named() {
        let checkers: [fn() -> Verdict; _] = [
            || check::digits(|_, _| todo!()),
            || check::permutations(|_| todo!()),
            || check::queens(|_| todo!()),
            || check::tiling(|_, _| todo!()),
            || attacking_pairs(|_| todo!()),
            || attacks(|_, _| todo!()),
            || calls_to_first(|_| todo!()),
            || centre_tile(|_, _| todo!()),
            || colourings(|_, _, _| todo!()),
            || columns_in(|_| todo!()),
            || combinations(|_, _| todo!()),
            || counter_value(|_, _| todo!()),
            || domino_count(|_, _| todo!()),
            || domino_options(|_, _| todo!()),
            || estimate(|_| todo!()),
            || facing(|_, _| todo!()),
            || fewest_coins(|_, _| todo!()),
            || four_letters(|_| todo!()),
            || full_tree_calls(|_| todo!()),
            || knights_tour(|_, _| todo!()),
            || langford(|_| todo!()),
            || last_digits(|_, _| todo!()),
            || legal_pairs(|_, _| todo!()),
            || long_strides(|_| todo!()),
            || neighbouring_moves(|_, _, _| todo!()),
            || places_in_box(|_, _, _| todo!()),
            || previous(|_, _| todo!()),
            || rank(|_| todo!()),
            || solution_estimate(|_, _| todo!()),
            || subset_sums(|_, _| todo!()),
            || tiling_input(|_, _, _| todo!()),
            || tromino_count(|_, _| todo!()),
            || turned(|_| todo!()),
            || up_to_two(|_| todo!()),
        ];
        for checker in checkers {
            let verdict = crate::sandbox::on_large_stack(checker).unwrap();
            assert!(verdict.to_string().starts_with("Not attempted"), "{verdict}");
        }
    }
}
