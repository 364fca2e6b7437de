//! What a checker reports.

use std::fmt;

use crate::figure::style::{GREEN, LINE, PALE_GREEN, PALE_GREY, PALE_RED, RED};
use crate::figure::{card, protocol};
use crate::text::{self, counted};
use crate::{Draw, Figure};

const MAX_SENTENCES: usize = 600;

/// What is wrong with one answer.
#[derive(Clone)]
pub struct Fault {
    pub(super) facts: String,
    pub(super) mistake: Option<String>,
    pub(super) figure: Option<Box<Figure>>,
}

impl Fault {
    /// States what is wrong, in a sentence or two.
    pub fn new(facts: impl AsRef<str>) -> Self {
        Self { facts: text::one_line(facts.as_ref(), MAX_SENTENCES), mistake: None, figure: None }
    }

    /// Names the mistake that is likely to have caused it.
    pub fn likely(self, mistake: &str) -> Self {
        Self { mistake: Some(text::one_line(mistake, MAX_SENTENCES)), ..self }
    }

    /// Adds a picture of it.
    pub fn drawn(self, drawing: &dyn Draw) -> Self {
        Self { figure: Some(Box::new(drawing.figure())), ..self }
    }
}

impl fmt::Debug for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.facts)
    }
}

#[derive(Clone, Debug)]
pub(super) enum Outcome {
    Passed { inputs: usize },
    NotAttempted,
    Failed { input: String, fault: Fault },
    NotChecked { reason: String },
}

/// The result of a check. Leave it as the last expression of a cell to see it.
#[derive(Clone)]
#[must_use = "a verdict shows nothing unless it is the last expression of the cell"]
pub struct Verdict(pub(super) Outcome);

impl Verdict {
    /// Whether the function was right on every input.
    pub fn passed(&self) -> bool {
        matches!(self.0, Outcome::Passed { .. })
    }

    /// Shows the verdict in a notebook. The kernel calls this on a cell's last expression.
    pub fn evcxr_display(&self) {
        protocol::send(&self.html(), &self.plain());
    }

    /// nbgrader gives full marks for any result, unless its plain text is a number of points.
    fn plain(&self) -> String {
        let is_graded = std::env::var_os("NBGRADER_EXECUTION").is_some();
        if is_graded && !self.passed() { "0".into() } else { self.to_string() }
    }

    fn headline(&self) -> (&'static str, String) {
        match &self.0 {
            Outcome::Passed { inputs } => {
                ("Passed.", format!("Right on {}.", counted(inputs, "input")))
            }
            Outcome::NotAttempted => (
                "Not attempted yet.",
                "The function still has its todo!(). Edit it, run its cell, then run this one."
                    .into(),
            ),
            Outcome::Failed { input, .. } => ("Not yet.", format!("It fails for {input}.")),
            Outcome::NotChecked { reason } => ("Not checked.", format!("The checker {reason}.")),
        }
    }

    fn html(&self) -> String {
        let (sign, edge, tint) = match self.0 {
            Outcome::Passed { .. } => ("✓", GREEN, PALE_GREEN),
            Outcome::NotAttempted => ("○", LINE, PALE_GREY),
            _ => ("✗", RED, PALE_RED),
        };
        let (status, sentence) = self.headline();
        let mut html = format!("<div><b>{sign} {status}</b> {}</div>", text::html(&sentence));
        if let Outcome::Failed { fault, .. } = &self.0 {
            html += &format!("<div>{}</div>", text::html(&fault.facts));
            if let Some(mistake) = &fault.mistake {
                html += &format!("<div><b>Likely mistake:</b> {}</div>", text::html(mistake));
            }
            if let Some(figure) = &fault.figure {
                html += &format!("<div style=\"margin-top:8px\">{}</div>", figure.html());
            }
        }
        card("boardwork-verdict", edge, tint, &html)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (status, sentence) = self.headline();
        let mut words = format!("{status} {sentence}");
        if let Outcome::Failed { fault, .. } = &self.0 {
            words += &format!(" {}", fault.facts);
            if let Some(mistake) = &fault.mistake {
                words += &format!(" Likely mistake: {mistake}");
            }
        }
        f.write_str(&text::defused(&words))
    }
}

impl fmt::Debug for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        protocol::debug(f, &self.html(), &self.plain())
    }
}

impl Draw for Verdict {
    fn figure(&self) -> Figure {
        Figure::markup(self.html(), self.to_string())
    }
}
