//! What a checker found, put into words.

use std::fmt;

use super::failure::{Failure, Finding, Outcome};
use super::report::{Kind, Report};
use super::trial::{self, Inputs, Submission};
use crate::figure::protocol::Page;
use crate::figure::style::{GREEN, LINE, PALE_GREEN, PALE_GREY, PALE_RED, RED};
use crate::figure::{card, protocol};
use crate::sandbox::isolate::{self, Ending};
use crate::text::{self, counted, prose};
use crate::{Draw, Figure, Stop, mode};

/// The result of a check. A notebook shows it as soon as the check has run.
///
/// Put the check in the same cell as the function. The kernel keeps the last definition that
/// compiled, so after a compile error a check in another cell would judge the old code.
#[derive(Clone)]
pub struct Verdict {
    pub(super) outcome: Outcome,
    /// The modules whose solvers an answer may call.
    pub(super) offers: Vec<&'static str>,
}

enum Status<'a> {
    Passed(String),
    NotAttempted,
    NotChecked(String),
    Refused(&'a str),
    Failed(&'a Finding),
}

const STILL_TO_DO: &str = "The code reached a `todo!()`. Take that out, and finish the function.";

impl Verdict {
    /// Whether the function was right on every input.
    pub fn passed(&self) -> bool {
        self.inputs_passed().is_some()
    }

    /// Shows the verdict in a notebook. The kernel calls this on a cell's last expression.
    pub fn evcxr_display(&self) {
        protocol::send(&self.html(), &self.to_string());
    }

    /// Tries the submission on its inputs. In a notebook, this also shows the verdict at once, so
    /// that no code below the check can hide it.
    pub(super) fn reach(
        inputs: Inputs,
        submission: Box<dyn Submission>,
        offers: Vec<&'static str>,
    ) -> Self {
        let outcome =
            mode::refusal().map_or_else(|| trial::run(inputs, submission), Outcome::Refused);
        let verdict = Self { outcome, offers };
        if protocol::is_in_a_kernel() && !isolate::is_inside() {
            protocol::pin(Page { html: verdict.html(), plain: verdict.to_string() });
        }
        verdict
    }

    /// Returns the verdict as data, so that `boardwork grade` needn't read English.
    pub(crate) fn report(&self) -> Report {
        let status = self.status();
        let (kind, text) = match &status {
            Status::Passed(words) => (Kind::Passed, words.clone()),
            Status::NotAttempted => (Kind::Unfinished, String::new()),
            Status::NotChecked(words) => (Kind::Unchecked, words.clone()),
            Status::Refused(reason) => (Kind::Refused, reason.to_string()),
            Status::Failed(finding) => (finding.kind(), finding.facts()),
        };
        let mut report = Report { html: self.html(), ..Report::new(kind, text) };
        report.offers = self.offers.iter().map(ToString::to_string).collect();
        if let Status::Failed(finding) = status {
            report.input.clone_from(&finding.input);
            report.mistake = finding.mistake.clone().unwrap_or_default();
        }
        report
    }

    /// Returns how many inputs the function was right on, if it passed.
    pub(crate) fn inputs_passed(&self) -> Option<usize> {
        if let Outcome::Passed { inputs } = self.outcome { Some(inputs) } else { None }
    }

    fn status(&self) -> Status<'_> {
        let finding = match &self.outcome {
            Outcome::Passed { inputs } => {
                return Status::Passed(format!("Right on {}.", counted(inputs, "input")));
            }
            Outcome::NoInputs => {
                return Status::NotChecked(
                    "The checker has 0 inputs, but needs at least 1.".into(),
                );
            }
            Outcome::Refused(reason) => return Status::Refused(reason),
            Outcome::Failed(finding) => finding,
        };
        match &finding.failure {
            Failure::Stopped(stop) if stop.is_todo() => Status::NotAttempted,
            Failure::Ended(ending @ Ending::NeverStarted(_)) => {
                Status::NotChecked(ending.to_string())
            }
            Failure::Unjudged(stop) => Status::NotChecked(format!(
                "The checker's own code failed for {}. {stop}",
                finding.input
            )),
            _ => Status::Failed(finding),
        }
    }

    /// What the code printed on the input that ended the check.
    fn printed(&self) -> Option<(&str, &str)> {
        let Outcome::Failed(finding) = &self.outcome else { return None };
        Some((&*finding.input, &*finding.printed)).filter(|(_, printed)| !printed.is_empty())
    }

    fn html(&self) -> String {
        let status = self.status();
        let (sign, edge, tint) = match status {
            Status::Passed(_) => ("✓", GREEN, PALE_GREEN),
            Status::NotAttempted => ("○", LINE, PALE_GREY),
            _ => ("✗", RED, PALE_RED),
        };
        let (words, replay) = match status {
            Status::Failed(finding) => (finding.html(), finding.replay_html()),
            _ => (prose(&status.words()), String::new()),
        };
        let mut html = format!("<b>{sign} {}</b> {words}", status.name());
        if let Some((input, printed)) = self.printed() {
            html += &format!(
                "<div style=\"margin-top:8px\">For {} it printed:</div><pre style=\"color:inherit;\
                 background-color:white;margin:4px 0;padding:6px;max-height:14em;overflow:auto\">{}</pre>",
                text::code(input),
                text::html(printed)
            );
        }
        card("boardwork-verdict", edge, tint, &html) + &replay
    }
}

