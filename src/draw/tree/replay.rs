//! Calls that a recording didn't keep for its tree, rebuilt from the steps that it kept for the
//! player. These have no picture.

use std::borrow::Cow;

use crate::Run;
use crate::trace::data::{Call, Event, Label, Mark};

/// A tree this deep is thin enough to draw with more calls than a recording keeps.
const VERY_DEEP: usize = 1_000;

/// The calls that were kept, and the bottom of a very deep tree as well if the steps hold it.
pub fn calls_of_tree(run: &Run) -> Cow<'_, [Call]> {
    let lost_its_bottom = run.0.calls_per_level.len() > VERY_DEEP
        && (run.0.kept_calls.len() as u64) < run.0.totals.calls;
    if !(lost_its_bottom && run.0.has_every_step) {
        return Cow::from(&run.0.kept_calls);
    }
    let mut calls = first_calls(run);
    if calls.len() as u64 != run.0.totals.calls {
        return Cow::from(&run.0.kept_calls);
    }
    for kept in run.0.kept_calls.iter() {
        calls[kept.number as usize - 1] = kept.clone();
    }
    calls.into()
}

/// Every call that the steps hold. One that hadn't returned when they ended is `unfinished`.
pub fn first_calls(run: &Run) -> Vec<Call> {
    let (mut calls, mut open): (Vec<Call>, Vec<usize>) = (Vec::new(), Vec::new());
    for step in run.0.steps.iter() {
        if let Event::Call { label, choice, .. } = &step.event {
            let call = entered(calls.len() as u64 + 1, open.len(), label.clone());
            calls.push(Call { choice: choice.clone(), ..call });
            open.push(calls.len() - 1);
        }
        let Some(call) = open.last().map(|&position| &mut calls[position]) else { continue };
        match &step.event {
            Event::Call { .. } => call.totals.calls = 1,
            Event::Reject(_) => call.totals.rejections += 1,
            Event::Marked(mark) => call.totals.solutions += u64::from(*mark == Mark::Solution),
            Event::Return { answer, mark } => {
                (call.answer, call.mark, call.unfinished) = (answer.clone(), *mark, false);
                close(&mut calls, &mut open);
            }
            Event::Line | Event::Picture => {}
        }
    }
    while !open.is_empty() {
        close(&mut calls, &mut open);
    }
    calls
}

/// A call with nothing known but where it is and what it is called.
pub fn entered(number: u64, level: usize, label: Label) -> Call {
    Call {
        number,
        level,
        label,
        choice: None,
        answer: None,
        picture: None,
        mark: Mark::Plain,
        unfinished: true,
        totals: Default::default(),
    }
}

/// Ends the innermost open call, and adds its totals to its caller's.
fn close(calls: &mut [Call], open: &mut Vec<usize>) {
    if let (Some(call), Some(&caller)) = (open.pop(), open.last()) {
        let (below, totals) = (calls[call].totals, &mut calls[caller].totals);
        totals.calls += below.calls;
        totals.rejections += below.rejections;
        totals.solutions += below.solutions;
    }
}
