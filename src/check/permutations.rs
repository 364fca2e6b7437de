//! The checker for the distinct arrangements of a word.

use std::sync::Arc;

use itertools::Itertools;

use super::{Fault, Verdict, attempt, cases, each_once, same_set};
use crate::permutations::distinct;
use crate::{Draw, Figure, draw, text};

type Arrange = dyn Fn(&str) -> Vec<String> + Send + Sync;

const WORDS: [&str; 18] = [
    "",
    "A",
    "AB",
    "BA",
    "AA",
    "将帅",
    "ABC",
    "AAB",
    "ABA",
    "CAB",
    "aAa",
    "ABCD",
    "AABB",
    "AABC",
    "将é将A",
    "ABCDE",
    "BANANA",
    "A B A C",
];

/// Checks a function that lists each distinct arrangement of a word's characters once.
///
/// ```
/// use boardwork::{check, permutations};
///
/// assert!(check::permutations(|word| permutations::distinct(word).unwrap()).passed());
/// ```
pub fn permutations(f: impl Fn(&str) -> Vec<String> + Send + Sync + 'static) -> Verdict {
    check(Arc::new(f))
}

fn wanted(word: &str) -> Vec<String> {
    distinct(word).unwrap_or_default()
}

fn check(f: Arc<Arrange>) -> Verdict {
    let learner = f.clone();
    cases("word", WORDS, move |word| {
        let (given, wanted) = (learner(word), wanted(word));
        each_once(&given, &wanted).map_err(|fault: Fault| fault.drawn(&tally(&given, &wanted)))
    })
    .diagnosed(move |_| diagnose(&*f))
}

/// Each word with how often it was listed, the wrong ones first if they don't all fit.
fn tally(given: &[String], wanted: &[String]) -> Figure {
    const MOST: usize = 12;
    let counts = given.iter().counts();
    let times = |word: &String| counts.get(word).copied().unwrap_or(0);
    let is_right = |word: &&String| times(word) == 1 && wanted.contains(word);
    let words = wanted.iter().chain(given.iter().take(1000)).unique().collect_vec();
    let title =
        if words.len() > MOST { format!("{MOST} of the words") } else { "Your words".into() };
    let words = words.into_iter().sorted_by_key(is_right).take(MOST).sorted();
    let tiles = words.map(|word| {
        let letters = word.chars().take(8).collect_vec();
        let caption = match times(word) {
            _ if !wanted.contains(word) => "extra".into(),
            0 => "missing".into(),
            1 => "right".into(),
            times => text::counted(times, "time"),
        };
        let tint = if is_right(&word) { Some(2) } else { (times(word) > 0).then_some(1) };
        let letter = |_, col: usize| letters.get(col).map_or("\"\"".into(), char::to_string);
        (caption, draw::grid(1, letters.len().max(1)).text(letter).colour(|_, _| tint))
    });
    draw::gallery(tiles).titled(&title)
}

fn diagnose(f: &Arrange) -> Option<&'static str> {
    let gives = |word: &str, model: &dyn Fn(&str) -> Vec<String>| {
        attempt(|| f(word))
            .is_some_and(|given| given.into_iter().sorted().eq(model(word).into_iter().sorted()))
    };
    let gives_set = |word: &str, model: &dyn Fn(&str) -> Vec<String>| {
        attempt(|| f(word)).is_some_and(|given| same_set(&given, &model(word)))
    };
    let is_right = |word: &str| gives(word, &wanted);
    let repeats = ["AAB", "AABB", "AABC"];
    let swaps_skipping =
        |skip: Skip| repeats.iter().all(|word| gives(word, &|word| by_swaps(word, true, skip)));

    if ["ABC", "ABCD"]
        .iter()
        .all(|word| gives_set(word, &|word| by_swaps(word, false, |_, _, _| false)))
    {
        Some(
            "there is no swap back. Each call leaves the letters shuffled, so ABC gives only 4 \
             distinct words. Undo each swap after the call.",
        )
    } else if !is_right("ABC") {
        None
    } else if repeats.iter().all(|word| gives_set(word, &by_value)) {
        Some(
            "removing by value takes out every copy of the letter, so AAB gives AB and BA. Remove \
             one copy, by its position.",
        )
    } else if repeats.iter().all(|word| gives(word, &|word| by_swaps(word, true, |_, _, _| false)))
    {
        Some(
            "equal letters are treated as different. In each call, try each distinct letter only \
             once.",
        )
    } else if swaps_skipping(|letters, _, i| letters[i] == letters[i - 1]) {
        Some(
            "swapping while skipping equal neighbours. Swaps unsort the rest, so equal letters \
             stop being neighbours. Remember which letters this call has tried.",
        )
    } else if swaps_skipping(|letters, first, i| letters[i] == letters[first]) {
        Some(
            "only copies of the first letter are skipped. Remember every letter that this call \
             has tried.",
        )
    } else if repeats.iter().all(|word| is_right(word)) && !is_right("ABA") {
        Some("equal letters are only noticed when they are neighbours. Sort the letters first.")
    } else if WORDS.iter().all(|word| is_right(word) == word.is_ascii()) {
        Some(
            "bytes are used as characters. 将 takes three bytes, so use chars(), not len() or byte \
             positions.",
        )
    } else if WORDS.iter().all(|word| is_right(word) != word.is_empty()) {
        Some("the empty word is mishandled. It has exactly one arrangement: itself.")
    } else {
        None
    }
}

/// What the post's program gives: choosing a letter removes all of its copies.
fn by_value(word: &str) -> Vec<String> {
    if word.is_empty() {
        return vec![String::new()];
    }
    let starting_with =
        |c: char| by_value(&word.replace(c, "")).into_iter().map(move |rest| format!("{c}{rest}"));
    word.chars().flat_map(starting_with).collect()
}

/// Whether to skip swapping position `i` into position `first`.
type Skip = fn(letters: &[char], first: usize, i: usize) -> bool;

fn by_swaps(word: &str, swap_back: bool, skip: Skip) -> Vec<String> {
    fn swaps(
        letters: &mut [char],
        first: usize,
        swap_back: bool,
        skip: Skip,
        found: &mut Vec<String>,
    ) {
        if first == letters.len() {
            found.push(letters.iter().collect());
        }
        for i in first..letters.len() {
            if i == first || !skip(letters, first, i) {
                letters.swap(first, i);
                swaps(letters, first + 1, swap_back, skip, found);
                if swap_back {
                    letters.swap(first, i);
                }
            }
        }
    }
    let mut found = Vec::new();
    swaps(&mut word.chars().collect_vec(), 0, swap_back, skip, &mut found);
    found
}
