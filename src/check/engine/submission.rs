//! A learner's function together with its exercise. Only this much of a trial knows their types.

use super::builder::Exercise;
use super::failure::{Failure, Fault};
use super::guard;
use super::investigation::{Attempt, Submission};
use super::judge::Program;
use crate::trace::Keep;
use crate::{Stop, sandbox};

impl<I: Send, O> Submission for (Exercise<I, O>, Program<I, O>) {
    fn judge(&self, index: usize) -> Result<(), Failure> {
        let (exercise, learner) = self;
        let input = &exercise.inputs[index];
        let given = exercise.solvers.applied_to(|| guard::answer(|| learner(input)));
        let given = given.map_err(Failure::Borrowed)?.map_err(Failure::Stopped)?;
        let illustrated = |fault: Fault| match &exercise.picture {
            Some(picture) if fault.figure.is_none() => fault.drawn(&picture(input)),
            _ => fault,
        };
        let judged = sandbox::caught(|| exercise.judge.judge(input, &given).map_err(illustrated));
        judged.map_err(Failure::Unjudged)?.map_err(Failure::Wrong)
    }

    fn attempt(&self, index: usize, keep: Keep, seconds: f64) -> Attempt {
        let (exercise, learner) = self;
        let (input, key, mut given) = (&exercise.inputs[index], exercise.judge.key(), None);
        let run = guard::recorded(keep, seconds, &mut || given = Some(learner(input)));
        let given = given.filter(|_| !run.0.stop.as_ref().is_some_and(Stop::halts_the_code));
        let judged = sandbox::caught(|| {
            let result = given.as_ref().map(|given| exercise.judge.judge(input, given));
            (result, key.and_then(|key| (key.text)(&(key.answer)(input))))
        });
        let (result, wanted) = judged.unwrap_or_default();
        let given = key.zip(given.as_ref()).and_then(|(key, given)| (key.text)(given));
        Attempt {
            run,
            result,
            given,
            wanted,
            is_unordered: key.is_some_and(|key| key.is_unordered),
        }
    }

    fn diagnose(&self, failed: usize, undoes: bool, compared: &dyn Fn()) -> Option<String> {
        let (exercise, learner) = self;
        exercise.diagnose(learner, failed, undoes, compared).map(String::from)
    }
}
