//! Questions that are made from a run, for the screen or for paper.
//!
//! `story` indexes the run. `flow`, `results`, `variables` and `choices` each find the questions of
//! their kind in it, and `round` picks a few. Every answer, and every reason why another is wrong,
//! is read from the run itself.

mod choices;
mod flow;
mod question;
mod results;
mod round;
mod story;
mod variables;
mod worksheet;

use itertools::Itertools;

use super::page::{MAX_BYTES, Widget};
use super::playback::Playback;
use crate::figure::picture::Picture;
use crate::figure::style::{BLUE, LABEL, NOTE, PALE_BLUE, Paint};
use crate::text::{commas, counted, json};
use crate::{Figure, Result, Run};
use question::Question;
use story::Story;
pub use worksheet::Worksheet;

/// The seeds of the rounds that "Again" goes through.
const SEEDS: std::ops::RangeInclusive<u64> = 1..=6;
/// The questions need some of the room.
const BYTES_FOR_STEPS: usize = MAX_BYTES - 100_000;

const QUIZ: Widget = Widget {
    kind: "quiz",
    invitation: "A still picture. Run the cell, or trust the notebook, to take the quiz.",
    scripts: &[
        include_str!("../timeline.js"),
        include_str!("../source.js"),
        include_str!("../tree.js"),
        include_str!("../panels.js"),
        include_str!("../stage.js"),
        include_str!("../asking.js"),
        include_str!("quiz.js"),
    ],
    styles: &[
        include_str!("../player.css"),
        include_str!("../asking.css"),
        include_str!("quiz.css"),
    ],
};

impl Run {
    /// A player that stops and asks what happens next, and shows a step only once it is answered.
    ///
    /// It asks up to eight questions about the run's first 1,000 steps, and ends with a score.
    ///
    /// ```
    /// use boardwork::prelude::*;
    ///
    /// #[watch]
    /// fn fib(n: u64) -> u64 {
    ///     if n < 2 { n } else { fib(n - 1) + fib(n - 2) }
    /// }
    /// assert!(record(|| fib(6)).quiz().text().starts_with("A quiz of 8 questions."));
    /// ```
    pub fn quiz(&self) -> Figure {
        quiz(self).unwrap_or_else(|error| Figure::drawn(Err(error)))
    }
}

fn quiz(run: &Run) -> Result<Figure> {
    let story = Story::of(run);
    let still = opening(&story);
    let bytes = BYTES_FOR_STEPS.saturating_sub(still.html().len());
    let playback = Playback::new(run, story.steps, bytes, usize::MAX, 0);
    // Large pictures may have left room for fewer steps.
    let story = Story::of_the_first(playback.timeline.len(), run);
    let all = round::all_questions(&story)?;

    let rounds = SEEDS.map(|seed| round::round(&all, seed)).collect_vec();
    let summary = format!("A quiz of {}. {}", counted(rounds[0].len(), "question"), still.text());
    let asked =
        |round: &&Vec<Question>| round.iter().map(|q| (q.at, q.prompt.clone())).collect_vec();
    let rounds = rounds.iter().unique_by(asked);
    let rounds = rounds.map(|round| format!("[{}]", round.iter().map(Question::json).format(",")));
    let data = format!(
        "{{{},{},\"notice\":{},\"rounds\":[{}]}}",
        playback.timeline.json(),
        playback.json(),
        json(&notice(run, &story)),
        rounds.format(",")
    );
    Ok(QUIZ.figure(&still, &data, summary))
}

fn notice(run: &Run, story: &Story<'_>) -> String {
    let is_cut = story.steps.len() < run.0.steps.len() || !run.0.has_every_step;
    let cut =
        is_cut.then(|| format!("The quiz is on the first {} steps.", commas(story.steps.len())));
    cut.into_iter().chain(run.0.stop.as_ref().map(ToString::to_string)).join(" ")
}

/// The first call, and nothing that comes of it.
fn opening(story: &Story<'_>) -> Figure {
    let label = story.calls.first().map_or("", |call| &call.label);
    let width = LABEL.width(label) + 24.0;
    let mut picture = Picture::new(width, 30.0, format!("The first call is {label}."));
    picture.rect((0.0, 0.0), (width, 30.0), 5.0, &Paint::fill(PALE_BLUE).outlined(BLUE, 1.5));
    picture.text((width / 2.0, 15.0), label, LABEL);
    Figure::drawn(Ok(picture.noted("What happens next?", NOTE)))
}
