//! Decides whether what is printed with one question shows an answer.
//!
//! A call stands for every call with a label like its own, because a second `fib(2)` does just what
//! the first one did.

use super::situation::Situation;
use crate::draw::interactive::questions::{Answer, Question};
use crate::trace::CallRef;

/// Returns whether a question's situation shows its own answer.
pub fn own_answer<'a>(situation: &Situation<'a>, question: &Question<'a>) -> bool {
    states_the_answer(situation, &situation.calls().collect::<Vec<_>>(), question)
}

/// Returns whether the situation or the options of the `printed` question show the answer to the
/// `asked` one.
pub fn other_answer<'a>(
    situation: &Situation<'a>,
    printed: &Question<'a>,
    asked: &Question<'a>,
) -> bool {
    let offered = printed.options.iter().filter_map(|(answer, _)| match answer {
        Answer::Call(call) => Some(*call),
        _ => None,
    });
    let calls: Vec<_> = situation.calls().chain(offered).collect();
    let Some(subject) = asked.to.call() else { return true };
    let is_like = |a, b| asked.excerpt.labels_match(a, b);
    // The subject is seen at a later moment, or another call like it is seen at any moment.
    let is_seen = |call, moment: usize| {
        is_like(call, subject) && (call != subject || moment > asked.at.index)
    };
    let shows_progress = || {
        situation.frames.iter().any(|frame| is_seen(frame.call, printed.at.index))
            || calls
                .iter()
                .any(|it| it.parent().is_some_and(|parent| is_seen(parent, it.start().index)))
    };
    let pieces = |question: &Question<'_>, place: usize| {
        question.at.snapshot.picture.as_ref()?.pieces()?.pieces.get(place).copied()
    };
    states_the_answer(situation, &calls, asked)
        || match *asked.right() {
            Answer::After(call) => {
                printed.needs_data() && calls.iter().any(|&it| is_like(it, call))
            }
            Answer::Count(_) | Answer::Taken { .. } | Answer::Rejected => shows_progress(),
            Answer::Place { index, .. } => {
                printed.at.index > asked.at.index && pieces(printed, index) > pieces(asked, index)
            }
            _ => false,
        }
}

/// Returns whether the answer is one of the named `calls`, a printed result or a printed variable.
fn states_the_answer<'a>(
    situation: &Situation<'a>,
    calls: &[CallRef<'a>],
    asked: &Question<'a>,
) -> bool {
    let is_like = |a: Option<_>, b: Option<_>| {
        a.zip(b).is_some_and(|(a, b)| asked.excerpt.labels_match(a, b))
    };
    match *asked.right() {
        Answer::Call(next) => calls.iter().any(|&it| is_like(Some(it), Some(next))),
        Answer::Result(value) => {
            let is_subject = |call| is_like(Some(call), asked.to.call());
            // A caller may have kept the result in a variable.
            let mut holders =
                situation.frames.iter().filter(|it| it.variables.iter().any(|it| it.1 == value));
            situation.returned.iter().any(|&call| is_subject(call))
                || holders.any(|frame| {
                    frame
                        .call
                        .children()
                        .take_while(|&it| Some(it) != frame.awaited)
                        .any(is_subject)
                })
        }
        Answer::Holds { name, value } => {
            situation.frames.iter().any(|frame| frame.variables.contains(&(name, value)))
                || calls.iter().any(|call| call.start().value(name) == Some(value))
        }
        _ => false,
    }
}
