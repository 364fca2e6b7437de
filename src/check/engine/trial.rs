//! Runs a submission over its inputs in isolation, and collects what is found.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::failure::{Evidence, Failure, Finding, Outcome};
use super::guard::seconds;
use super::investigation::{Inputs, Investigation, Message, Submission};
use crate::sandbox::isolate::{self, Ending, Patience};
use crate::{Stop, mode};

/// Watched code stops itself, and needs a moment more to say where. Other code is stopped then.
const GRACE_SECONDS: f64 = 0.8;
/// How long the search for a clue waits on one input. Code that isn't watched can't stop itself
/// sooner.
const SURVEY: Duration = Duration::from_millis(1_200);

/// Tries the submission on each input, until one fails.
pub fn run(inputs: Inputs, submission: Box<dyn Submission>) -> Outcome {
    if let Some(reason) = mode::refusal() {
        return Outcome::Refused(reason);
    }
    let (inputs, submission) = (Arc::new(inputs), Arc::new(Mutex::new(submission)));
    let isolated = |time, work: Box<dyn Fn(Investigation) + Send>| {
        let (inputs, submission) = (inputs.clone(), submission.clone());
        let work = Box::new(move |send: &dyn Fn(Message)| {
            // Where there is no `fork`, code that ran out of time still holds it.
            if let Ok(submission) = submission.try_lock() {
                work(Investigation { submission: &**submission, inputs: &inputs, send });
            }
        });
        isolate::run(work, Patience { time, stretches: false })
    };
    let time = Duration::from_secs_f64(seconds() + GRACE_SECONDS);
    let report = isolated(time, Box::new(|it| it.examine()));
    let passed =
        report.messages.iter().filter(|(message, _)| matches!(message, Message::Passed)).count();
    let Some(input) = inputs.texts.get(passed) else {
        let last_word = report.messages.into_iter().rev().find_map(|(message, _)| match message {
            Message::Broke(breach) => Some(Outcome::OtherMethod(breach)),
            Message::Collected(answers) => Some(Outcome::Collected(answers)),
            _ => None,
        });
        return match passed {
            0 => Outcome::NoInputs,
            inputs => last_word.unwrap_or(Outcome::Passed { inputs }),
        };
    };
    let mut finding = Finding {
        input: inputs.described(input),
        failure: ended(report.ending),
        mistake: None,
        printed: report.printed,
        evidence: Evidence::default(),
    };
    add_messages(&mut finding, report.messages);
    let failure = finding.failure.clone();
    let needs_a_survey = match &failure {
        Failure::Stopped(stop) => stop.panic().is_some() && !stop.is_todo(),
        other => matches!(other, Failure::Wrong(_)),
    };
    if needs_a_survey && finding.mistake.is_none() {
        let report = isolated(SURVEY, Box::new(move |it| it.survey(passed, &failure)));
        add_messages(&mut finding, report.messages);
    }
    Outcome::Failed(Box::new(finding))
}

fn add_messages(finding: &mut Finding, messages: Vec<(Message, String)>) {
    for (message, printed) in messages {
        match message {
            Message::Failed(failure) => (finding.failure, finding.printed) = (failure, printed),
            Message::Found(evidence) => finding.evidence.add(evidence),
            Message::Mistake(advice) => {
                (finding.mistake, finding.evidence.clue) = (Some(advice), None)
            }
            Message::Passed | Message::Busy | Message::Broke(_) | Message::Collected(_) => {}
        }
    }
}

fn ended(ending: Ending) -> Failure {
    match ending {
        Ending::TimedOut { .. } => Failure::Stopped(Stop::NoAnswer { seconds: seconds() }),
        ending => Failure::Ended(ending),
    }
}
