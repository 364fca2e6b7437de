//! Figures that a reader works with. Each has a folder: the `player`, the `quiz`, the `prediction`,
//! the `slider`, and the `worksheet`, which is a quiz on paper.
//!
//! A `widget` joins a figure's data to its scripts. A `timeline` packs the steps of a player, a quiz
//! or a slider. The quiz and the worksheet take their `questions` from the same place.

mod player;
mod prediction;
mod questions;
mod quiz;
mod slider;
mod timeline;
mod widget;
mod worksheet;

pub use player::steps;
pub use prediction::{Prediction, predict};
pub use questions::QuestionKind;
pub use slider::{Slider, slider};
pub use worksheet::Worksheet;

/// How many character cells of a call's label, a choice or a result are shown.
const MAX_LABEL: usize = 48;
