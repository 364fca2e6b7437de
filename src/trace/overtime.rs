//! Finds the loop to blame when time or memory runs out.
//!
//! The first loop to hear the alarm is usually a harmless one inside the endless one. So the code
//! runs on for a moment, and the outermost loop that keeps turning meanwhile is named.

use std::time::{Duration, Instant};

use super::site::Site;
use crate::sandbox::Stop;
use crate::sandbox::alarm::Shortage;
use crate::text::{defused, one_line};

const SHORTEST: Duration = Duration::from_millis(30);
const LONGEST: Duration = Duration::from_millis(200);
const ENOUGH_TURNS: usize = 10_000;
/// A large search gets through a few turns of its outermost loop; an endless loop through many.
const SUSPICIOUS_TURNS: usize = 40;

/// A turn of a loop, or else a call.
#[derive(Clone, Copy)]
pub struct Turn {
    /// The depth of the call, and then of the loop inside it. Smaller is further out.
    pub nesting: (usize, usize),
    pub of_loop: Option<&'static Site>,
}

pub struct Overtime {
    started: Instant,
    turns: usize,
    outermost: Turn,
    outermost_turns: usize,
}

impl Overtime {
    pub fn new(first: Turn) -> Self {
        Self { started: Instant::now(), turns: 0, outermost: first, outermost_turns: 0 }
    }

    pub fn add(&mut self, turn: Turn) {
        if turn.nesting < self.outermost.nesting {
            (self.outermost, self.outermost_turns) = (turn, 0);
        }
        self.outermost_turns += usize::from(turn.nesting == self.outermost.nesting);
        self.turns += 1;
    }

    /// Why to stop and at which loop, once enough has been seen.
    pub fn verdict(&self, lack: Shortage, seconds: f64) -> Option<(Stop, Option<&'static Site>)> {
        if self.started.elapsed() < if self.turns < ENOUGH_TURNS { LONGEST } else { SHORTEST } {
            return None;
        }
        let code = |site: &Site| defused(&one_line(site.code, 60));
        match (lack, self.outermost.of_loop) {
            (Shortage::Memory, Some(site)) if self.outermost_turns >= SUSPICIOUS_TURNS => {
                Some((Stop::LoopTooLarge { code: code(site) }, Some(site)))
            }
            (Shortage::Memory, _) => Some((Stop::TooLarge, None)),
            (Shortage::Time, Some(site)) if self.outermost_turns >= SUSPICIOUS_TURNS => {
                Some((Stop::LoopTooSlow { code: code(site), seconds }, Some(site)))
            }
            (Shortage::Time, _) => Some((Stop::TooSlow { seconds }, None)),
        }
    }
}
