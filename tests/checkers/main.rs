//! Right answers pass however they are written, mistakes are named, and nothing hangs.

mod builder;
mod clues;
mod digits;
mod domains;
mod evidence;
mod exercises;
mod methods;
mod misleading;
mod permutations;
mod queens;
mod runaway;
mod solvers;
mod tiling;

use boardwork::check::Verdict;

#[track_caller]
fn assert_passes(verdict: Verdict) {
    assert!(verdict.passed(), "{verdict}");
}

/// The verdict fails, and says each of these things.
#[track_caller]
fn assert_says(verdict: Verdict, parts: &[&str]) {
    let words = verdict.to_string();
    assert!(!verdict.passed() && parts.iter().all(|part| words.contains(part)), "{words}");
}

#[track_caller]
fn assert_names(verdict: Verdict, mistake: &str) {
    assert_says(verdict, &[&format!("Likely mistake: {mistake}")]);
}

/// The verdict fails, and keeps to the facts.
#[track_caller]
fn assert_no_guess(verdict: Verdict) {
    let words = verdict.to_string();
    assert!(words.starts_with("Not yet.") && !words.contains("Likely"), "{words}");
}
