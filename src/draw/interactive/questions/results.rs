//! Questions on what one call does: the value that it returns, and the calls that it makes.

use super::excerpt::{Excerpt, readable};
use super::question::{Answer, Question, Topic};
use crate::trace::CallRef;
use crate::value::Value;
use crate::words::{Code, Prompt, Reason};

fn topic(call: CallRef<'_>) -> Topic {
    if call.totals.calls == 1 { Topic::BaseCase } else { Topic::Result }
}

/// Asks what this call returns, once the calls that it makes have returned.
pub fn result<'a>(excerpt: &'a Excerpt, call: CallRef<'a>) -> Option<Question<'a>> {
    let (name, right) = (|| excerpt.name(call), call.result().filter(readable)?);
    let at = call.children().next_back().map_or(Some(call.start()), CallRef::end)?;
    let (steps, prompt) = ((at, call.end()?), Prompt::Result { call: name() });
    let mut question = Question::new(excerpt, topic(call), steps, prompt, Answer::Result(right));
    let mut wrong = |value: Option<Value<'a>>, reason| {
        if let Some(value) = value.filter(readable) {
            question.wrong(Answer::Result(value), reason);
        }
    };

    for child in call.recursive_calls().rev().take(2) {
        wrong(child.result(), Reason::ResultOfChild { child: excerpt.name(child), call: name() });
    }
    let is_alike = |other: &CallRef<'_>| other.function() == call.function();
    if let Some(leaf) = call.descendants().filter(is_alike).rfind(|it| it.totals.calls == 1) {
        wrong(leaf.result(), Reason::ResultOfLeaf { leaf: excerpt.name(leaf) });
    }
    let argument = call.start().values().find(|(_, value)| value.is_a_number());
    if let Some((name, value)) = argument.filter(|_| right.is_a_number()) {
        wrong(Some(value), Reason::Argument { name: Code::new(name) });
    }
    let has_returned =
        |it: &CallRef<'_>| it.end().is_some_and(|end| end.index < call.start().index);
    for other in excerpt.tree.calls().rev().filter(has_returned).filter(is_alike).take(20) {
        wrong(other.result(), Reason::ResultOfEarlier { call: excerpt.name(other) });
    }
    let opposite = right.boolean().map(|right| Value::new(if right { "false" } else { "true" }));
    wrong(opposite, Reason::Returns { call: name(), result: Code::new(right.text()) });
    question.finished()
}

/// Asks how many recursive calls this call makes.
pub fn call_count<'a>(excerpt: &'a Excerpt, call: CallRef<'a>) -> Option<Question<'a>> {
    let (name, function) = (|| excerpt.name(call), Code::new(call.function()?.name));
    let is_alike = |other: &CallRef<'_>| other.function() == call.function();
    let made = |caller: CallRef<'_>| caller.recursive_calls().count();
    // In a function that never calls itself there would be nothing to think about.
    let busiest = excerpt.tree.calls().filter(is_alike).map(made).max().filter(|&most| most > 0)?;

    let prompt = Prompt::CallCount { call: name(), function: function.clone() };
    let (steps, right) = ((call.start(), call.end()?), Answer::Count(made(call)));
    let mut question = Question::new(excerpt, topic(call), steps, prompt, right);
    let below = call.descendants().filter(is_alike).count();
    question.wrong(Answer::Count(below), Reason::CallsFurtherDown { call: name() });
    let reason = match made(call) {
        0 => Reason::MakesNone { call: name(), function },
        count => Reason::Makes { call: name(), count: count.into() },
    };
    for other in [busiest, 0, 1] {
        question.wrong(Answer::Count(other), reason.clone());
    }
    question.finished()
}
