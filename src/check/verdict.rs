//! What a checker found, put into words.

use std::fmt;

use super::failure::{Failure, Finding, Outcome};
use crate::figure::style::{GREEN, LINE, PALE_GREEN, PALE_GREY, PALE_RED, RED};
use crate::figure::{card, protocol};
use crate::sandbox::isolate::Ending;
use crate::text::{self, counted, prose};
use crate::{Draw, Figure, Stop, mode};

/// The result of a check. Leave it as the last expression of a cell to see it.
///
/// Put the check in the same cell as the function. The kernel keeps the last definition that
/// compiled, so after a compile error a check in another cell would judge the old code.
#[derive(Clone)]
#[must_use = "a verdict shows nothing unless it is the last expression of the cell"]
pub struct Verdict {
    pub(super) outcome: Outcome,
    /// The modules whose solvers an answer may call.
    pub(super) offers: Vec<&'static str>,
}

enum Status<'a> {
    Passed(String),
    NotAttempted,
    NotChecked(String),
    Failed(&'a Finding),
}

const STILL_TO_DO: &str = "The code reached a `todo!()`. Take that out, and finish the function.";

impl Verdict {
    /// Whether the function was right on every input.
    pub fn passed(&self) -> bool {
        matches!(self.outcome, Outcome::Passed { .. })
    }

    /// Shows the verdict in a notebook. The kernel calls this on a cell's last expression.
    pub fn evcxr_display(&self) {
        protocol::send(&self.html(), &self.to_string());
    }

    /// The verdict as data, so that marking needn't read English: its kind, its sentence, its input,
    /// its mistake, what its exercise offers, and its card.
    pub(crate) fn fields(&self) -> Vec<String> {
        let status = self.status();
        let (kind, finding) = match status {
            Status::Passed(_) => ("passed", None),
            Status::NotAttempted => ("unfinished", None),
            Status::NotChecked(_) => ("unchecked", None),
            Status::Failed(finding) => (finding.kind(), Some(finding)),
        };
        let input = finding.map_or("", |finding| &finding.input);
        let mistake = finding.and_then(|finding| finding.mistake.as_deref()).unwrap_or("");
        let fields = [kind, &status.words(), input, mistake, &self.offers.join(" "), &self.html()];
        fields.map(|field| field.replace('\0', "")).into()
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
            Self::Failed(_) => "Not yet.",
        }
    }

    fn words(&self) -> String {
        match self {
            Self::Passed(words) | Self::NotChecked(words) => words.clone(),
            Self::NotAttempted => STILL_TO_DO.into(),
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
    fn kind(&self) -> &'static str {
        match &self.failure {
            Failure::Wrong(_) => "wrong",
            Failure::Borrowed(_) => "refused",
            Failure::Stopped(Stop::Panic { .. }) => "panic",
            Failure::Stopped(Stop::TooDeep { .. }) | Failure::Ended(Ending::OutOfStack) => "deep",
            Failure::Stopped(Stop::TooLarge | Stop::LoopTooLarge { .. })
            | Failure::Ended(Ending::OutOfMemory) => "large",
            Failure::Stopped(stop) if stop.is_out_of_time() => "slow",
            Failure::Ended(Ending::TimedOut { .. }) => "slow",
            _ => "crash",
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
