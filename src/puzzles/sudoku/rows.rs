//! The second step of parsing a puzzle: tell its rows from its rules, and count its squares.
//!
//! A *rule* is a line of strokes between two rows, such as `---------`. In a puzzle that has `-`
//! for an empty square, an empty row looks the same.

use std::slice;

use itertools::{Itertools, iproduct};

use super::lines::{BLANKS, STROKES, fill_gaps, has_clue};
use crate::error::require;
use crate::{Error, Result, text};

const RULES_COUNT: &str = ". A rule as long as a row counts as an empty row, so delete the rules";
const MIXED_SIGNS: &str = ". Use the same sign for every empty square";
const UNSEEN_SQUARES: &str = ". Write a dot for each empty square. \
    Spaces and tabs count as empty squares only if every row is complete and they line up";

/// Returns the grid that the lines hold.
pub fn read(lines: &[String]) -> Result<Vec<Vec<usize>>> {
    let read_as = |side| Reader::new(fill_gaps(lines, side), side).grid();
    let has_large_digit = lines.concat().contains(['5', '6', '7', '8', '9']);
    read_as(9).or_else(|error| if has_large_digit { Err(error) } else { read_as(4) })
}

/// Reads lines as a grid of one size.
struct Reader {
    lines: Vec<String>,
    side: usize,
    /// The signs that stand for an empty square in this puzzle.
    blanks: &'static [char],
}

impl Reader {
    fn new(lines: Vec<String>, side: usize) -> Self {
        let blanks = stroke_for_blank(&lines, side).map_or(&BLANKS[..], slice::from_ref);
        Self { lines, side, blanks }
    }

    fn squares(&self, text: &str) -> String {
        text.chars().filter(|sign| sign.is_ascii_digit() || self.blanks.contains(sign)).collect()
    }

    fn grid(&self) -> Result<Vec<Vec<usize>>> {
        let digit = |sign: char| sign.to_digit(10).unwrap_or(0) as usize;
        let digits = self.rows()?.concat().chars().map(digit).collect_vec();
        Ok(digits.chunks(self.side).map(<[usize]>::to_vec).collect())
    }

    /// Returns all the squares, in the pieces in which they were typed.
    fn rows(&self) -> Result<Vec<String>> {
        let side = self.side;
        let lines = self.lines.iter().map(|line| self.squares(line)).filter(|it| !it.is_empty());
        let lines = lines.collect_vec();
        let rows = if self.is_complete(&lines) { lines } else { self.without_rules(lines)? };
        let words = self.lines.iter().flat_map(|line| line.split_whitespace());
        let words = words.map(|word| self.squares(word)).filter(|it| !it.is_empty()).collect_vec();
        self.require_even(if rows.len() == side { &rows } else { &words })?;
        let (count, length) = (rows.len(), rows.concat().len());
        if length == side * side {
            return Ok(rows);
        }
        require!(
            count == 0 || rows.iter().any(|row| row.len() != side),
            "the puzzle has {} of {side} squares, but must have {side}{}",
            text::counted(count, "row"),
            if rows.iter().any(|row| is_rule(row)) { RULES_COUNT } else { "" }
        );
        Err(Error::new(format!(
            "the puzzle has {}, but must have 81, or 16 with no digit above 4{}",
            text::counted(length, "square"),
            self.advice()
        )))
    }

    /// Returns whether the lines are all the squares and nothing else, either as whole rows or
    /// wrapped at one width.
    fn is_complete(&self, lines: &[String]) -> bool {
        let widths = lines.iter().map(String::len).collect_vec();
        let is_wrapped = widths.iter().dropping_back(1).all(|it| Some(it) == widths.iter().max());
        widths.iter().sum::<usize>() == self.side * self.side
            && (is_wrapped || widths.iter().all(|width| width.is_multiple_of(self.side)))
    }

