//! Lesson 04.

use itertools::Itertools;

use super::Exercise;
use crate::check::Verdict;
use crate::permutations::distinct;

/// Lesson 04: the word without its character at `position`, counted from 0.
pub fn without(f: fn(&str, usize) -> String) -> Verdict {
    let words = ["A", "AB", "ABC", "AAB", "ABA", "将帅", "BANANA", "né将e"];
    let inputs =
        words.into_iter().flat_map(|word| (0..word.chars().count()).map(move |i| (word, i)));
    Exercise::new("(word, position)", inputs, |&(word, position)| {
        word.chars().take(position).chain(word.chars().skip(position + 1)).collect::<String>()
    })
    .mistake(
        |&(word, position)| {
            word.chars().filter(|&c| Some(c) != word.chars().nth(position)).collect()
        },
        "removing by value takes out every copy of the letter. Go by its position.",
    )
    .pattern(
        |evidence| {
            let mut ascii = evidence.iter().filter(|((word, _), _)| word.is_ascii());
            ascii.all(|&((word, at), ref given)| {
                *given == Some([&word[..at], &word[at + 1..]].concat())
            })
        },
        "bytes are used as characters. String positions count bytes, and 将 takes three. Go \
         through chars().",
    )
    .check(move |&(word, position)| f(word, position))
}

/// Lesson 04: the place of a word, from 0, among the sorted arrangements of its distinct letters.
pub fn rank(f: fn(&str) -> usize) -> Verdict {
    fn place(word: &String) -> usize {
        distinct(word).unwrap_or_default().binary_search(word).unwrap_or(0)
    }
    let alphabets = ["A", "AB", "ABC", "DOG", "将帅王", "ABCD", "QUEST"];
    let inputs = alphabets
        .into_iter()
        .flat_map(|letters| distinct(letters).unwrap_or_default())
        .collect_vec();
    Exercise::new("word", inputs, place)
        .mistake(|word| place(word) + 1, "places are counted from 1. The first word has place 0.")
        .mistake(
            |word| word.chars().array_combinations().filter(|[first, later]| first > later).count(),
            "the digits are added up as they are. Each must be multiplied by its place value, a \
             factorial.",
        )
        .check(move |word| f(word))
}
