//! Runs a judge over its inputs in isolation, and turns whatever happens into a verdict.

use std::time::Duration;

use super::isolate::{self, Ending, Message};
use super::verdict::{Fault, Outcome, Verdict};
use crate::sandbox::Limits;
use crate::trace::record_here;
use crate::{Figure, Stop};

/// How long one input may take.
const PATIENCE: Duration = Duration::from_secs(4);
const DIAGNOSIS_PATIENCE: Duration = Duration::from_secs(1);
const PANICKED: &str = "The code panicked";
const NO_ANSWER: &str = "There was no answer after 4 seconds.";

type Judge = Box<dyn Fn(usize) -> Result<(), Fault> + Send>;

/// Judges the inputs, which are given by their descriptions.
pub fn judged(inputs: &[String], judge: Judge) -> Verdict {
    let count = inputs.len();
    if count == 0 {
        return Verdict(Outcome::NotChecked {
            reason: "has 0 inputs, but needs at least 1".into(),
        });
    }
    // The worker sends an empty message for each input that passes, and a full one for a fault.
    let work = move |send: &mut dyn FnMut(Message)| {
        for index in 0..count {
            match try_input(&judge, index) {
                Ok(()) => send(Vec::new()),
                Err(fault) => return send(packed(fault)),
            }
        }
    };
    let (messages, ending) = isolate::run(Box::new(work), PATIENCE);
    let passed = messages.iter().take_while(|message| message.is_empty()).count();
    let fault = match (messages.get(passed), ending) {
        _ if passed == count => return Verdict(Outcome::Passed { inputs: count }),
        (Some(message), _) => unpacked(message),
        (None, Ending::NeverStarted(error)) => {
            return Verdict(Outcome::NotChecked { reason: format!("couldn't start: {error}") });
        }
        (None, Ending::TimedOut) => too_slow(),
        (None, Ending::Stopped) => Fault::new(
            "It crashed, by running out of stack or memory or by exiting. \
             Look for recursion or a loop that never ends.",
        ),
    };
    let placeholders = ["not yet implemented", "not implemented"];
    if placeholders.iter().any(|todo| fault.facts.starts_with(&format!("{PANICKED}: {todo}"))) {
        return Verdict(Outcome::NotAttempted);
    }
    Verdict(Outcome::Failed { input: inputs[passed].clone(), fault })
}

fn try_input(judge: &Judge, index: usize) -> Result<(), Fault> {
    let mut result = Ok(());
    let run = record_here(Limits::new(PATIENCE), || result = judge(index));
    match run.stopped() {
        None => result,
        Some(Stop::TooSlow { .. }) => Err(too_slow()),
        Some(stop @ Stop::TooDeep { .. }) => Err(Fault::new(stop.to_string()).drawn(&run.tree())),
        Some(stop) => Err(Fault::new(stop.to_string())),
    }
}

fn too_slow() -> Fault {
    Fault::new(format!(
        "{NO_ANSWER} Look for a loop that never ends, or a search that is far too large."
    ))
}

fn packed(fault: Fault) -> Message {
    let (html, plain) =
        fault.figure.map(|figure| (figure.html(), figure.text())).unwrap_or_default();
    vec![fault.facts, fault.mistake.unwrap_or_default(), html, plain]
}

fn unpacked(message: &Message) -> Fault {
    let field = |index: usize| message.get(index).filter(|field| !field.is_empty()).cloned();
    Fault {
        facts: field(0).unwrap_or_default(),
        mistake: field(1),
        figure: field(2).map(|html| Box::new(Figure::markup(html, field(3).unwrap_or_default()))),
    }
}

impl Verdict {
    /// Asks `diagnose` to name the mistake behind a failure. It is given the facts, and may call
    /// the learner's function for more evidence.
    pub(super) fn diagnosed(
        mut self,
        diagnose: impl FnOnce(&str) -> Option<&'static str> + Send + 'static,
    ) -> Self {
        if let Outcome::Failed { fault, .. } = &mut self.0
            && !fault.facts.starts_with(NO_ANSWER)
        {
            let facts = fault.facts.clone();
            let work = move |send: &mut dyn FnMut(Message)| {
                record_here(Limits::new(DIAGNOSIS_PATIENCE), || {
                    send(diagnose(&facts).map(String::from).into_iter().collect());
                });
            };
            let (messages, _) = isolate::run(Box::new(work), DIAGNOSIS_PATIENCE);
            fault.mistake = messages.into_iter().flatten().next();
        }
        self
    }
}
