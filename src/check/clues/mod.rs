//! Clues: facts about a learner's own runs and answers, for when no mistake can be named.
//!
//! No rule knows an exercise or a solution. Each looks at a `case`, which is one recorded run, and
//! most also at a `survey` of runs on other inputs. The first rule that finds something speaks.
//!
//! A fault often shows on a line that is right. So a clue names a line only where the fault is
//! likely to be on it, or in the test or loop around it. Otherwise it names a call, a variable or a
//! value.

mod calls;
mod case;
mod history;
mod lines;
mod patterns;
mod shared;
mod smaller;
mod source;
mod state;
mod stops;
mod survey;
mod traits;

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
const RULES: [fn(&Survey, &Case) -> Option<Clue>; 20] = [
    state::not_restored,
    smaller::wrong_base_case,
    state::tested_but_never_changed,
    history::replaced,
    history::passed_by,
    calls::same_result,
    lines::single_turn,
    lines::never_run,
    lines::always_true,
    state::never_changed,
    patterns::pattern,
    shared::by_items,
    history::wrong_item,
    shared::by_order,
    smaller::wrong_entry,
    smaller::deepest_wrong_call,
    shared::by_inputs,
    calls::counted_leaves,
    history::built,
    patterns::constant,
];

/// The best clue to a wrong answer, and the case that it is about. Calls `busy` before each rule.
pub fn about_an_answer<'a>(survey: &'a Survey, busy: &dyn Fn()) -> Option<(Clue, &'a Case)> {
    let mut rules = RULES.iter().inspect(|_| busy());
    rules.find_map(|rule| survey.shown().find_map(|case| Some((rule(survey, case)?, case))))
}
