//! Questions on where a run goes next.
//!
//! The wrong answers are those of a student who thinks that calls go level by level, that a base
//! case ends everything, that a dead end goes back to the start, or that recursion is a loop.

use itertools::Itertools;

use super::excerpt::Excerpt;
use super::question::{Answer, Question, Topic};
use crate::trace::data::Event;
use crate::trace::{CallRef, StepRef};
use crate::words::{Code, Prompt, Reason};

/// Asks which call starts next, if this step is a call or a return.
pub fn next_call<'a>(excerpt: &'a Excerpt, at: StepRef<'a>) -> Option<Question<'a>> {
    let running = match at.event {
        Event::Call { .. } => at.call()?,
        Event::Return { .. } => at.call()?.parent()?,
        _ => return None,
    };
    let to_come =
        |caller: CallRef<'a>| caller.children().filter(move |it| it.start().index > at.index);
    let repeat = |question: &mut Question<'a>, caller: CallRef<'a>| {
        if let Some(made) = caller.children().rfind(|it| it.start().index <= at.index) {
            question
                .wrong(Answer::Call(made), Reason::MadeAlready { caller: excerpt.name(caller) });
        }
    };

    let Some(next) = running.stack().find_map(|caller| to_come(caller).next()) else {
        let is_the_end =
            excerpt.is_whole() && excerpt.tree.calls().last()?.start().index <= at.index;
        let steps = (at, excerpt.tree.steps().last().filter(|_| is_the_end)?);
        let mut question =
            Question::new(excerpt, Topic::NextCall, steps, Prompt::NextCall, Answer::NoCall);
        running.stack().for_each(|caller| repeat(&mut question, caller));
        return question.finished();
    };
    let parent = next.parent()?;
    // Until the first return, each call lies one level below the one before.
    let topic = if next.level == next.index { Topic::FirstCall } else { Topic::NextCall };
    let mut question =
        Question::new(excerpt, topic, (at, next.start()), Prompt::NextCall, Answer::Call(next));
    let (caller, callee) = (excerpt.name(parent), Code::new(excerpt.label(next)));

    let waiting = parent.stack().tuple_windows();
    let early =
        waiting.filter_map(|(busy, it)| Some((busy, it, to_come(it).next()?))).collect_vec();
    for &(busy, waiting, call) in early.first().into_iter().chain(early.last()) {
        let reason =
            Reason::StillWaiting { caller: excerpt.name(waiting), awaited: excerpt.name(busy) };
        question.wrong(Answer::Call(call), reason);
    }
    let not_over = Reason::CallToCome { caller: caller.clone() };
    if Some(parent) != at.call() {
        question.wrong(Answer::NoCall, not_over.clone());
    }
    if let Some(later) = to_come(parent).nth(1) {
        question
            .wrong(Answer::Call(later), Reason::OtherCallFirst { caller, callee: callee.clone() });
    }
    repeat(&mut question, parent);
    if let Some(deeper) = next.children().next() {
        question.wrong(Answer::Call(deeper), Reason::NotStarted { callee });
    }
    question.wrong(Answer::NoCall, not_over);
    question.finished()
}

/// Asks where the run goes on when this call returns.
pub fn resuming<'a>(excerpt: &'a Excerpt, call: CallRef<'a>) -> Option<Question<'a>> {
    let (caller, end) = (call.parent()?, call.end()?);
    let at = end.previous().filter(|step| step.call() == Some(call))?;
    let prompt = Prompt::Resuming { call: excerpt.name(call) };
    let mut question =
        Question::new(excerpt, Topic::Resuming, (at, end), prompt, Answer::After(call));
    if let Some((below, root)) = caller.stack().tuple_windows().last() {
        question.wrong(Answer::After(below), Reason::OneLevel { root: excerpt.name(root) });
    }
    question.wrong(Answer::Nowhere, Reason::OneCall { caller: excerpt.name(caller) });
    question.wrong(Answer::Restart(call), Reason::NoLoop { call: excerpt.name(call) });
    question.finished()
}

/// Asks in which order the calls that wait for this base case go on.
pub fn order<'a>(excerpt: &'a Excerpt, call: CallRef<'a>) -> Option<Question<'a>> {
    let waiting = call.stack().skip(1).take(3).collect_vec();
    let [inner, outer] = [waiting.first()?, waiting.get(1)?].map(|&call| excerpt.name(call));
    if call.totals.calls > 1 || waiting.iter().any(|call| call.unfinished) {
        return None;
    }
    let (steps, right) = ((call.start(), call.end()?), Answer::Order(waiting.clone()));
    let mut question = Question::new(excerpt, Topic::Order, steps, Prompt::Order, right);
    let reason = Reason::InnerFirst { outer: outer.clone(), inner: inner.clone() };
    question.wrong(Answer::Order(waiting.iter().rev().copied().collect()), reason);
    question.wrong(Answer::Order(vec![waiting[0]]), Reason::OuterToo { outer, inner });
    question.finished()
}
