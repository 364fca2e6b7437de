//! A learner's function together with its exercise. Only this much of a trial knows their types.

use super::builder::Exercise;
use super::failure::{Failure, Fault};
use super::guard;
use super::investigation::{Attempt, Submission};
use super::judge::{Judge, Program};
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
        let (input, judge, mut given) = (&exercise.inputs[index], &exercise.judge, None);
        let run = guard::recorded(keep, seconds, &mut || given = Some(learner(input)));
        let given = given.filter(|_| !run.0.stop.as_ref().is_some_and(Stop::halts_the_code));
        let judged = sandbox::caught(|| {
            (given.as_ref().map(|given| judge.judge(input, given)), judge.wanted(input))
        });
        let (result, wanted) = judged.unwrap_or_default();
        let given = given.and_then(|given| judge.text(&given));
        let is_unordered = matches!(judge, Judge::Key(key) if key.is_unordered);
        Attempt { run, result, given, wanted, is_unordered }
    }

    fn collected(&self) -> Option<String> {
        let Judge::Stored(stored, ..) = &self.0.judge else { return None };
        (!stored.is_complete).then(|| stored.collected())
    }

    fn diagnose(&self, failed: usize, undoes: bool, compared: &dyn Fn()) -> Option<String> {
        let (exercise, learner) = self;
        exercise.diagnose(learner, failed, undoes, compared).map(String::from)
    }
}
