//! Clues: facts about a learner's own runs and answers, for when no mistake can be named.
//!
//! No rule knows an exercise or a solution. Each looks at a `case`, which is one recorded run, and
//! most also at a `survey` of runs on other inputs. The first rule that finds something speaks.

mod answers;
mod case;
mod history;
mod lines;
mod shared;
mod smaller;
mod state;
mod stops;
mod survey;

pub use case::{Answers, Attempt, Case};
pub use lines::unwatched;
pub use state::shows_an_undo;
pub use stops::about_a_stop;
pub use survey::Survey;

use case::Moment;

pub struct Clue {
    pub words: String,
    /// The step of the case's run that it speaks of.
    pub step: Option<usize>,
}

impl Clue {
    fn new(words: String) -> Self {
        Self { words, step: None }
    }

    fn at(moment: Moment, words: String) -> Self {
        Self { words, step: Some(moment.step) }
    }
}

/// Those that say most about the cause come first.
const RULES: [fn(&Survey, &Case) -> Option<Clue>; 14] = [
    state::not_restored,
    lines::single_turn,
    lines::never_run,
    smaller::wrong_base_case,
    lines::always_true,
    state::never_changed,
    answers::pattern,
    history::replaced,
    shared::by_items,
    history::passed_by,
    history::wrong_item,
    shared::by_inputs,
    smaller::deepest_wrong_call,
    answers::constant,
];

/// The best clue to a wrong answer, and the case that it is about.
pub fn about_an_answer(survey: &Survey) -> Option<(Clue, &Case)> {
    RULES.iter().find_map(|rule| survey.shown().find_map(|case| Some((rule(survey, case)?, case))))
}
