//! A verdict as data. `boardwork grade` reads it as JSON, in `grading/verdicts.py`.

use nanoserde::SerJson;

/// How a check ended.
#[derive(Clone, Copy, SerJson)]
pub enum Kind {
    Passed,
    /// The code reached a `todo!()`.
    Unfinished,
    /// The check itself failed, which says nothing about the answer.
    Unchecked,
    Wrong,
    /// The code breaks a rule on its method.
    Method,
    /// The code uses something that an answer may not.
    Refused,
    Panic,
    Deep,
    Large,
    Slow,
    Crash,
}

/// What marking needs to know of a verdict.
#[derive(SerJson)]
pub struct Report {
    pub kind: Kind,
    /// What happened, in a sentence or two.
    pub text: String,
    /// The first input that failed.
    pub input: String,
    /// The advice, if the answer has a known mistake.
    pub mistake: String,
    /// The modules whose solvers the exercise offers.
    pub offers: Vec<String>,
    /// The text to store for the function's answers, if the check had none.
    pub answers: String,
    /// The verdict's card, as the notebook shows it.
    pub html: String,
    /// Whether the system is Linux and lacks its sandbox, which the teacher should know.
    pub lacks_landlock: bool,
}

impl Report {
    /// Returns a report that has only a kind and a sentence.
    pub fn new(kind: Kind, text: String) -> Self {
        let ([input, mistake, answers, html], offers) = Default::default();
        Self { kind, text, input, mistake, offers, answers, html, lacks_landlock: false }
    }
}
