//! A value of any type, known by what `Debug` wrote for it.
//!
//! Rust has no other way to look inside a value whose type is unknown. This is the only module that
//! parses that text. All others ask a [`Value`] for its number or its items.

use std::borrow::Cow;
use std::fmt::Debug;
use std::hash::{Hash, Hasher};

use itertools::Itertools;

use crate::text;

/// How many character cells of a value a verdict quotes.
pub const QUOTED_WIDTH: usize = 120;

/// A value's text. Two values are equal if they differ only in the order of a set's or a map's
/// entries, or as `1` differs from `1.0`.
#[derive(Clone, Copy, Debug)]
pub struct Value<'a>(&'a str);

/// Returns the value's text, which ends in `…` if it would have more than this many bytes.
pub fn written(value: &dyn Debug, bytes: usize) -> String {
    let mut written = String::new();
    text::write_at_most(&mut written, bytes, format_args!("{value:?}"));
    written
}

/// Returns the value's text as a verdict quotes it.
pub fn shown(value: &dyn Debug) -> String {
    Value(&written(value, 1_000)).quoted()
}

impl<'a> Value<'a> {
    /// Wraps the text, even if it was cut short.
    pub fn new(text: &'a str) -> Self {
        Self(text)
    }

    /// Wraps the text, unless it was cut short.
    pub fn whole(text: &'a str) -> Option<Self> {
        (!text.contains('…')).then_some(Self(text))
    }

    /// Returns the text.
    pub fn text(self) -> &'a str {
        self.0
    }

    /// Returns the text as one line, short enough for a verdict.
    pub fn quoted(self) -> String {
        text::one_line(self.0, QUOTED_WIDTH)
    }

    /// Returns the integer in `7` or in `Some(7)`.
    pub fn integer(self) -> Option<i128> {
        self.inside_some().unwrap_or(self).0.parse().ok()
    }

    /// Returns whether the value is an integer or a float.
    pub fn is_a_number(self) -> bool {
        self.0.parse::<f64>().is_ok()
    }

    /// Returns the value if it is `true` or `false`.
    pub fn boolean(self) -> Option<bool> {
        self.0.parse().ok()
    }

    /// Returns whether a search would return this value when it has found nothing.
    pub fn is_nothing(self) -> bool {
        matches!(self.0, "0" | "false" | "None" | "[]")
    }

    /// Returns whether the value is `true` or `Some(..)`.
    pub fn is_success(self) -> bool {
        self.boolean() == Some(true) || self.inside_some().is_some()
    }

    /// Returns whether the value has named fields, as a struct does.
    pub fn is_a_struct(self) -> bool {
        self.group('{', '}').is_some_and(|(name, _)| !name.is_empty())
    }

    /// Returns the items of a list.
    pub fn list(self) -> Option<Vec<Self>> {
        self.group('[', ']').filter(|(name, _)| name.is_empty()).map(|(_, items)| items)
    }

    /// Returns the items of a list, or the characters of a string that has no escapes.
    pub fn items(self) -> Option<Vec<Self>> {
        let Some(string) = self.string() else { return self.list() };
        (!string.contains('\\')).then(|| string.split_inclusive(|_| true).map(Self).collect())
    }

    /// Returns the parts of a tuple. Any other value is its own only part.
    pub fn parts(self) -> Vec<Self> {
        let tuple = self.call().filter(|(name, _)| name.is_empty());
        tuple.map_or(vec![self], |(_, parts)| parts)
    }

    /// Returns the name and the arguments of a value such as `Some(1)`, or of a label like it.
    pub fn call(self) -> Option<(&'a str, Vec<Self>)> {
        self.group('(', ')')
    }

    /// Returns the numbers, characters and other simple values that are nested in this one.
    pub fn leaves(self) -> Vec<Self> {
        match self.any_group().map(|(_, parts)| parts) {
            Some(parts) => parts.into_iter().flat_map(Self::leaves).collect(),
            None => self.items().unwrap_or(vec![self]),
        }
    }

    /// Returns a measure for putting inputs in rising order. Each number and character adds to it.
    pub fn size(self) -> u128 {
        match (self.string(), self.any_group(), self.integer()) {
            (Some(string), ..) => string.chars().count() as u128,
            (_, Some((_, parts)), _) => {
                parts.into_iter().map(Self::size).fold(0, u128::saturating_add)
            }
            (.., Some(number)) => number.unsigned_abs().saturating_add(1),
            _ => self.0.len() as u128,
        }
    }

    fn string(self) -> Option<&'a str> {
        self.0.strip_prefix('"')?.strip_suffix('"')
    }

    fn inside_some(self) -> Option<Self> {
        Some(Self(self.0.strip_prefix("Some(")?.strip_suffix(')')?))
    }

    fn any_group(self) -> Option<(&'a str, Vec<Self>)> {
        self.group('[', ']').or_else(|| self.group('(', ')')).or_else(|| self.group('{', '}'))
    }

    /// Returns what stands before the last pair of brackets, and the values between its commas.
    fn group(self, open: char, close: char) -> Option<(&'a str, Vec<Self>)> {
        let text = self.0.strip_suffix(close)?;
        let (mut depth, mut quote, mut is_escaped) = (0, None, false);
        // The positions of the opening bracket and of the commas that are directly inside it.
        let mut cuts = Vec::new();
        for (at, c) in text.char_indices() {
            match (quote, c) {
                _ if std::mem::take(&mut is_escaped) => {}
                (Some(_), '\\') => is_escaped = true,
                (Some(opening), _) => quote = quote.filter(|_| c != opening),
                (None, '"' | '\'') => quote = Some(c),
                (None, '(' | '[' | '{') if depth == 0 => (depth, cuts) = (1, vec![at]),
                (None, '(' | '[' | '{') => depth += 1,
                (None, ')' | ']' | '}') => depth -= 1,
                (None, ',') if depth == 1 => cuts.push(at),
                (None, _) => {}
            }
        }
        let start = *cuts.first().filter(|&&at| depth == 1 && text[at..].starts_with(open))?;
        let bounds = cuts.into_iter().chain([text.len()]).tuple_windows();
        let parts = bounds.map(|(cut, next)| text[cut + 1..next].trim());
        Some((&text[..start], parts.filter(|part| !part.is_empty()).map(Self).collect()))
    }

    /// Returns a text that is the same for all equal values.
    pub fn normal_form(self) -> Cow<'a, str> {
        if !self.0.contains(['{', '.']) {
            return self.0.into();
        }
        let Some((name, parts)) = self.any_group() else {
            let whole_number = self.0.strip_suffix(".0").filter(|_| self.is_a_number());
            return whole_number.map_or(self.0, |it| if it == "-0" { "0" } else { it }).into();
        };
        let (open, close) = (&self.0[name.len()..][..1], &self.0[self.0.len() - 1..]);
        let mut parts = parts.into_iter().map(Self::normal_form).collect_vec();
        if open == "{" {
            parts.sort();
        }
        format!("{name}{open}{}{close}", parts.join(", ")).into()
    }
}

