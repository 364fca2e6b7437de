//! Questions on where a run goes next.
//!
//! The wrong answers are those of a student who thinks that calls go level by level, that a base
//! case ends everything, that a dead end goes back to the start, or that recursion is a loop.

use itertools::Itertools;

use super::question::{Answer, Question, Topic, code};
use super::story::Story;
use crate::trace::data::Event;

const NO_CALL: &str = "None: the recursion is over";

/// Which call starts next? It is asked at a call or a return.
pub fn next_call(story: &Story<'_>, at: usize) -> Option<Question> {
    let (calls, owner) = (&story.calls, story.owners[at]?);
    let running = match story.steps[at].event {
        Event::Call { .. } => owner,
        Event::Return { .. } => calls[owner].parent?,
        _ => return None,
    };
    let prompt = "Which call starts next?".to_string();
    let answer = |caller: usize, call: usize| {
        Answer::new(format!("{} calls {}", story.name(caller), code(&calls[call].label))).on(call)
    };
    let made =
        |caller: usize| calls[caller].children.iter().rfind(|&&call| calls[call].start <= at);
    let to_come = |caller: usize| calls[caller].children.iter().filter(|&&c| calls[c].start > at);
    let repeat = |question: &mut Question, caller: usize| {
        if let Some(&again) = made(caller) {
            let why = format!("{} has made that call already.", story.name(caller));
            question.wrong(answer(caller, again), why);
        }
    };

    let Some(next) = calls.iter().position(|call| call.start > at) else {
        let steps = (at, story.is_whole.then_some(story.steps.len() - 1)?);
        let mut question = Question::new(Topic::NextCall, steps, prompt, Answer::new(NO_CALL));
        for caller in story.stack(running) {
            repeat(&mut question, caller);
        }
        question.answers.iter_mut().for_each(|answer| answer.call = None);
        return question.finished();
    };
    let caller = calls[next].parent?;
    let has_returned = calls.iter().any(|call| call.end.is_some_and(|end| end <= at));
    let topic = if has_returned || caller != running { Topic::NextCall } else { Topic::FirstCall };
    let mut question = Question::new(topic, (at, calls[next].start), prompt, answer(caller, next));
    let (name, label) = (story.name(caller), code(&calls[next].label));

    let early = story.stack(caller).tuple_windows().filter_map(|(busy, waiting)| {
        let [waiter, awaited] = [waiting, busy].map(|call| story.name(call));
        let why = format!("{waiter} can't make its next call until {awaited} has returned.");
        Some((answer(waiting, *to_come(waiting).next()?), why))
    });
    let early = early.collect_vec();
    for (wrong, why) in [early.first(), early.last()].into_iter().flatten().cloned() {
        question.wrong(wrong, why);
    }
    if caller != owner {
        question.wrong(Answer::new(NO_CALL), format!("{name} still has a call to make."));
    }
    if let Some(&later) = to_come(caller).nth(1) {
        question.wrong(answer(caller, later), format!("{name} calls {label} before that."));
    }
    repeat(&mut question, caller);
    if let Some(&deeper) = calls[next].children.first() {
        let why = format!("The new {label} has to start before it can make a call.");
        question.wrong(answer(next, deeper), why);
    }
    question.wrong(Answer::new(NO_CALL), format!("{name} still has a call to make."));
    question.finished()
}

/// Where does the run go on when this call returns?
pub fn resuming(story: &Story<'_>, call: usize) -> Option<Question> {
    let (caller, end) = (story.calls[call].parent?, story.calls[call].end?);
    let at = Some(end - 1).filter(|&at| story.owners[at] == Some(call))?;
    let [name, callers_name] = [call, caller].map(|call| story.name(call));
    let back = |callee: usize, waiting: usize| {
        let line = story.calls[callee].from.map(|site| format!(", at line {}", site.line + 1));
        Answer::new(format!("In {}{}", story.name(waiting), line.unwrap_or_default())).on(waiting)
    };
    let prompt = format!("When {name} returns, where does the run go on?");
    let mut question = Question::new(Topic::Resuming, (at, end), prompt, back(call, caller));

    if let Some((below, root)) = story.stack(caller).tuple_windows().last() {
        let why =
            format!("A return goes back one level only, so {} still waits.", story.name(root));
        question.wrong(back(below, root), why);
    }
    let why = format!("A return ends one call only, and {callers_name} is waiting for it.");
    question.wrong(Answer::new("Nowhere: the run is over"), why);
    let why = format!("Recursion isn't a loop. Once {name} has returned, that call is over.");
    question.wrong(Answer::new(format!("In {name}, from its start")).on(call), why);
    question.finished()
}

/// In which order do the calls that wait for this base case go on?
pub fn order(story: &Story<'_>, call: usize) -> Option<Question> {
    let leaf = Some(&story.calls[call]).filter(|leaf| leaf.children.is_empty())?;
    let waiting = story.stack(call).skip(1).take(3).collect_vec();
    if waiting.len() < 2 || waiting.iter().any(|&call| story.calls[call].end.is_none()) {
        return None;
    }
    let names = waiting.iter().map(|&call| story.name(call)).collect_vec();
    let prompt = "In which order do these waiting calls go on with their work?";
    let right = Answer::new(names.join(", then "));
    let mut question = Question::new(Topic::Order, (leaf.start, leaf.end?), prompt.into(), right);
    let why = format!("{} can't go on until {} has returned.", names[1], names[0]);
    question.wrong(Answer::new(names.iter().rev().join(", then ")), why);
    let why = format!("{} goes on too, once {} has returned to it.", names[1], names[0]);
    question.wrong(Answer::new(format!("Only {} ever does", names[0])), why);
    question.finished()
}
