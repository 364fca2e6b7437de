//! Runs a submission over its inputs in isolation, and gathers the evidence about a failure.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use nanoserde::{DeBin, SerBin};

use super::clues::{self, Attempt, Case, Clue, Survey};
use super::failure::{Evidence, Failure, Finding, Outcome};
use super::values::quoted;
use crate::figure::protocol::Page;
use crate::sandbox::Limits;
use crate::sandbox::isolate::{self, Ending, Patience};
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
/// How long the search for a clue waits on one input. Code that isn't watched can't stop itself
/// sooner.
const SURVEY: Duration = Duration::from_millis(1_200);
/// With its still picture and the rest of the verdict, a player must fit in a figure.
const TIMELINE_BYTES: usize = 500_000;
const MAX_PLAYER_BYTES: usize = 800_000;

/// A learner's function together with its exercise. Inputs are given by their positions.
pub trait Submission: Send {
    fn judge(&self, index: usize) -> Result<(), Failure>;
    fn attempt(&self, index: usize, text: &str, keep: Keep, seconds: f64) -> Attempt;
    /// Calls `compared` after each input.
    fn diagnose(&self, failed: usize, undoes: bool, compared: &dyn Fn()) -> Option<String>;
}

pub struct Inputs {
    pub names: String,
    pub texts: Vec<String>,
    /// The rest are edge cases.
    pub ordinary: usize,
}

impl Inputs {
    fn described(&self, text: &str) -> String {
        format!("{} = {}", self.names, quoted(text))
    }
}

/// Each is sent as soon as it is known, since the learner's code may not survive the next step.
#[derive(SerBin, DeBin)]
enum News {
    Passed,
    Failed(Failure),
    Found(Evidence),
    /// Gives the next piece of work its own time.
    Busy,
    Mistake(String),
}

struct Trial<'a> {
    submission: &'a dyn Submission,
    inputs: &'a Inputs,
    send: &'a dyn Fn(News),
}

pub fn run(inputs: Inputs, submission: Box<dyn Submission>) -> Outcome {
    let (inputs, submission) = (Arc::new(inputs), Arc::new(Mutex::new(submission)));
    let isolated = |time, work: Box<dyn Fn(Trial) + Send>| {
        let (inputs, submission) = (inputs.clone(), submission.clone());
        let work = Box::new(move |send: &dyn Fn(News)| {
            // Where there is no `fork`, code that was halted still holds it.
            if let Ok(submission) = submission.try_lock() {
                work(Trial { submission: &**submission, inputs: &inputs, send });
            }
        });
        isolate::run(work, Patience { time, stretches: false })
    };
    let time = Duration::from_secs_f64(seconds() + GRACE_SECONDS);
    let report = isolated(time, Box::new(|trial| trial.examine()));
    let passed = report.messages.iter().filter(|(news, _)| matches!(news, News::Passed)).count();
    let Some(input) = inputs.texts.get(passed) else {
        return if passed == 0 { Outcome::NoInputs } else { Outcome::Passed { inputs: passed } };
    };
    let mut finding = Finding {
        input: inputs.described(input),
        failure: ended(report.ending),
        mistake: None,
        printed: report.printed,
        evidence: Evidence::default(),
    };
    add_news(&mut finding, report.messages);
    if matches!(finding.failure, Failure::Wrong(_)) && finding.mistake.is_none() {
        let report = isolated(SURVEY, Box::new(move |trial| trial.survey(passed)));
        add_news(&mut finding, report.messages);
    }
    Outcome::Failed(Box::new(finding))
}

fn add_news(finding: &mut Finding, messages: Vec<(News, String)>) {
    for (news, printed) in messages {
        match news {
            News::Failed(failure) => (finding.failure, finding.printed) = (failure, printed),
            News::Found(evidence) => finding.evidence.add(evidence),
            News::Mistake(advice) => {
                (finding.mistake, finding.evidence.clue) = (Some(advice), None)
            }
            News::Passed | News::Busy => {}
        }
    }
}

