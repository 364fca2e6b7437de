//! Inputs and answers as `Debug` writes them. That is all that a general checker knows of a value.

use std::fmt::Debug;

use itertools::Itertools;

use crate::text::{self, between, commas, one_line};

/// In character cells: how much of a value a verdict quotes.
const QUOTED: usize = 120;

/// The value's text, which ends in `…` if it has more than this many bytes.
pub fn written(value: &dyn Debug, bytes: usize) -> String {
    let mut written = String::new();
    text::write_at_most(&mut written, bytes, format_args!("{value:?}"));
    written
}

/// A value as a verdict quotes it.
pub fn shown(value: &dyn Debug) -> String {
    quoted(&written(value, 1_000))
}

pub fn quoted(text: &str) -> String {
    one_line(text, QUOTED)
}

pub fn is_whole(text: &str) -> bool {
    !text.ends_with('…')
}

/// The number in `7` or in `Some(7)`.
pub fn number(text: &str) -> Option<i128> {
    let inside = text.strip_prefix("Some(").and_then(|rest| rest.strip_suffix(')'));
    inside.unwrap_or(text).parse().ok()
}

/// The items of a list, or the characters of a string that has no escapes.
pub fn items(text: &str) -> Option<Vec<&str>> {
    let Some(word) = text.strip_prefix('"') else { return between(text, '[', ']') };
    let word = word.strip_suffix('"').filter(|word| !word.contains('\\'))?;
    Some(word.split_inclusive(|_| true).collect())
}

/// The parts of a tuple.
pub fn parts(text: &str) -> Option<Vec<&str>> {
    between(text, '(', ')')
}

/// Puts inputs in rising order. Each number, item and character adds to it.
pub fn size(text: &str) -> u128 {
    match (items(text).or_else(|| parts(text)), number(text)) {
        (Some(characters), _) if text.starts_with('"') => characters.len() as u128,
        (Some(parts), _) => parts.into_iter().map(size).fold(0, u128::saturating_add),
        (None, Some(number)) => number.unsigned_abs().saturating_add(1),
        (None, None) => text.len() as u128,
    }
}

/// Says how two answers differ. Of long ones it quotes only the place.
pub fn contrast(given: &str, wanted: &str) -> String {
    if [given, wanted].iter().all(|&text| quoted(text) == text) && given != wanted {
        return format!("You gave {given}, but the answer is {wanted}.");
    }
    if let Some((a, b)) = between(given, '[', ']').zip(between(wanted, '[', ']')) {
        let at = a.iter().zip(&b).take_while(|(a, b)| a == b).count();
        let lengths = format!(
            "The length of your list is {}, and should be {}.",
            commas(a.len()),
            commas(b.len())
        );
        let start = format!("Your list first goes wrong at position {}.", commas(at));
        match (a.get(at), b.get(at)) {
            (Some(a), Some(b)) => return format!("{start} {}", contrast(a, b)),
            (Some(extra), None) => return format!("{lengths} It goes on with {}.", quoted(extra)),
            (None, Some(next)) => return format!("{lengths} It stops before {}.", quoted(next)),
            (None, None) => {}
        }
    }
    let same = given.chars().zip(wanted.chars()).take_while(|(a, b)| a == b).count();
    let from_near = |text: &str| {
        let skipped = same.saturating_sub(QUOTED / 4);
        quoted(
            &("…".repeat(skipped.min(1)) + &text.chars().skip(skipped).take(QUOTED + 1).join("")),
        )
    };
    if given == wanted {
        return format!("You gave {}. The answer starts the same, but isn't equal.", quoted(given));
    }
    format!("You gave {}, but the answer is {}.", from_near(given), from_near(wanted))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_list_is_split_into_the_items_that_made_it() {
        let mut rng = fastrand::Rng::with_seed(1);
        let alphabet = "a,([{)]}\"'\\ 将\n".chars().collect_vec();
        for _ in 0..500 {
            let length = rng.usize(..5);
            let mut mark = || alphabet[rng.usize(..alphabet.len())];
            let item = |n| (String::from_iter([mark(), mark()]), mark(), vec![Some(n); n]);
            let list = (0..length).map(item).collect_vec();
            let texts = list.iter().map(|item| format!("{item:?}")).collect_vec();
            assert_eq!(items(&format!("{list:?}")).unwrap(), texts);
            assert!(texts.iter().all(|text| parts(text).unwrap().len() == 3));
        }
    }
}