    /// Removes the rules. One that looks like an empty row must be where a printed grid has one.
    fn without_rules(&self, mut lines: Vec<String>) -> Result<Vec<String>> {
        // A grid has rules between its rows, between its bands or neither, and may have a frame.
        let layouts = iproduct!([1, self.side.isqrt(), self.side], [0, 1]);
        let readings = layouts.filter_map(|(band, frame)| {
            let is_row = |at: usize| !(at + 1 - frame).is_multiple_of(band + 1);
            let fits = lines.len() == self.side + self.side / band - 1 + 2 * frame
                && lines.iter().enumerate().all(|(at, line)| is_row(at) || is_rule(line));
            let rows = (0..lines.len()).filter(|&at| is_row(at)).map(|at| lines[at].clone());
            fits.then(|| rows.collect_vec())
        });
        // If only one reading has rows of the right length, the others mistake a rule for a row.
        let is_even = |rows: &Vec<String>| rows.iter().all(|row| row.len() == self.side);
        let mut readings = readings.unique().max_set_by_key(is_even);
        require!(
            readings.len() < 2,
            "some lines of the puzzle can be either rules or empty rows. \
             Write a dot for each empty square"
        );
        lines.retain(|line| !is_rule(line) || line.len() == self.side);
        if lines.len() != self.side && !is_even(&lines) {
            // The lines aren't the rows, so none of them is an empty row.
            lines.retain(|line| !is_rule(line));
        }
        Ok(readings.pop().unwrap_or(lines))
    }

    /// Reports a piece of the wrong length, if there is one piece for each row.
    fn require_even(&self, rows: &[String]) -> Result<()> {
        let side = self.side;
        match rows.iter().position(|row| row.len() != side) {
            Some(row) if rows.len() == side && !self.is_complete(rows) => Err(Error::new(format!(
                "row {row} of the puzzle, {}, has {}, but must have {side}{}",
                text::one_line(&rows[row], 30),
                text::counted(rows[row].len(), "square"),
                self.advice()
            ))),
            _ => Ok(()),
        }
    }

    /// Returns a sentence on why some empty squares may not have been counted, or nothing.
    fn advice(&self) -> &'static str {
        let is_short = |line: &&String| !self.squares(line).len().is_multiple_of(self.side);
        let is_skipped = |sign| STROKES.contains(&sign) && !self.blanks.contains(&sign);
        let with_clues = || self.lines.iter().filter(|line| has_clue(line));
        match with_clues().find(is_short).or(with_clues().next()) {
            Some(line) if line.contains(is_skipped) => MIXED_SIGNS,
            Some(line) if !line.contains(self.blanks) => UNSEEN_SQUARES,
            _ => "",
        }
    }
}

/// Returns the stroke that stands for an empty square, if the puzzle uses one in that way.
fn stroke_for_blank(lines: &[String], side: usize) -> Option<&'static char> {
    let all = lines.concat();
    if all.contains(BLANKS) || all.matches(char::is_numeric).count() == side * side {
        return None;
    }
    let (with_clues, others): (Vec<_>, Vec<_>) =
        lines.iter().filter(|line| !line.trim().is_empty()).partition(|line| has_clue(line));
    let is_beside_a_clue = |stroke: char| with_clues.iter().any(|line| line.contains(stroke));
    let fills_a_row = |stroke: char| others.iter().any(|line| line.matches(stroke).count() == side);
    let evidence = |&&it: &&char| (is_beside_a_clue(it), fills_a_row(it), all.contains(it));
    let stroke = STROKES.iter().max_set_by_key(evidence).into_iter().exactly_one().ok()?;
    // If a line has neither clues nor strokes, that is the empty row, and the strokes are rules.
    let has_no_rival = others.iter().all(|line| line.contains(STROKES));
    (is_beside_a_clue(*stroke) || has_no_rival).then_some(stroke)
}

/// Returns whether the squares of a line could be a rule.
fn is_rule(squares: &str) -> bool {
    squares.chars().all(|sign| sign == '_' || STROKES.contains(&sign))
}
