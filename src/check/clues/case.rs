//! One recorded run of the learner's function, and how a clue quotes its parts.

use itertools::Itertools;

use crate::Stop;
use crate::text::{self, one_line};
use crate::trace::site::{Item, Site};
use crate::trace::{CallRef, CallTree, StepRef};
use crate::value::Value;
use crate::words::{Code, Line, List};

/// In character cells. A longer value would drown the sentence.
const MAX_VALUE: usize = 48;

/// A run on one input, and how it was judged.
pub struct Case {
    pub input: String,
    pub tree: CallTree,
    pub passed: bool,
    /// The learner's answer and the right one. Both are `None` if the exercise has no single right
    /// answer, or if the answer is very long.
    pub given: Option<String>,
    pub wanted: Option<String>,
    /// The answers are lists whose order doesn't matter.
    pub is_unordered: bool,
}

impl Case {
    /// Returns the learner's answer.
    pub fn given(&self) -> Option<Value<'_>> {
        self.given.as_deref().map(Value::new)
    }

    /// Returns the right answer.
    pub fn wanted(&self) -> Option<Value<'_>> {
        self.wanted.as_deref().map(Value::new)
    }

    /// Returns why the run was cut short, if it was.
    pub fn stop(&self) -> Option<&Stop> {
        self.tree.run.0.stop.as_ref()
    }

    /// Returns whether every line that ran is among the steps.
    pub fn is_whole(&self) -> bool {
        let run = &self.tree.run.0;
        let is_all_here = run.inner.is_none() && run.stop != Some(Stop::OtherThreads);
        run.has_every_step && run.lines_end.is_none() && is_all_here
    }

    /// Returns each step that stands before a line, with its site.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = (StepRef<'_>, &'static Site)> + Clone {
        self.tree.steps().filter_map(|step| Some((step, step.line()?)))
    }

    /// Returns a function that seems to do the work out of sight. It is called where the run
    /// stopped or, if no watched function called another, anywhere.
    pub fn unwatched(&self) -> Option<&'static str> {
        let stopped_at = self.tree.run.0.stopped_at;
        let all = self.lines().filter(|_| stopped_at.is_none() && self.tree.calls.len() == 1);
        let sites = stopped_at.into_iter().chain(all.map(|(_, site)| site));
        sites.flat_map(|site| site.items).find_map(|item| match *item {
            Item::Function(name) if self.tree.functions().all(|it| it.name != name) => Some(name),
            _ => None,
        })
    }
}

/// Quotes a value, cut short if it is long.
pub fn short(value: Value<'_>) -> Code {
    Code::new(one_line(value.text(), MAX_VALUE))
}

/// Quotes a variable with its value, as in `n = 3`.
pub fn binding(name: &str, value: Value<'_>) -> Code {
    Code::binding(name, &one_line(value.text(), MAX_VALUE))
}

/// Quotes the innermost few of the wanted variables at this step.
pub fn bindings(step: StepRef<'_>, is_wanted: impl Fn(&str) -> bool) -> Option<List<Code>> {
    let wanted = step.values().filter(|(name, _)| is_wanted(name));
    List::of(wanted.map(|(name, value)| binding(name, value)).tail(5))
}

/// Quotes a call, as in `climb(left = 2, chosen = [1])`. A long argument goes by its name.
pub fn quoted_call(call: CallRef<'_>) -> Option<Code> {
    let argument = |(name, _, value): (&str, _, Option<&str>)| match value {
        Some(value) if text::width(value) <= MAX_VALUE => format!("{name} = {value}"),
        _ => name.into(),
    };
    let arguments = call.start().readings().map(argument).join(", ");
    Some(Code::new(format!("{}({arguments})", call.function()?.name)))
}

/// Quotes the line of a site.
pub fn line(site: &Site) -> Line {
    Line { number: site.line + 1, code: Code::new(one_line(site.code, 100)) }
}
