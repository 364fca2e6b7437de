//! The result of a recording.

use std::sync::Arc;

use super::data::{Call, Readings, Site, Step, Totals};
use crate::sandbox::Stop;

/// What [`record`](crate::record) saw. Its counts are exact, however large the search was.
#[derive(Clone, Default)]
pub struct Run {
    pub(crate) totals: Totals,
    pub(crate) calls_per_level: Vec<u64>,
    pub(crate) events: Vec<(&'static str, u64)>,
    /// Every call of the top levels, in the order of calling.
    pub(crate) kept_calls: Arc<Vec<Call>>,
    pub(crate) steps: Arc<Vec<Step>>,
    pub(crate) readings: Arc<Readings>,
    pub(crate) has_every_step: bool,
    /// The first step that follows a line which wasn't kept.
    pub(crate) lines_end: Option<usize>,
    pub(crate) stop: Option<Stop>,
    /// The line of a watched function at which it was cut short, if that is known.
    pub(crate) stopped_at: Option<&'static Site>,
}

impl Run {
    /// How many calls were made.
    pub fn calls(&self) -> u64 {
        self.totals.calls
    }

    /// How many calls were made on each level of the tree, starting with the root's.
    pub fn calls_per_level(&self) -> Vec<u64> {
        self.calls_per_level.clone()
    }

    /// How often [`solution!`](crate::solution) was reached.
    pub fn solutions(&self) -> u64 {
        self.totals.solutions
    }

    /// How often [`reject!`](crate::reject) was reached.
    pub fn rejections(&self) -> u64 {
        self.totals.rejections
    }

    /// How often [`count!`](crate::count) was reached with this name: 0 if it never was.
    pub fn count(&self, name: &str) -> u64 {
        let event = self.events.iter().find(|(known, _)| *known == name);
        event.map_or(0, |&(_, total)| total)
    }

    /// Why the recording was cut short, if it was.
    pub fn stopped(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }

    pub(super) fn never_started(reason: &str) -> Self {
        let stop = Stop::NeverStarted { reason: reason.into() };
        Self { stop: Some(stop), has_every_step: true, ..Self::default() }
    }
}
