//! The checkers for the lessons' smaller exercises. The lesson states each task in full.
//!
//! ```
//! use boardwork::check;
//!
//! assert!(check::exercise::facing(|black, red| black % 3 == red % 3).passed());
//! assert!(!check::exercise::facing(|black, red| black == red).passed());
//! ```

mod boards;
mod counters;
mod searches;
mod words;

use std::fmt::Debug;

use itertools::Itertools;

use super::{Fault, Verdict, attempt, cases, shown};
use crate::Figure;

pub use boards::{attacking_pairs, attacks, centre_tile, columns_in, tiling_input, turned};
pub use counters::{counter_value, facing, legal_pairs, previous};
pub use searches::{
    calls_to_first, combinations, domino_count, estimate, full_tree_calls, solution_estimate,
    tromino_count,
};
pub use words::{rank, without};

/// Each input with the learner's answer, which is `None` after a panic.
type Evidence<I, O> = [(I, Option<O>)];
/// Whether the evidence fits a mistake, and what to tell the learner who made it.
type Mistake<I, O> = (Box<dyn Fn(&Evidence<I, O>) -> bool + Send>, &'static str);

/// An exercise that has exactly one right answer for each input.
struct Exercise<I, O> {
    names: &'static str,
    inputs: Vec<I>,
    answer: fn(&I) -> O,
    mistakes: Vec<Mistake<I, O>>,
    picture: Option<fn(&I) -> Figure>,
}

impl<I: Clone + Debug + Send + 'static, O: Debug + PartialEq + 'static> Exercise<I, O> {
    fn new(names: &'static str, inputs: impl IntoIterator<Item = I>, answer: fn(&I) -> O) -> Self {
        Self {
            names,
            inputs: inputs.into_iter().collect_vec(),
            answer,
            mistakes: Vec::new(),
            picture: None,
        }
    }

    /// The mistake is named if the learner agrees with its answer on every input.
    fn mistake(self, answer: fn(&I) -> O, advice: &'static str) -> Self {
        self.pattern(
            move |evidence| evidence.iter().all(|(input, given)| *given == Some(answer(input))),
            advice,
        )
    }

    /// For a mistake whose exact answers depend on how the rest was written.
    fn pattern(
        mut self,
        fits: impl Fn(&Evidence<I, O>) -> bool + Send + 'static,
        advice: &'static str,
    ) -> Self {
        self.mistakes.push((Box::new(fits), advice));
        self
    }

    fn picture(self, picture: fn(&I) -> Figure) -> Self {
        Self { picture: Some(picture), ..self }
    }

    fn check(self, learner: impl Fn(&I) -> O + Copy + Send + 'static) -> Verdict {
        let Self { names, inputs, answer, mistakes, picture } = self;
        let verdict = cases(names, inputs.clone(), move |input| {
            let (given, wanted) = (learner(input), answer(input));
            if given == wanted {
                return Ok(());
            }
            let fault = Fault::new(format!(
                "You gave {}, but the answer is {}.",
                shown(&given),
                shown(&wanted)
            ));
            Err(Fault { figure: picture.map(|picture| Box::new(picture(input))), ..fault })
        });
        verdict.diagnosed(move |_| {
            let evidence = inputs
                .iter()
                .map(|input| (input.clone(), attempt(|| learner(input))))
                .collect_vec();
            mistakes.into_iter().find(|(fits, _)| fits(&evidence)).map(|(_, advice)| advice)
        })
    }
}
