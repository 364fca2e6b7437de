//! Clues are facts about a learner's own runs. A verdict gives one when no known mistake fits.
//!
//! No rule knows an exercise or its solution. Each rule looks at a `case`, which is one recorded
//! run, and most also look at a `survey` of runs on other inputs. The first rule that applies wins.
//!
//! A clue must lead towards the fault. One that suggests a wrong cure is false, however true its
//! words are, so a rule stays silent when it is in doubt. The wording is in `words::clues`.

mod case;
mod items;
mod lines;
mod patterns;
mod smaller;
mod state;
mod stops;
mod survey;

pub use case::Case;
pub use state::shows_an_undo;
pub use stops::about_a_stop;
pub use survey::Survey;

use crate::Stop;
use crate::trace::StepRef;
use crate::words::{Clue, Remark};

/// A clue, and the step at which the player should open.
pub struct Lead {
    pub clue: Clue,
    pub remark: Option<Remark>,
    pub step: Option<usize>,
}

impl Lead {
    fn new(clue: Clue) -> Self {
        Self { clue, remark: None, step: None }
    }

    fn at(step: StepRef<'_>, clue: Clue) -> Self {
        Self { step: Some(step.index), ..Self::new(clue) }
    }
}

/// The rules for a wrong answer. Those that come nearest to the fault are first.
const RULES: [fn(&Survey, &Case) -> Option<Lead>; 17] = [
    lines::discarded_result,
    state::not_restored,
    state::overwritten,
    state::shadowed,
    lines::single_turn,
    lines::single_choice,
    smaller::wrong_base_case,
    items::wrong_choice,
    items::never_chosen,
    smaller::wrong_step,
    patterns::same_difference,
    items::wrong_item,
    smaller::wrong_entry,
    lines::runs_only_in_failures,
    patterns::special_inputs,
    patterns::other_order_passes,
    lines::same_result,
];

/// Returns the best clue that needs a survey, and the case that it is about. Calls `busy` before
/// each rule.
pub fn from_a_survey<'a>(survey: &'a Survey, busy: &dyn Fn()) -> Option<(Lead, &'a Case)> {
    if let Some(Stop::Panic { .. }) = survey.cases[0].stop() {
        return Some((stops::missing_base_case(survey, &survey.cases[0])?, &survey.cases[0]));
    }
    let mut rules = RULES.iter().inspect(|_| busy());
    rules.find_map(|rule| survey.shown().find_map(|case| Some((rule(survey, case)?, case))))
}
