//! The learner's runs on many inputs. They tell what is usual for this code from what is chance.

use std::collections::BTreeSet;
use std::time::Duration;

use fastrand::Rng;
use itertools::Itertools;

use super::case::{Attempt, Case};
use crate::Stop;
use crate::check::inputs::any_of;
use crate::check::values::{parts, size};
use crate::sandbox::Stopwatch;
use crate::text::counted;
use crate::trace::Keep;

/// How many to take of the inputs that are near the failed one, of the edge cases, and of all.
const SAMPLE: [usize; 3] = [60, 80, 300];
/// This usually ends a survey before its time does, and so a clue is the same each time.
const MAX_STEPS: usize = 150_000;
const MAX_TIME: Duration = Duration::from_millis(600);
const FIRST_SECONDS: f64 = 0.8;
const SECONDS_EACH: f64 = 0.15;

pub struct Survey {
    /// What the exercise calls an input.
    pub names: String,
    /// The first is the one that the verdict is about.
    pub cases: Vec<Case>,
    /// A failing case whose every line is known, if that isn't so of the first.
    shorter: Option<usize>,
}

impl Survey {
    /// The inputs after the `ordinary` ones are edge cases.
    pub fn new(
        names: &str,
        (inputs, ordinary): (&[String], usize),
        failed: usize,
        attempt: &dyn Fn(usize, Keep, f64) -> Attempt,
    ) -> Self {
        let started = Stopwatch::of_the_processor();
        let mut cases = vec![Case::new(attempt(failed, Keep::Everything, FIRST_SECONDS))];
        cases[0].attempt.passed = false;
        let (mut steps, mut shorter) = (0, None);
        for index in
            sample(inputs, ordinary, &cases[0]).into_iter().filter(|&index| index != failed)
        {
            if steps > MAX_STEPS || started.elapsed() > MAX_TIME {
                break;
            }
            let mut case = Case::new(attempt(index, Keep::Steps, SECONDS_EACH));
            let stop = &case.attempt.run.0.stop;
            steps += case.attempt.run.0.steps.len();
            // With its usual time it might have passed.
            if stop.as_ref().is_some_and(Stop::is_out_of_time) {
                continue;
            }
            let is_telling = !case.attempt.passed && stop.is_none() && case.is_whole();
            if is_telling && shorter.is_none() && !cases[0].is_whole() {
                case = Case::new(attempt(index, Keep::Everything, SECONDS_EACH));
                shorter = Some(cases.len());
            }
            cases.push(case);
        }
        Self { names: names.into(), cases, shorter }
    }

    /// The cases that a player can show.
    pub fn shown(&self) -> impl Iterator<Item = &Case> {
        [0].into_iter().chain(self.shorter).map(|index| &self.cases[index])
    }

    pub fn whole(&self) -> impl Iterator<Item = &Case> {
        self.cases.iter().filter(|case| case.is_whole())
    }

    /// What a fact about every line rests on.
    pub fn followed(&self) -> String {
        format!("{} followed line by line", counted(self.whole().count(), "run"))
    }

    pub fn tried(&self) -> String {
        format!("{} tried", counted(self.cases.len(), "input"))
    }

    /// An input's parts with their names, as far as the exercise names them.
    pub fn arguments<'a>(&'a self, input: &'a str) -> Vec<(&'a str, &'a str)> {
        match (parts(&self.names), parts(input)) {
            (Some(names), Some(values)) if names.len() == values.len() => {
                names.into_iter().zip(values).collect()
            }
            _ => vec![(&self.names, input)],
        }
    }
}

/// From the smallest, but first those that look like a call of the failed run, or nearly like its
/// input.
fn sample(inputs: &[String], ordinary: usize, failed: &Case) -> Vec<usize> {
    fn split(input: &str) -> Vec<&str> {
        parts(input).unwrap_or(vec![input])
    }
    let sorted = |values: Vec<&str>| values.into_iter().sorted().join(" ");
    let calls = failed.calls.iter().filter_map(|call| failed.state(call.entry));
    let calls: BTreeSet<_> = calls.take(SAMPLE[0]).map(sorted).collect();
    let own = split(&failed.attempt.input);
    let is_near = |&index: &usize| {
        let other = split(&inputs[index]);
        own.iter().zip(&other).filter(|(a, b)| a != b).count() == 1
            || calls.contains(&sorted(other))
    };
    let rising = |all: Vec<usize>| {
        all.into_iter().sorted_by_cached_key(|&index| (size(&inputs[index]), index))
    };
    let largest = size(&failed.attempt.input);
    let near = rising((0..inputs.len()).filter(is_near).collect());
    let near = near.take_while(|&index| size(&inputs[index]) <= largest).take(SAMPLE[0]);
    let mut rng = Rng::with_seed(1);
    let edges = any_of(&mut rng, SAMPLE[1]..=SAMPLE[1], ordinary..inputs.len());
    let any = any_of(&mut rng, SAMPLE[2]..=SAMPLE[2], 0..ordinary);
    let first = (0..ordinary.min(SAMPLE[0])).collect();
    near.chain(rising([first, edges, any].concat())).unique().collect()
}
