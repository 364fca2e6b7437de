//! The labels and pictures that a recording keeps, within fixed budgets.

use std::sync::Arc;

use super::guard::Limits;
use super::{Run, Stop};
use crate::Draw;

/// Past this many calls the deepest level is dropped, so the levels that remain are complete.
const MAX_CALLS: usize = 10_000;
/// Enough for eight queens with every rejected square.
const MAX_STEPS: usize = 25_000;
const MAX_PICTURE_BYTES: usize = 50_000_000;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Mark {
    Plain,
    Solution,
    DeadEnd,
}

#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub calls: u64,
    pub rejections: u64,
    pub solutions: u64,
}

/// A node of the tree. A list of these in the order of calling describes the whole tree.
#[derive(Clone)]
pub struct Call {
    /// Its place among all the calls of the run, kept or not, from 1.
    pub number: u64,
    pub level: usize,
    pub label: Arc<str>,
    /// What its caller chose, which led to this call.
    pub choice: Option<Arc<str>>,
    pub answer: Option<Arc<str>>,
    pub picture: Option<Arc<dyn Draw>>,
    pub mark: Mark,
    /// The recording was cut short in this call, or below it.
    pub unfinished: bool,
    /// For this call and all below it, kept or not. While the call is open: the totals before it.
    pub totals: Totals,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum StepKind {
    Call,
    Reject,
    Solution,
    DeadEnd,
    Return,
}

/// One step of the player.
#[derive(Clone)]
pub struct Step {
    pub kind: StepKind,
    /// The label of a call or a rejected choice, or the answer of a return.
    pub text: Option<Arc<str>>,
    pub picture: Option<Arc<dyn Draw>>,
    /// The count so far of each named event.
    pub events: Vec<u64>,
}

pub struct Notes {
    pub limits: Limits,
    pub depth: usize,
    pub totals: Totals,
    pub noting_steps: bool,
    pub noted_per_level: Vec<u64>,
    events: Vec<(&'static str, u64)>,
    calls: Vec<Call>,
    kept_levels: usize,
    /// The positions in `calls` of the kept calls that haven't returned.
    open: Vec<usize>,
    steps: Vec<Step>,
    answer: Option<Arc<str>>,
    pub choice: Option<Arc<str>>,
    picture_bytes: usize,
    /// The number of steps when the stack began to unwind.
    unwound_at: Option<usize>,
}

impl Notes {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            depth: 0,
            totals: Totals::default(),
            noting_steps: true,
            noted_per_level: Vec::new(),
            events: Vec::new(),
            calls: Vec::new(),
            kept_levels: usize::MAX,
            open: Vec::new(),
            steps: Vec::new(),
            answer: None,
            choice: None,
            picture_bytes: 0,
            unwound_at: None,
        }
    }

    pub fn noted_levels(&self) -> usize {
        if self.noting_steps { usize::MAX } else { self.kept_levels }
    }

    /// Notes the call that was just entered, and says if it went past a limit.
    pub fn enter(&mut self, label: Arc<str>) -> Option<Stop> {
        if !std::thread::panicking() && self.unwound_at.take().is_some() {
            // The student's own code caught that panic and went on.
            self.calls.iter_mut().for_each(|call| call.unfinished = false);
        }
        let level = self.depth - 1;
        if self.noted_per_level.len() <= level {
            self.noted_per_level.resize(level + 1, 0);
        }
        self.noted_per_level[level] += 1;
        self.step(StepKind::Call, Some(label.clone()));
        let top_level_is_full = self.kept_levels == 1 && self.calls.len() >= MAX_CALLS;
        if level < self.kept_levels && !top_level_is_full {
            self.open.push(self.calls.len());
            self.calls.push(Call {
                number: self.totals.calls,
                level,
                label,
                choice: self.choice.take(),
                answer: None,
                picture: None,
                mark: Mark::Plain,
                unfinished: false,
                totals: Totals { calls: self.totals.calls - 1, ..self.totals },
            });
            if self.calls.len() > MAX_CALLS {
                self.drop_deepest_level();
            }
        }
        self.limits.exceeded(self.depth)
    }

