//! The learner's runs on many inputs. They tell what is usual for this code from what is chance.

use std::collections::HashSet;
use std::time::Duration;

use itertools::Itertools;

use super::case::Case;
use crate::Stop;
use crate::sandbox::Stopwatch;
use crate::trace::{CallRef, Keep};
use crate::value::Value;

/// How many inputs to take of each group: those near the failed one, the first, and the edge cases.
const GROUP: usize = 80;
/// How many more to take at random.
const RANDOM: usize = 280;
/// This usually ends a survey before its time does, so that a clue is the same each time.
const MAX_STEPS: usize = 150_000;
const MAX_TIME: Duration = Duration::from_millis(600);
const SECONDS_EACH: f64 = 0.15;

/// Runs on a sample of the exercise's inputs.
pub struct Survey {
    /// What the exercise calls an input, such as `(n, k)`.
    pub names: String,
    /// The first is the one that the verdict is about.
    pub cases: Vec<Case>,
    /// A failing case whose every line is known, if that isn't so of the first.
    shorter: Option<usize>,
}

impl Survey {
    /// Runs more of the inputs after one has `failed`. Those after the `ordinary` ones are edge
    /// cases. `attempt` runs the input at a position, for at most some seconds.
    pub fn new(
        names: &str,
        (inputs, ordinary): (&[String], usize),
        failed: Case,
        attempt: &dyn Fn(usize, Keep, f64) -> Case,
    ) -> Self {
        let (started, chosen) = (Stopwatch::of_the_processor(), sample(inputs, ordinary, &failed));
        let (mut cases, mut steps, mut shorter) = (vec![failed], 0, None);
        for index in chosen {
            if steps > MAX_STEPS || started.elapsed() > MAX_TIME {
                break;
            }
            let mut case = attempt(index, Keep::Steps, SECONDS_EACH);
            steps += case.tree.steps().len();
            // With its usual time it might have passed.
            if case.stop().is_some_and(Stop::is_out_of_time) {
                continue;
            }
            let is_clear = !case.passed && case.stop().is_none() && case.is_whole();
            if is_clear && shorter.is_none() && !cases[0].is_whole() {
                case = attempt(index, Keep::Everything, SECONDS_EACH);
                shorter = Some(cases.len());
            }
            cases.push(case);
        }
        Self { names: names.into(), cases, shorter }
    }

    /// Returns the cases that a player can show.
    pub fn shown(&self) -> impl Iterator<Item = &Case> {
        [0].into_iter().chain(self.shorter).map(|index| &self.cases[index])
    }

    /// Returns the cases whose every line is known.
    pub fn whole(&self) -> impl Iterator<Item = &Case> + Clone {
        self.cases.iter().filter(|case| case.is_whole())
    }

    /// Returns the parts of a case's input with their names, as far as the exercise names them.
    pub fn arguments<'a>(&'a self, case: &'a Case) -> Vec<(&'a str, Value<'a>)> {
        let [names, values] = [&self.names, &case.input].map(|text| Value::new(text).parts());
        if names.len() != values.len() {
            return vec![(&self.names, Value::new(&case.input))];
        }
        names.into_iter().map(Value::text).zip(values).collect()
    }
}

/// Returns the positions of the inputs to try, from the smallest. First come those that are the
/// arguments of a call in the failed run, or that differ from its input in one part.
fn sample(inputs: &[String], ordinary: usize, failed: &Case) -> Vec<usize> {
    fn in_any_order(values: Vec<Value<'_>>) -> Vec<&str> {
        values.into_iter().map(Value::text).sorted().collect()
    }
    let calls = failed.tree.calls().filter_map(CallRef::arguments).take(GROUP);
    let calls: HashSet<_> = calls.map(in_any_order).collect();
    let (input, own) = (|index: usize| Value::new(&inputs[index]), Value::new(&failed.input));
    let is_called = |&index: &usize| calls.contains(&in_any_order(input(index).parts()));
    let is_near = |&index: &usize| {
        let differences = own.parts().into_iter().zip(input(index).parts()).filter(|(a, b)| a != b);
        differences.count() == 1 && input(index).size() <= own.size()
    };
    let rising =
        |all: Vec<usize>| all.into_iter().sorted_by_cached_key(|&at| (input(at).size(), at));
    let near = rising((0..inputs.len()).filter(is_near).collect()).take(GROUP);
    let mut rng = fastrand::Rng::with_seed(1);
    let mut any = |count, positions: std::ops::Range<usize>| {
        let mut positions = positions.collect_vec();
        rng.shuffle(&mut positions);
        positions.into_iter().take(count)
    };
    let others = any(GROUP, ordinary..inputs.len()).chain(any(RANDOM, 0..ordinary));
    let others = rising(others.chain(0..ordinary.min(GROUP)).collect());
    let all = (0..inputs.len()).filter(is_called).chain(near).chain(others);
    all.unique().filter(|&index| inputs[index] != failed.input).collect()
}
