//! What a sheet prints about the run with one question. It is the least that the question needs.

use itertools::Itertools;

use crate::draw::interactive::questions::{Answer, Question, QuestionKind};
use crate::trace::data::Reading;
use crate::trace::{CallRef, StepRef};
use crate::value::Value;

/// Of a deeper stack, only this many calls are listed.
const MAX_CALLS: usize = 6;

/// The run at the moment of a question.
#[derive(Clone)]
pub struct Situation<'a> {
    /// The calls that are listed, from the outermost down to the running one.
    pub frames: Vec<Frame<'a>>,
    /// The calls whose results are printed.
    pub returned: Vec<CallRef<'a>>,
}

/// A call on the stack.
#[derive(Clone)]
pub struct Frame<'a> {
    pub call: CallRef<'a>,
    /// The call that it is waiting for.
    pub awaited: Option<CallRef<'a>>,
    pub variables: Vec<(&'static str, Value<'a>)>,
}

impl<'a> Situation<'a> {
    /// Returns the situation for a question, or `None` if the question needs more than fits.
    pub fn of(question: &Question<'a>) -> Option<Self> {
        let (running, subject) = (question.at.call()?, question.to.call()?);
        // These depend only on one call, and not on how the run got there.
        let is_local = matches!(
            question.kind(),
            QuestionKind::Result
                | QuestionKind::CallCount
                | QuestionKind::Variable
                | QuestionKind::Choice
        );
        let outermost = running.stack().position(|call| subject.stack().contains(&call))?;
        let listed = if is_local { outermost + 1 } else { MAX_CALLS };
        let own = Frame { call: running, awaited: None, variables: question.at.values().collect() };
        let callers = running.stack().tuple_windows().map(|(awaited, call)| {
            let before = call.lines().rfind(|(step, _)| step.index < awaited.start().index);
            let variables = before.filter(|_| !question.hides_callers()).map(|(it, _)| steady(it));
            Frame { call, awaited: Some(awaited), variables: variables.unwrap_or_default() }
        });
        let mut frames = [own].into_iter().chain(callers).take(listed).collect_vec();
        frames.reverse();
        // A list of results isn't needed for any answer, and would show the order of the calls.
        let is_of_results =
            |call: CallRef<'_>, name| call.function().is_some_and(|it| it.only_collects_in(name));
        if matches!(*question.right(), Answer::Holds { name, .. } if is_of_results(subject, name)) {
            return None;
        }
        for Frame { call, variables, .. } in &mut frames {
            variables.retain(|(name, _)| question.needs_data() && !is_of_results(*call, name));
        }
        // A caller's next line may depend on the result that it is just getting.
        let mut returned = Vec::from_iter(
            Some(running).filter(|it| it.end().is_some_and(|end| end.index == question.at.index)),
        );
        if question.kind() == QuestionKind::Result {
            returned = subject.children().collect();
        }
        returned.retain(|call| call.result().is_some());
        (outermost < MAX_CALLS && returned.len() <= MAX_CALLS).then_some(Self { frames, returned })
    }

    /// Returns every call that is named.
    pub fn calls(&self) -> impl Iterator<Item = CallRef<'a>> {
        self.frames.iter().map(|frame| frame.call).chain(self.returned.iter().copied())
    }
}

/// Returns the variables that the calls made from this line can't change.
fn steady(step: StepRef<'_>) -> Vec<(&'static str, Value<'_>)> {
    let steady =
        step.readings().filter(|(_, it, _)| matches!(it, Reading::Value { is_steady: true, .. }));
    steady.filter_map(|(name, ..)| Some((name, step.value(name)?))).collect()
}
