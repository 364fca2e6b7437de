//! Questions on what a variable holds.
//!
//! The wrong answers are those of a student who thinks that all calls share one set of variables,
//! or that a return undoes a change by itself.

use super::excerpt::{Excerpt, readable};
use super::question::{Answer, Question, Topic};
use crate::trace::data::Event;
use crate::trace::site::{Site, Usage};
use crate::trace::{CallRef, StepRef};
use crate::value::Value;
use crate::words::{Code, Prompt, Reason};

/// A variable of a call, and its value at the step `to`.
struct Target<'a> {
    excerpt: &'a Excerpt,
    call: CallRef<'a>,
    at: StepRef<'a>,
    to: StepRef<'a>,
    site: &'static Site,
    name: &'static str,
    value: Value<'a>,
}

/// Asks, at the step before this one, what each variable will hold here.
pub fn at<'a>(excerpt: &'a Excerpt, to: StepRef<'a>) -> impl Iterator<Item = Question<'a>> {
    let is_a_stop = matches!(to.event, Event::Line | Event::Return { .. });
    to.values().filter(move |(_, value)| is_a_stop && readable(value)).filter_map(
        move |(name, value)| {
            // A name that is declared twice may mean another variable at each of the two steps.
            let site = to.site().filter(|site| !site.function.redeclared.contains(&name))?;
            let target =
                Target { excerpt, call: to.call()?, at: to.previous()?, to, site, name, value };
            match target.at.event {
                Event::Return { .. } if target.is_lent() => target.after_lending(),
                Event::Return { .. } => target.after_return(),
                _ => target.after_line(target.at.line()?),
            }
        },
    )
}

impl<'a> Target<'a> {
    /// The call that returns must show the value, or else it isn't on the screen.
    fn after_lending(&self) -> Option<Question<'a>> {
        self.at.value(self.name)?;
        let mut question = self.question(Topic::Undo);
        for earlier in self.held_in(self.call) {
            question.wrong(earlier, Reason::ReturnUndoesNothing { name: Code::new(self.name) });
        }
        question.finished()
    }

    /// The caller's variables are hidden, so the value must follow from its label and the code.
    /// That rules out a loop's variables, which depend on how far the loop has got.
    fn after_return(&self) -> Option<Question<'a>> {
        let shows_all = self.excerpt.shown_arguments(self.call)?.iter().all(Option::is_some);
        let is_in_a_loop = self.site.around().chain([self.site]).any(Site::is_a_loop);
        let is_as_given = self.call.start().value(self.name) == Some(self.value);
        if !shows_all || is_in_a_loop && !is_as_given {
            return None;
        }
        let (mut question, callee) = (self.question(Topic::OwnVariable), self.at.call()?);
        for other in [callee].into_iter().chain(self.call.stack().skip(1)).chain(callee.children())
        {
            if let Some(held) = self.held_in(other).next() {
                let (name, call) = (Code::new(self.name), self.excerpt.name(other));
                question.wrong(held, Reason::OtherCallsVariable { name, call });
            }
        }
        question.finished()
    }

    fn after_line(&self, site: &Site) -> Option<Question<'a>> {
        let before = self.at.value(self.name).filter(|it| readable(it) && *it != self.value)?;
        site.variable(self.name).filter(|variable| variable.usage == Usage::Changed)?;
        let is_undo =
            self.is_lent() && self.held_in(self.call).any(|it| it == self.holds(self.value));
        let mut question = self.question(if is_undo { Topic::Undo } else { Topic::Change });
        let (name, line) = (|| Code::new(self.name), site.line + 1);
        question.wrong(self.holds(before), Reason::BeforeLine { name: name(), line });
        for earlier in self.held_in(self.call) {
            question.wrong(earlier, Reason::NotRestored { name: name(), line });
        }
        question.finished()
    }

    fn question(&self, topic: Topic) -> Question<'a> {
        let (name, call) = (Code::new(self.name), self.excerpt.name(self.call));
        let prompt = match self.to.line() {
            Some(site) => Prompt::VariableAtLine { name, call, line: site.line + 1 },
            None => Prompt::VariableAtReturn { name, call },
        };
        Question::new(self.excerpt, topic, (self.at, self.to), prompt, self.holds(self.value))
    }

    fn holds(&self, value: Value<'a>) -> Answer<'a> {
        Answer::Holds { name: self.name, value }
    }

    fn is_lent(&self) -> bool {
        self.site.function.lent.contains(&self.name)
    }

    /// Returns what a variable of this name has held in that call so far, from the latest back.
    fn held_in(&self, call: CallRef<'a>) -> impl Iterator<Item = Answer<'a>> {
        let earlier = call.steps().rev().filter(|step| step.index < self.to.index);
        earlier.filter_map(|step| step.value(self.name)).filter(readable).map(|it| self.holds(it))
    }
}
