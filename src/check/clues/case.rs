//! One run of the learner's function, arranged by calls, with the words for its parts.

use itertools::Itertools;

use crate::check::values::is_whole;
use crate::text::{self, one_line};
use crate::trace::data::{Event, Function, Site};
use crate::{Run, Stop};

/// In character cells. A longer value would drown the sentence.
const LONGEST_VALUE: usize = 36;

/// A recorded run on one input, and how it was judged.
pub struct Attempt {
    pub input: String,
    pub run: Run,
    pub passed: bool,
    /// If there is one right answer, and the learner gave any.
    pub answers: Option<Answers>,
}

pub struct Answers {
    pub given: String,
    pub wanted: String,
    /// They are lists whose order doesn't matter.
    pub are_unordered: bool,
}

/// A step at which a watched function's variables were read.
#[derive(Clone, Copy)]
pub struct Moment {
    pub step: usize,
    pub site: &'static Site,
}

pub struct Call {
    pub entry: Moment,
    pub lines: Vec<Moment>,
    /// A `?` leaves without one.
    pub exit: Option<Moment>,
    pub has_returned: bool,
    pub caller: Option<usize>,
    pub callees: Vec<usize>,
}

impl Call {
    pub fn function(&self) -> &'static Function {
        self.entry.site.function
    }

    pub fn moments(&self) -> impl DoubleEndedIterator<Item = Moment> + Clone {
        [self.entry].into_iter().chain(self.lines.iter().copied()).chain(self.exit)
    }
}

pub struct Case {
    pub attempt: Attempt,
    /// In the order of calling.
    pub calls: Vec<Call>,
}

impl Case {
    pub fn new(attempt: Attempt) -> Self {
        // A call that only has the macros is open too, but says nothing.
        let (mut calls, mut open): (Vec<Call>, Vec<Option<usize>>) = (Vec::new(), Vec::new());
        for (step, kept) in attempt.run.0.steps.iter().enumerate() {
            let moment = kept.snapshot.site.map(|site| Moment { step, site });
            let running = open.last().copied().flatten();
            match (&kept.event, running, moment) {
                (Event::Call { .. }, _, None) => open.push(None),
                (Event::Call { .. }, caller, Some(entry)) => {
                    let new = calls.len();
                    caller.into_iter().for_each(|caller| calls[caller].callees.push(new));
                    calls.push(Call {
                        entry,
                        lines: vec![],
                        exit: None,
                        has_returned: false,
                        caller,
                        callees: vec![],
                    });
                    open.push(Some(new));
                }
                (Event::Line, Some(call), _) => calls[call].lines.extend(moment),
                (Event::Return { .. }, call, _) => {
                    if let Some(call) = call.map(|call| &mut calls[call]) {
                        (call.exit, call.has_returned) = (moment, true);
                    }
                    open.pop();
                }
                _ => {}
            }
        }
        Self { attempt, calls }
    }

    /// The right answer, if `answers` has it.
    pub fn wanted(&self) -> Option<&str> {
        self.attempt.answers.as_ref().map(|answers| answers.wanted.as_str())
    }

    /// Whether every line that ran is among its steps.
    pub fn is_whole(&self) -> bool {
        let run = &self.attempt.run.0;
        let is_all_here = run.inner.is_none() && run.stop != Some(Stop::OtherThreads);
        run.has_every_step && run.lines_end.is_none() && is_all_here
    }

    /// The variables that could be read, even if only their starts were kept.
    pub fn values(&self, moment: Moment) -> impl Iterator<Item = (&'static str, &str)> {
        let run = &self.attempt.run.0;
        let readings = run.readings.of(&run.steps[moment.step].snapshot);
        readings.filter_map(|(name, _, value)| Some((name, value?)))
    }

    pub fn reading(&self, moment: Moment, name: &str) -> Option<&str> {
        self.values(moment).find(|&(known, _)| known == name).map(|(_, value)| value)
    }

    /// The variable's value, if all of it is known.
    pub fn value(&self, moment: Moment, name: &str) -> Option<&str> {
        self.reading(moment, name).filter(|value| is_whole(value))
    }

    /// Every variable's value, if all are known.
    pub fn state(&self, moment: Moment) -> Option<Vec<&str>> {
        moment.site.variables.iter().map(|(name, _)| self.value(moment, name)).collect()
    }

    pub fn result(&self, call: &Call) -> Option<&str> {
        self.value(call.exit?, "return")
    }

    /// The call's caller, that one's caller, and so on.
    pub fn waiting_for(&self, call: &Call) -> impl Iterator<Item = &Call> {
        std::iter::successors(call.caller, |&at| self.calls[at].caller).map(|at| &self.calls[at])
    }

    /// Such as `` `climb(left = 2, chosen = [1])` ``.
    pub fn name(&self, call: &Call) -> String {
        let argument = |&(name, _): &(&str, _)| match self.value(call.entry, name) {
            Some(value) if text::width(value) <= LONGEST_VALUE => format!("{name} = {value}"),
            _ => name.into(),
        };
        let arguments = call.entry.site.variables.iter().map(argument).join(", ");
        format!("`{}({arguments})`", call.function().name)
    }

    /// Such as `` `i = 2` and `list = [5, 1]` ``: the innermost few of the wanted variables.
    pub fn equations(&self, moment: Moment, is_wanted: impl Fn(&str) -> bool) -> Option<String> {
        let wanted = self.values(moment).filter(|(name, _)| is_wanted(name));
        let equations = wanted.map(|(name, value)| format!("`{name} = {}`", short(value)));
        listed(equations.tail(5).collect())
    }
}

/// Whether it is what a search returns when it has found nothing.
pub fn is_nothing(result: &str) -> bool {
    matches!(result, "0" | "false" | "None" | "[]")
}

pub fn short(value: &str) -> String {
    one_line(value, LONGEST_VALUE)
}

/// `a, b and c`.
pub fn listed(mut things: Vec<String>) -> Option<String> {
    let last = things.pop()?;
    Some(if things.is_empty() { last } else { format!("{} and {last}", things.join(", ")) })
}
