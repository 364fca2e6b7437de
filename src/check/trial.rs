//! Runs a submission over its inputs in isolation, and gathers the evidence about a failure.

use std::time::{Duration, Instant};

use nanoserde::{DeBin, SerBin};

use super::failure::{Failure, Finding, Outcome};
use crate::figure::protocol::Page;
use crate::sandbox::Limits;
use crate::sandbox::isolate::{self, Ending, Patience, Report};
use crate::trace::{Keep, record_here};
use crate::{Run, Stop, mode};

/// How long one input may take.
const SECONDS: f64 = 4.0;
/// Further inputs may be larger, and a student can't try them, so they get far longer.
const FURTHER_SECONDS: f64 = 40.0;
/// Watched code stops itself, and needs a moment more to say where. Other code is stopped then.
const GRACE_SECONDS: f64 = 0.8;
/// How long the search for a named mistake may take, over all the inputs.
const DIAGNOSIS: Duration = Duration::from_secs(20);
/// A player holds only the start of a run that is too slow, so it needn't wait for the rest.
const SLOW_REPLAY_SECONDS: f64 = 0.5;
/// With its still picture and the rest of the verdict, a player must fit in a figure.
const TIMELINE_BYTES: usize = 500_000;
const MAX_PLAYER_BYTES: usize = 800_000;

/// A learner's function together with its exercise. Inputs are given by their positions.
pub trait Submission: Send {
    fn run(&self, index: usize);
    fn judge(&self, index: usize) -> Result<(), Failure>;
    /// Calls `compared` after each input.
    fn diagnose(&self, failed: usize, compared: &dyn Fn()) -> Option<String>;
}

/// Each is sent as soon as it is known, since the learner's code may not survive the next step.
#[derive(SerBin, DeBin)]
enum News {
    Passed,
    Failed(Failure),
    Replay(Page),
    /// Gives the next input its own time.
    Compared,
    Mistake(String),
}

/// Judges the inputs, which are given by their descriptions.
pub fn run(inputs: &[String], submission: Box<dyn Submission>) -> Outcome {
    let count = inputs.len();
    let time = Duration::from_secs_f64(seconds() + GRACE_SECONDS);
    let work = Box::new(move |send: &dyn Fn(News)| examine(&*submission, count, send));
    outcome(inputs, isolate::run(work, Patience { time, stretches: false }))
}

fn examine(submission: &dyn Submission, count: usize, send: &dyn Fn(News)) {
    for index in 0..count {
        match submission.judge(index) {
            Ok(()) => send(News::Passed),
            Err(failure) => return investigate(submission, index, failure, send),
        }
    }
}

fn investigate(submission: &dyn Submission, index: usize, failure: Failure, send: &dyn Fn(News)) {
    send(News::Failed(failure.clone()));
    let stop = match failure {
        Failure::Wrong(_) => None,
        Failure::Stopped(stop) if !stop.is_todo() => Some(stop),
        _ => return,
    };
    // A program that never answers has no answers to compare.
    let has_answers = stop.as_ref().is_none_or(|stop| stop.panic().is_some());
    // A student's feedback has no player.
    if !mode::is_marking()
        && let Some(player) = player(&replayed(submission, index, stop))
    {
        send(News::Replay(player));
    }
    let started = Instant::now();
    let compared = || {
        if started.elapsed() < DIAGNOSIS {
            send(News::Compared);
        }
    };
    if has_answers && let Some(advice) = submission.diagnose(index, &compared) {
        send(News::Mistake(advice));
    }
}

fn player(run: &Run) -> Option<Page> {
    let player = (run.0.totals.calls > 0).then(|| Page::from(run.player_within(TIMELINE_BYTES)));
    player.filter(|player| player.html.len() <= MAX_PLAYER_BYTES)
}

fn replayed(submission: &dyn Submission, index: usize, stop: Option<Stop>) -> Run {
    let too_slow = stop.filter(Stop::is_out_of_time);
    let allowed = if too_slow.is_some() { SLOW_REPLAY_SECONDS } else { seconds() };
    let mut run = record_here(limits(allowed), Keep::Everything, || submission.run(index));
    // A judge that records the function itself leaves no calls for us.
    if let Some(inner) = run.0.inner.clone().filter(|_| run.0.totals.calls == 0) {
        run = inner;
    }
    match too_slow {
        Some(stop) if run.0.stop.is_some() => run.ending_in(stop),
        _ => run,
    }
}

fn seconds() -> f64 {
    if mode::seed().is_some() { FURTHER_SECONDS } else { SECONDS }
}

fn limits(seconds: f64) -> Limits {
    Limits::new(Duration::from_secs_f64(seconds))
}

/// Calls the learner's function within the limits.
pub fn answer<O>(call: impl FnOnce() -> O) -> Result<O, Stop> {
    let (mut call, mut answer) = (Some(call), None);
    guarded(&mut || answer = call.take().map(|call| call()))?;
    answer.ok_or(Stop::NoAnswer { seconds: seconds() })
}

fn guarded(call: &mut dyn FnMut()) -> Result<(), Stop> {
    let run = record_here(limits(seconds()), Keep::Counts, call);
    // A `record` inside swallows a panic, and lets the judge go on as if all were well.
    let swallowed = run.0.inner.as_ref().and_then(|inner| {
        let todo = inner.0.stop.as_ref().filter(|stop| stop.is_todo());
        todo.or(inner.unheeded_stop())
    });
    match swallowed.or(run.0.stop.as_ref()) {
        None => Ok(()),
        Some(&Stop::TooSlow { seconds }) => Err(Stop::NoAnswer { seconds }),
        Some(stop) => Err(stop.clone()),
    }
}

fn outcome(inputs: &[String], report: Report<News>) -> Outcome {
    let mut passed = 0;
    let (mut failure, mut printed) = (ended(report.ending), report.printed);
    let (mut replay, mut mistake) = (None, None);
    for (news, printed_before) in report.messages {
        match news {
            News::Passed => passed += 1,
            News::Failed(found) => (failure, printed) = (found, printed_before),
            News::Replay(player) => replay = Some(player),
            News::Compared => {}
            News::Mistake(advice) => mistake = Some(advice),
        }
    }
    match inputs.get(passed).cloned() {
        Some(input) => {
            Outcome::Failed(Box::new(Finding { input, failure, mistake, printed, replay }))
        }
        None if passed == 0 => Outcome::NoInputs,
        None => Outcome::Passed { inputs: passed },
    }
}

fn ended(ending: Ending) -> Failure {
    match ending {
        Ending::TimedOut { .. } => Failure::Stopped(Stop::NoAnswer { seconds: seconds() }),
        ending => Failure::Ended(ending),
    }
}