    pub fn leave(&mut self) {
        let unwinding = std::thread::panicking();
        if unwinding {
            self.unwound_at.get_or_insert(self.steps.len());
        }
        let answer = self.answer.take();
        if self.open.len() > self.depth
            && let Some(position) = self.open.pop()
        {
            let call = &mut self.calls[position];
            call.totals = Totals {
                calls: self.totals.calls - call.totals.calls,
                rejections: self.totals.rejections - call.totals.rejections,
                solutions: self.totals.solutions - call.totals.solutions,
            };
            call.answer = answer.clone();
            call.unfinished = unwinding;
            let only_rejected = call.totals.calls == 1 && call.totals.rejections > 0;
            if only_rejected && call.mark == Mark::Plain && !unwinding {
                call.mark = Mark::DeadEnd;
            }
        }
        self.step(StepKind::Return, answer);
    }

    pub fn reject(&mut self, label: Arc<str>) {
        self.step(StepKind::Reject, Some(label));
    }

    pub fn answer(&mut self, answer: Arc<str>) {
        self.answer = Some(answer);
    }

    pub fn mark(&mut self, mark: Mark) {
        if mark == Mark::Solution {
            self.totals.solutions += 1;
            self.step(StepKind::Solution, None);
        } else {
            self.step(StepKind::DeadEnd, None);
        }
        if let Some(position) = self.current() {
            self.calls[position].mark = mark;
        }
    }

    pub fn count(&mut self, name: &'static str, times: u64) {
        if times > 0 {
            match self.events.iter_mut().find(|(known, _)| *known == name) {
                Some((_, total)) => *total += times,
                None => self.events.push((name, times)),
            }
        }
    }

    /// A node of the tree shows the state before its call has tried anything.
    pub fn call_wants_picture(&self) -> bool {
        let untried = |before: Totals| {
            before.calls + 1 == self.totals.calls && before.rejections == self.totals.rejections
        };
        self.picture_bytes <= MAX_PICTURE_BYTES
            && self.current().is_some_and(|position| untried(self.calls[position].totals))
    }

    pub fn picture(&mut self, picture: Arc<dyn Draw>) {
        if let Some(position) = self.current().filter(|_| self.call_wants_picture()) {
            self.calls[position].picture = Some(picture.clone());
        }
        self.picture_bytes += picture.bytes();
        if let Some(step) = self.steps.last_mut().filter(|_| self.noting_steps) {
            step.picture = Some(picture);
        }
    }

    pub fn into_run(mut self, calls_per_level: Vec<u64>, stop: Option<Stop>) -> Run {
        match (&stop, self.unwound_at) {
            (Some(_), Some(steps)) => self.steps.truncate(steps),
            _ => self.calls.iter_mut().for_each(|call| call.unfinished = false),
        }
        Run {
            totals: self.totals,
            calls_per_level,
            events: self.events,
            kept_calls: self.calls.into(),
            steps: self.steps.into(),
            has_every_step: self.noting_steps,
            stop,
        }
    }

    /// The position of the running call, if it is one of those kept.
    fn current(&self) -> Option<usize> {
        self.open.get(self.depth.checked_sub(1)?).copied()
    }

    fn step(&mut self, kind: StepKind, text: Option<Arc<str>>) {
        self.noting_steps &=
            self.steps.len() < MAX_STEPS && self.picture_bytes <= MAX_PICTURE_BYTES;
        if self.noting_steps {
            let events = self.events.iter().map(|&(_, total)| total).collect();
            self.steps.push(Step { kind, text, picture: None, events });
        }
    }

    fn drop_deepest_level(&mut self) {
        self.kept_levels = self.calls.iter().map(|call| call.level).max().unwrap_or(0).max(1);
        self.open.truncate(self.kept_levels);
        self.calls.retain(|call| call.level < self.kept_levels);
        // The open call of a level is always its latest.
        for (position, call) in self.calls.iter().enumerate() {
            if let Some(open) = self.open.get_mut(call.level) {
                *open = position;
            }
        }
    }
}
