//! Figures that step. Each ships as a still picture and a script that replaces it with controls,
//! so it needs no kernel, and where scripts can't run there are no dead buttons.

mod film;

use itertools::Itertools;

use crate::figure::style::NOTE;
use crate::text::{self, commas, json};
use crate::trace::{Step, StepKind};
use crate::{Draw, Error, Figure, Run};
use film::Film;

use super::tree::{layout, name};

const MAX_FRAMES: usize = 1_000;
const MAX_LABEL: usize = 60;
/// Nodes in the player's tree show this much of a label.
const MAX_NODE_LABEL: usize = 14;
/// The script and its data share a figure's megabyte with the still picture.
const MAX_BYTES: usize = 940_000;

impl Run {
    /// Steps through the run, showing its tree, call stack, counts and picture of the state.
    ///
    /// It holds the first 25,000 steps, or as many as fit in 1 MB, and says if there were more.
    ///
    /// ```
    /// use boardwork::prelude::*;
    ///
    /// let run = record(|| {
    ///     call!("the only call");
    /// });
    /// assert!(run.player().text().starts_with("A player of 2 steps."));
    /// ```
    pub fn player(&self) -> Figure {
        let still = self.tree().figure();
        if self.steps.is_empty() {
            return still;
        }
        let mut film = Film::new(MAX_BYTES.saturating_sub(still.html().len()));
        let mut levels = Vec::new();
        let mut depth = 0;
        for step in self.steps.iter() {
            let words = step.text.as_deref().map_or_else(String::new, |words| match step.kind {
                StepKind::Call => name(words, depth, MAX_LABEL),
                _ => text::one_line(words, MAX_LABEL),
            });
            let picture = step.picture.as_ref().map(|drawing| drawing.figure());
            if !film.add(letter(step), &words, picture.as_ref(), &step.events) {
                break;
            }
            match step.kind {
                StepKind::Call => {
                    levels.push((depth, text::one_line(&words, MAX_NODE_LABEL)));
                    depth += 1;
                }
                StepKind::Return => depth -= 1,
                _ => {}
            }
        }
        let events = self.events.iter().map(|(name, _)| json(&text::one_line(name, 24))).join(",");
        let ending = json(&self.ending(film.len()));
        let extras = format!("\"events\":[{events}],\"ending\":{ending},{}", nodes(&levels));
        assembled(&still, &film, &extras)
    }

    /// What the player says at its last step, if that isn't the natural end.
    fn ending(&self, steps_shown: usize) -> String {
        let stop = self.stopped().map(ToString::to_string).unwrap_or_default();
        if self.has_every_step && steps_shown == self.steps.len() {
            return stop;
        }
        let (steps, calls) = (commas(steps_shown), commas(self.calls()));
        format!("The player holds only the first {steps} steps of a run of {calls} calls. {stop}")
    }
}

fn letter(step: &Step) -> char {
    match step.kind {
        StepKind::Call => 'c',
        StepKind::Reject => 'x',
        StepKind::Solution => 's',
        StepKind::DeadEnd => 'd',
        StepKind::Return => 'r',
    }
}

/// The place and width of each call's box, in pixels, given its level and its label.
fn nodes(calls: &[(usize, String)]) -> String {
    let levels = calls.iter().map(|&(level, _)| level).collect_vec();
    let widths = calls.iter().map(|(_, label)| (text::width(label) * 8 + 20) as f64).collect_vec();
    let (centres, _) = layout::centres(&layout::parents(&levels), &widths);
    let centres = centres.iter().map(|centre| centre.round()).join(",");
    format!("\"centres\":[{centres}],\"widths\":[{}]", widths.iter().join(","))
}

/// Steps through captioned pictures, such as one for each turn of a loop. It holds up to 1,000.
///
/// ```
/// use boardwork::prelude::*;
///
/// let frames = (0..6).map(|var| (var, draw::odometer(&[var / 3, var % 3], &[2, 3])));
/// assert!(draw::steps(frames).text().starts_with("A player of 6 steps."));
/// ```
pub fn steps<C: ToString, D: Draw>(frames: impl IntoIterator<Item = (C, D)>) -> Figure {
    flipbook(
        &mut frames.into_iter().map(|(caption, drawing)| (caption.to_string(), drawing.figure())),
    )
}

fn flipbook(frames: &mut dyn Iterator<Item = (String, Figure)>) -> Figure {
    let mut frames =
        frames.map(|(caption, figure)| (text::one_line(&caption, 110), figure)).peekable();
    let Some((caption, first)) = frames.peek() else {
        return Figure::drawn(Err(Error::new(
            "there are 0 steps, but at least 1 is needed".into(),
        )));
    };
    let still = Figure::drawn(first.picture().map(|picture| picture.clone().noted(caption, NOTE)));
    if still.picture().is_err() {
        return still;
    }
    let mut film = Film::new(MAX_BYTES.saturating_sub(still.html().len()));
    let whole = frames.all(|(caption, figure)| {
        film.len() < MAX_FRAMES && film.add('f', &caption, Some(&figure), &[])
    });
    let ending = if whole {
        String::new()
    } else {
        format!("The player holds only the first {} steps.", commas(film.len()))
    };
    assembled(&still, &film, &format!("\"events\":[],\"ending\":{}", json(&ending)))
}

fn assembled(still: &Figure, film: &Film, extras: &str) -> Figure {
    if film.len() == 0 {
        return still.clone();
    }
    let html = format!(
        "<div class=\"boardwork-player\">{}<div style=\"font-size:13px\">\
         A still picture. Run the cell, or trust the notebook, to step through it.</div></div>\
         <script>(() => {{\n{}{}{}\nstartPlayer(document.currentScript.previousElementSibling, {}, {{{},{extras}}});\n}})()</script>",
        still.html(),
        include_str!("timeline.js"),
        include_str!("panels.js"),
        include_str!("player.js"),
        json(include_str!("player.css")),
        film.json(),
    );
    Figure::markup(
        html,
        format!("A player of {}. {}", text::counted(film.len(), "step"), still.text()),
    )
}
