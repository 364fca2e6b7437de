//! Holds the clues against the labels that an independent judge gave them.

use boardwork::prelude::*;
use regex_lite::Regex;

use crate::program::Judged;

/// Asserts that 70% of the programs get a named mistake or a useful clue, that no clue misleads,
/// and that at most one in ten is useless.
pub fn assert_most_are_helped(failing: &[&Judged]) {
    // How many inputs a survey gets through depends on the machine's speed.
    let counts = Regex::new(r"[\d,]+( inputs| runs| get| that pass)").unwrap();
    let plain = |text: &str| counts.replace_all(text, "N$1").into_owned();
    let labelled = plain(include_str!("clues.txt"));
    let clues =
        failing.iter().filter_map(|one| Some((one.title(), one.verdict.split_once("Clue: ")?.1)));
    let labels = clues.map(|(title, clue)| {
        let entry = |label: &str| format!("{title}\n    {label}: {clue}\n");
        let mut known = ["useful", "useless", "misleading"].into_iter();
        let label = known.find(|label| labelled.contains(&plain(&entry(label))));
        label.unwrap_or_else(|| {
            panic!("Have this clue judged, and add it to clues.txt:\n{}", entry("LABEL"))
        })
    });
    let labels = labels.counts();
    let count = |label| labels.get(label).copied().unwrap_or(0);
    let named = failing.iter().filter(|one| one.verdict.contains("Likely mistake: ")).count();
    println!("Labels of the clues: {labels:?}");
    assert_eq!(count("misleading"), 0);
    assert!(10 * count("useless") <= labels.values().sum());
    assert!(10 * (named + count("useful")) >= 7 * failing.len());
}