impl Trial<'_> {
    fn examine(&self) {
        for index in 0..self.inputs.texts.len() {
            match self.submission.judge(index) {
                Ok(()) => (self.send)(News::Passed),
                Err(failure) => return self.investigate(index, failure),
            }
        }
    }

    fn investigate(&self, index: usize, failure: Failure) {
        (self.send)(News::Failed(failure.clone()));
        let stop = match failure {
            Failure::Wrong(_) => None,
            Failure::Stopped(stop) if !stop.is_todo() => Some(stop),
            _ => return,
        };
        let case = self.replay(index, stop.as_ref());
        let clue = stop.as_ref().and_then(|stop| clues::about_a_stop(&case, stop));
        let opening = clue.as_ref().and_then(|clue| clue.step).unwrap_or(0);
        (self.send)(News::Found(Evidence {
            clue: clue.map(|clue| clue.words),
            replay: self.player(&case, opening),
            unwatched: clues::unwatched(&case).map(String::from),
        }));
        let started = Instant::now();
        let compared = || {
            if started.elapsed() < DIAGNOSIS {
                (self.send)(News::Busy);
            }
        };
        // A program that never answers has no answers to compare.
        if stop.is_none_or(|stop| stop.panic().is_some())
            && let Some(advice) =
                self.submission.diagnose(index, clues::shows_an_undo(&case), &compared)
        {
            (self.send)(News::Mistake(advice));
        }
    }

    fn attempt(&self, index: usize, keep: Keep, seconds: f64) -> Attempt {
        self.submission.attempt(index, &self.inputs.texts[index], keep, seconds)
    }

    fn replay(&self, index: usize, stop: Option<&Stop>) -> Case {
        let too_slow = stop.filter(|stop| stop.is_out_of_time());
        let allowed = if too_slow.is_some() { SLOW_REPLAY_SECONDS } else { seconds() };
        let mut attempt = self.attempt(index, Keep::Everything, allowed);
        if let Some(stop) = too_slow.filter(|_| attempt.run.0.stop.is_some()) {
            attempt.run = attempt.run.ending_in(stop.clone());
        }
        Case::new(attempt)
    }

    fn survey(&self, failed: usize) {
        let Inputs { names, texts, ordinary } = self.inputs;
        let busy = || (self.send)(News::Busy);
        let attempt = |index, keep, seconds| {
            busy();
            self.attempt(index, keep, seconds)
        };
        let survey = Survey::new(names, (texts, *ordinary), failed, &attempt);
        let Some((Clue { mut words, step }, case)) = clues::about_an_answer(&survey, &busy) else {
            return;
        };
        if case.attempt.input != texts[failed] {
            words = format!(
                "It fails for {} too, in a shorter run. {words}",
                self.inputs.described(&case.attempt.input)
            );
        }
        (self.send)(News::Found(Evidence { clue: Some(words), ..Evidence::default() }));
        // A run that the survey cut short would end in a time limit that the learner never had.
        let replay = step
            .filter(|_| case.attempt.run.0.stop.is_none())
            .and_then(|step| self.player(case, step));
        (self.send)(News::Found(Evidence { replay, ..Evidence::default() }));
    }

    /// The case's input, and its run in a player. A student's feedback from marking has none.
    fn player(&self, case: &Case, opening: usize) -> Option<(String, Page)> {
        let run =
            Some(&case.attempt.run).filter(|run| run.0.totals.calls > 0 && !mode::is_marking())?;
        let player = Page::from(run.player_within(TIMELINE_BYTES, opening));
        (player.html.len() <= MAX_PLAYER_BYTES)
            .then(|| (self.inputs.described(&case.attempt.input), player))
    }
}

pub fn recorded(keep: Keep, seconds: f64, call: &mut dyn FnMut()) -> Run {
    let run = record_here(limits(seconds), keep, call);
    // A judge that records the function itself leaves no calls for us.
    run.0.inner.clone().filter(|_| run.0.totals.calls == 0).unwrap_or(run)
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
    match swallowed.or(run.0.stop.as_ref()).filter(|stop| stop.halts_the_code()) {
        None => Ok(()),
        Some(&Stop::TooSlow { seconds }) => Err(Stop::NoAnswer { seconds }),
        Some(stop) => Err(stop.clone()),
    }
}

fn ended(ending: Ending) -> Failure {
    match ending {
        Ending::TimedOut { .. } => Failure::Stopped(Stop::NoAnswer { seconds: seconds() }),
        ending => Failure::Ended(ending),
    }
}
