//! The start of a run, indexed for asking questions about it.

use super::question::code;
use crate::Run;
use crate::draw::player::playback::MAX_LABEL;
use crate::draw::tree::name;
use crate::text;
use crate::trace::data::{Event, Readings, Site, Step};

/// Nobody traces further than this by hand.
const MAX_STEPS: usize = 1_000;
/// A longer value is no option to read at a glance.
const MAX_VALUE: usize = 60;

pub struct Story<'a> {
    pub steps: &'a [Step],
    pub readings: &'a Readings,
    /// In the order in which they start. A call is known by its position here.
    pub calls: Vec<Call>,
    /// The call that each step belongs to.
    pub owners: Vec<Option<usize>>,
    /// The run ends where the story does.
    pub is_whole: bool,
}

pub struct Call {
    pub label: String,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    /// The steps at which it starts and returns.
    pub start: usize,
    pub end: Option<usize>,
    pub answer: Option<String>,
    /// Where its caller waits.
    pub from: Option<&'static Site>,
    /// A call with the same label is on the stack with it.
    has_twin: bool,
}

impl<'a> Story<'a> {
    pub fn of(run: &'a Run) -> Self {
        Self::of_the_first(MAX_STEPS, run)
    }

    pub fn of_the_first(most: usize, run: &'a Run) -> Self {
        let all = &run.0.steps;
        let steps = &all[..run.0.lines_end.unwrap_or(all.len()).min(most)];
        let is_whole = steps.len() == all.len() && run.0.has_every_step && run.0.stop.is_none();
        let mut story =
            Self { steps, readings: &run.0.readings, calls: vec![], owners: vec![], is_whole };
        let mut stack = vec![];
        for (at, step) in steps.iter().enumerate() {
            if let Event::Call { label, from, .. } = &step.event {
                story.add_call(name(label, stack.len(), MAX_LABEL), at, *from, &stack);
                stack.push(story.calls.len() - 1);
            }
            story.owners.push(stack.last().copied());
            if let Event::Return { answer, .. } = &step.event
                && let Some(call) = stack.pop()
            {
                story.calls[call].end = Some(at);
                story.calls[call].answer = answer.as_deref().and_then(readable);
            }
        }
        story
    }

    fn add_call(
        &mut self,
        label: String,
        start: usize,
        from: Option<&'static Site>,
        stack: &[usize],
    ) {
        let (number, parent) = (self.calls.len(), stack.last().copied());
        let twin = stack.iter().copied().rfind(|&other| self.calls[other].label == label);
        if let Some(twin) = twin {
            self.calls[twin].has_twin = true;
        }
        if let Some(parent) = parent {
            self.calls[parent].children.push(number);
        }
        let (children, has_twin) = (vec![], twin.is_some());
        self.calls.push(Call {
            label,
            parent,
            children,
            start,
            end: None,
            answer: None,
            from,
            has_twin,
        });
    }

    /// Its label, with its number on the call stack if that is needed to tell it from another.
    pub fn name(&self, call: usize) -> String {
        let Call { label, has_twin, .. } = &self.calls[call];
        code(&if *has_twin { format!("#{} {label}", call + 1) } else { label.clone() })
    }

    /// The call, its caller, and so on up to the first.
    pub fn stack(&self, call: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(call), |&call| self.calls[call].parent)
    }

    /// The steps of this call itself, without those of the calls that it makes.
    pub fn steps_of(&self, call: usize) -> impl DoubleEndedIterator<Item = usize> {
        let Call { start, end, .. } = self.calls[call];
        (start..=end.unwrap_or(self.steps.len() - 1))
            .filter(move |&at| self.owners[at] == Some(call))
    }

    /// Those of them that come before this step, from the latest back.
    pub fn steps_before(&self, call: usize, step: usize) -> impl Iterator<Item = usize> {
        self.steps_of(call).rev().filter(move |&at| at < step)
    }

    pub fn site(&self, at: usize) -> Option<&'static Site> {
        self.steps[at].snapshot.site
    }

    /// The name of the call's function, if that is watched.
    pub fn function(&self, call: usize) -> Option<&'static str> {
        Some(self.site(self.calls[call].start)?.function.name)
    }

    /// The variables that can be read at this step, and are short enough to ask about.
    pub fn variables(&self, at: usize) -> impl Iterator<Item = (&'static str, String)> {
        let all = self.readings.of(&self.steps[at].snapshot).filter(|(name, ..)| *name != "return");
        all.filter_map(|(name, _, value)| Some((name, readable(value?)?)))
    }

    pub fn value(&self, at: usize, variable: &str) -> Option<String> {
        self.variables(at).find(|(name, _)| *name == variable).map(|(_, value)| value)
    }
}

/// Two values that were cut short can't be told apart, so neither is an option.
fn readable(value: &str) -> Option<String> {
    Some(text::one_line(value, MAX_VALUE)).filter(|line| !line.is_empty() && !line.contains('…'))
}