impl Status<'_> {
    fn name(&self) -> &'static str {
        match self {
            Self::Passed(_) => "Passed.",
            Self::NotAttempted => "Not attempted yet.",
            Self::NotChecked(_) => "Not checked.",
            Self::Refused(_) | Self::Failed(_) => "Not yet.",
        }
    }

    fn words(&self) -> String {
        match self {
            Self::Passed(words) | Self::NotChecked(words) => words.clone(),
            Self::NotAttempted => STILL_TO_DO.into(),
            Self::Refused(reason) => format!("Marking would give this no points. {reason}"),
            Self::Failed(finding) => {
                let advice = finding.mistake.as_ref().map(|advice| advice.replace('`', ""));
                let advice = advice.map(|advice| format!(" Likely mistake: {advice}"));
                let clue = finding.evidence.clue.as_ref().map(|clue| format!(" Clue: {clue}"));
                let (input, facts) = (&finding.input, finding.facts());
                format!("It fails for {input}. {facts}{}", advice.or(clue).unwrap_or_default())
            }
        }
    }
}

impl Finding {
    fn kind(&self) -> Kind {
        match &self.failure {
            Failure::Wrong(_) => Kind::Wrong,
            Failure::Borrowed(_) => Kind::Refused,
            Failure::Stopped(Stop::Panic { .. }) => Kind::Panic,
            Failure::Stopped(Stop::TooDeep { .. }) | Failure::Ended(Ending::OutOfStack) => {
                Kind::Deep
            }
            Failure::Stopped(Stop::TooLarge | Stop::LoopTooLarge { .. })
            | Failure::Ended(Ending::OutOfMemory) => Kind::Large,
            Failure::Stopped(stop) if stop.is_out_of_time() => Kind::Slow,
            Failure::Ended(Ending::TimedOut { .. }) => Kind::Slow,
            _ => Kind::Crash,
        }
    }

    fn facts(&self) -> String {
        match &self.failure {
            Failure::Wrong(fault) => fault.facts.clone(),
            Failure::Borrowed(solver) => format!(
                "The code calls `{solver}`, which is one of the course's own solvers. An answer \
                 must do that work itself, or it earns no marks."
            ),
            Failure::Stopped(stop) | Failure::Unjudged(stop) => stop.to_string(),
            Failure::Ended(ending) => ending.to_string(),
        }
    }

    fn html(&self) -> String {
        let (input, facts) = (text::code(&self.input), prose(&self.facts()));
        let further = mode::seed().map_or("", |_| ", though it passes the notebook's check");
        let mut html = format!("It fails for {input}{further}.<div>{facts}</div>");
        if let Some(advice) = &self.mistake {
            html += &format!("<div><b>Likely mistake:</b> {}</div>", prose(advice));
        }
        if let Some(clue) = &self.evidence.clue {
            html += &format!("<div><b>Clue:</b> {}</div>", prose(clue));
        }
        if let Failure::Wrong(fault) = &self.failure
            && let Some(figure) = &fault.figure
        {
            html += &format!("<div style=\"margin-top:8px\">{}</div>", figure.html);
        }
        html
    }

    /// It stands outside the card, since a player follows the theme and a card doesn't.
    fn replay_html(&self) -> String {
        let line = |html: String| format!("<div style=\"margin:10px 0 4px\">{html}</div>");
        let how = self.how_to_see_more().map(|words| line(prose(&words)));
        let player = self.evidence.replay.as_ref().map(|(input, player)| {
            line(format!("Your code, running on {}:", text::code(input))) + &player.html
        });
        [how, player].into_iter().flatten().collect()
    }

    fn how_to_see_more(&self) -> Option<String> {
        let has_run = !matches!(self.failure, Failure::Borrowed(_)) && !mode::is_marking();
        match (&self.evidence.replay, &self.evidence.unwatched) {
            _ if !has_run => None,
            (None, _) => Some(
                "To step through your code here, put `#[watch]` above each of its functions."
                    .into(),
            ),
            (_, Some(name)) => Some(format!(
                "The player has no steps of `{name}`. If that function is yours, put `#[watch]` \
                 above it."
            )),
            _ => None,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let status = self.status();
        let mut words = format!("{} {}", status.name(), status.words());
        if let Some((input, printed)) = self.printed() {
            words += &format!("\nFor {input} it printed:\n{printed}");
        }
        f.write_str(&text::defused(&words))
    }
}

impl fmt::Debug for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        protocol::debug(f, &self.html(), &self.to_string())
    }
}

impl Draw for Verdict {
    fn figure(&self) -> Figure {
        Figure::markup(self.html(), self.to_string())
    }
}
