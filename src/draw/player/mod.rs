//! Figures that step. Each ships as a still picture and a script that replaces it with controls,
//! so it needs no kernel, and where scripts can't run there are no dead buttons.

mod playback;
mod timeline;

use std::hash::{DefaultHasher, Hash, Hasher};

use itertools::Itertools;

use crate::figure::style::NOTE;
use crate::text::{self, commas, json};
use crate::trace::data::Event;
use crate::{Draw, Error, Figure, Run};
use playback::Playback;
use timeline::{Frame, Timeline};

const MAX_FRAMES: usize = 1_000;
/// The data shares a figure's megabyte with the still picture and the script.
const MAX_BYTES: usize = 940_000;
/// When the lines would leave no room for the calls, this many still show how the run starts.
const FIRST_FEW_LINES: usize = 200;

const SCRIPTS: [&str; 7] = [
    include_str!("timeline.js"),
    include_str!("elements.js"),
    include_str!("source.js"),
    include_str!("tree.js"),
    include_str!("panels.js"),
    include_str!("controls.js"),
    include_str!("player.js"),
];

impl Run {
    /// Steps through the run, showing its tree, call stack, counts and picture of the state. For a
    /// function with [`watch`](crate::watch) it also shows the source, each line and the variables.
    ///
    /// It holds the first 5,000 lines, 5,500 watched calls and 25,000 steps besides lines, or as
    /// many as fit in 1 MB, and says if there were more. Lines give way to calls.
    ///
    /// ```
    /// use boardwork::prelude::*;
    ///
    /// #[watch]
    /// fn double(n: u64) -> u64 {
    ///     2 * n
    /// }
    /// // The call, its one line, and the return.
    /// assert!(record(|| double(4)).player().text().starts_with("A player of 3 steps."));
    /// ```
    pub fn player(&self) -> Figure {
        self.player_within(MAX_BYTES, 0)
    }

    /// A player of at most this size, which opens at this step of the run.
    pub(crate) fn player_within(&self, bytes: usize, opening: usize) -> Figure {
        let still = self.tree().figure();
        let bytes = bytes.saturating_sub(still.html().len());
        let mut playback = Playback::new(self, bytes, usize::MAX, opening);
        let has_lines = self.0.steps.iter().any(|step| matches!(step.event, Event::Line));
        // Giving up the lines would give up the step that it opens at.
        let needs_lines = opening > FIRST_FEW_LINES && opening < playback.timeline.len();
        if !playback.is_whole && has_lines && !needs_lines {
            playback = Playback::new(self, bytes, FIRST_FEW_LINES, opening);
        }
        assembled(&still, &playback.timeline, &playback.json(), &playback.notice())
    }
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
    let mut timeline = Timeline::new(MAX_BYTES.saturating_sub(still.html().len()));
    let is_whole = frames.all(|(caption, figure)| {
        let frame =
            Frame { kind: 'f', words: vec![caption], figure: Some(figure), ..Frame::default() };
        timeline.len() < MAX_FRAMES && timeline.add(&frame)
    });
    let notice = format!("The player holds only the first {} steps.", commas(timeline.len()));
    assembled(
        &still,
        &timeline,
        "\"events\":[],\"sources\":[]",
        if is_whole { "" } else { &notice },
    )
}

fn assembled(still: &Figure, timeline: &Timeline, extras: &str, notice: &str) -> Figure {
    if timeline.len() == 0 {
        return still.clone();
    }
    let data = format!("{{{},{extras},\"notice\":{}}}", timeline.json(), json(notice));
    // Some renderers run a copy of the script somewhere else, so it finds its place by this name.
    let mut hasher = DefaultHasher::new();
    data.hash(&mut hasher);
    let name = format!("film-{:016x}", hasher.finish());
    let html = format!(
        "<div class=\"boardwork-player {name}\">{}<div style=\"font-size:13px\">\
         A still picture. Run the cell, or trust the notebook, to step through it.</div></div>\
         <script>(() => {{\n{}\nstartPlayers(\"{name}\", {}, {data});\n}})()</script>",
        still.html(),
        SCRIPTS
            .iter()
            .flat_map(|script| script.lines())
            .map(str::trim_start)
            .filter(|line| !line.starts_with("//"))
            .join("\n"),
        json(include_str!("player.css")),
    );
    let summary =
        format!("A player of {}. {}", text::counted(timeline.len(), "step"), still.text());
    Figure::markup(html, summary)
}
