//! Questions on what one call does: the value that it returns, and the calls that it makes.

use super::question::{Answer, MAX_SPAN, Question, Topic, code};
use super::story::Story;

fn topic(story: &Story<'_>, call: usize) -> Topic {
    if story.calls[call].children.is_empty() { Topic::BaseCase } else { Topic::Result }
}

/// What does this call return? It is asked once the calls that it makes have returned.
pub fn result(story: &Story<'_>, call: usize) -> Option<Question> {
    let (calls, name) = (&story.calls, story.name(call));
    let (this, right) = (&calls[call], calls[call].answer.as_deref()?);
    let at = this.children.last().map_or(Some(this.start), |&last| calls[last].end)?;
    let prompt = format!("What does {name} return?");
    let mut question =
        Question::new(topic(story, call), (at, this.end?), prompt, Answer::new(code(right)));
    let mut wrong = |value: Option<&str>, why: String| {
        if let Some(value) = value {
            question.wrong(Answer::new(code(value)), why);
        }
    };

    let is_alike = |other: &usize| story.function(*other) == story.function(call);
    let has_returned = |other: &usize| calls[*other].end.is_some_and(|end| end <= at);
    let returned = || (0..calls.len()).rev().filter(has_returned).filter(is_alike);
    for child in this.children.iter().rev().copied().filter(is_alike).take(2) {
        let why = format!("That is what {} returned to {name}.", story.name(child));
        wrong(calls[child].answer.as_deref(), why);
    }
    if let Some(leaf) = returned().find(|&other| other > call && calls[other].children.is_empty()) {
        let why = format!("That is what {} returned, to its own caller only.", story.name(leaf));
        wrong(calls[leaf].answer.as_deref(), why);
    }
    let is_number = |value: &str| value.parse::<f64>().is_ok();
    let mut arguments = story.variables(this.start).filter(|(_, value)| is_number(value));
    if let Some((argument, value)) = arguments.next().filter(|_| is_number(right)) {
        wrong(
            Some(&value),
            format!("That is its argument {}, and not its result.", code(argument)),
        );
    }
    for other in returned() {
        let why = format!("That is what an earlier call, {}, returned.", story.name(other));
        wrong(calls[other].answer.as_deref().filter(|_| other < call), why);
    }
    let opposite = right.parse::<bool>().map(|right| (!right).to_string()).ok();
    wrong(opposite.as_deref(), format!("{name} returns {}.", code(right)));
    question.finished()
}

/// How many recursive calls does this call make?
pub fn calls_made(story: &Story<'_>, call: usize) -> Option<Question> {
    let (calls, name, function) = (&story.calls, story.name(call), story.function(call)?);
    let (start, end) = (calls[call].start, calls[call].end?);
    if end - start > MAX_SPAN {
        return None;
    }
    let is_recursive = |other: &usize| story.function(*other) == Some(function);
    let made = |caller: usize| calls[caller].children.iter().copied().filter(is_recursive).count();
    // In a function that never calls itself there would be nothing to think about.
    let busiest = (0..calls.len()).filter(is_recursive).map(made).max().filter(|&most| most > 0)?;

    let prompt = format!("How many times does {name} itself call {}?", code(function));
    let count = |calls: usize| Answer::new(calls.to_string());
    let mut question = Question::new(topic(story, call), (start, end), prompt, count(made(call)));
    let below = (call + 1..calls.len()).filter(|&other| calls[other].start < end);
    let why = format!("That includes the calls that are made further down, and not by {name}.");
    question.wrong(count(below.filter(is_recursive).count()), why);
    let why = match made(call) {
        0 => format!("{name} returns without calling {}.", code(function)),
        made => format!("{name} makes {made} before it returns."),
    };
    for other in [busiest, 0, 1] {
        question.wrong(count(other), why.clone());
    }
    question.finished()
}
