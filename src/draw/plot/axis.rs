//! An axis with ticks at round numbers. plotters' own log axis leaves gaps in its labels.

use std::ops::Range;

use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint, Ranged};

use crate::text::commas;

/// On a log axis, positions are the base-ten logarithms of the values.
#[derive(Clone)]
pub struct Axis {
    range: Range<f64>,
    ticks: Vec<f64>,
    log: bool,
}

impl Axis {
    /// An axis that spans the positions, of which there is at least one.
    pub fn spanning(positions: &[f64], log: bool, most_ticks: f64, padding: f64) -> Self {
        let low = positions.iter().copied().fold(f64::INFINITY, f64::min);
        let high = positions.iter().copied().fold(low, f64::max);
        let (low, high) = if log { (low.floor(), high.ceil()) } else { (low, high) };
        let high = if high - low > 1e-9 * high.abs() { high } else { low + low.abs().max(1.0) };
        let whole = log || positions.iter().all(|position| position.fract() == 0.0);
        let step = round_step((high - low) / most_ticks).max(if whole { 1.0 } else { 0.0 });
        let margin = padding.max((high - low) * 0.035);
        let range = low - margin..high + margin;
        let multiples = (range.start / step).ceil() as i64..=(range.end / step).floor() as i64;
        Self { range, ticks: multiples.map(|multiple| multiple as f64 * step).collect(), log }
    }

    pub fn label(&self, tick: f64) -> String {
        match self.log {
            true if self.range.end > 7.5 || self.range.start < -4.5 => power_of_ten(tick),
            true => commas(format!("{:.*}", (-tick).max(0.0) as usize, 10f64.powf(tick))),
            false if tick.abs() >= 1e12 => format!("{tick:.2e}"),
            false => commas((tick * 1e9).round() / 1e9 + 0.0),
        }
    }

    pub fn longest_label(&self) -> usize {
        self.ticks.iter().map(|&tick| self.label(tick).chars().count()).max().unwrap_or(1)
    }

    pub fn bottom(&self) -> f64 {
        if self.log { self.range.start } else { 0.0 }
    }
}

/// The first of 1, 2, 5, 10, 20, … (and of their tenths) that is at least `least`.
fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|factor| factor * power);
    steps.into_iter().find(|&step| step >= least).unwrap_or(10.0 * power)
}

fn power_of_ten(exponent: f64) -> String {
    let raised = |c: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(c.to_digit(10)? as usize);
    let digits = (exponent as i64).to_string();
    format!("10{}", digits.chars().map(|c| raised(c).unwrap_or('⁻')).collect::<String>())
}

impl Ranged for Axis {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, position: &f64, (first, last): (i32, i32)) -> i32 {
        let share = (position - self.range.start) / (self.range.end - self.range.start);
        first + (share * f64::from(last - first)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { Vec::new() } else { self.ticks.clone() }
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}