impl PartialEq for Value<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0 || self.normal_form() == other.normal_form()
    }
}

impl Eq for Value<'_> {}

impl Hash for Value<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.normal_form().hash(state);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};

    use super::*;

    #[test]
    fn any_list_is_split_into_the_items_that_made_it() {
        let mut rng = fastrand::Rng::with_seed(1);
        let alphabet = "a,([{)]}\"'\\ 将\n".chars().collect_vec();
        for _ in 0..500 {
            let length = rng.usize(..5);
            let mut sign = || alphabet[rng.usize(..alphabet.len())];
            let item = |n| (String::from_iter([sign(), sign()]), sign(), vec![Some(n); n]);
            let list = (0..length).map(item).collect_vec();
            let text = format!("{list:?}");
            let items = Value(&text).items().unwrap();
            assert!(items.iter().map(|item| item.0).eq(list.iter().map(|it| format!("{it:?}"))));
            assert!(items.iter().all(|item| item.parts().len() == 3));
        }
    }

    #[test]
    fn texts_are_equal_exactly_if_their_values_are() {
        let mut rng = fastrand::Rng::with_seed(2);
        let mut any = || -> (Vec<u8>, HashMap<u8, HashSet<u8>>) {
            let list = vec![rng.u8(..2), rng.u8(..2)];
            (list, (0..2).map(|key| (key, (rng.u8(..2)..3).collect())).collect())
        };
        for (a, b) in (0..2_000).map(|_| (any(), any())) {
            assert_eq!(Value(&format!("{a:?}")) == Value(&format!("{b:?}")), a == b);
        }
        assert_eq!(Value("[1.0, -0.0, 2.5]"), Value("[1, 0, 2.5]"));
        assert_ne!(Value("\"1.0\""), Value("\"1\""));
    }
}
