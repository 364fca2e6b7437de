//! The right answers of an exercise that was made from its solution. They are stored as data, so a
//! student's check holds no code that computes them.
//!
//! The stored text is one or more words of Base64. Each word holds lines, and each line has the
//! checksum of an input, a space, and the answer as `Debug` writes it. In place of a long answer
//! stands `#` and its checksum. Notebooks keep this text, so its format and the checksum are fixed.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Debug;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::value::{Value, written};

/// After this many bytes, any answer that is longer than a checksum is stored as its checksum.
const ROOM_FOR_WHOLE_ANSWERS: usize = 6_000;
const MAX_VALUE_BYTES: usize = 2_000_000;

/// The answers to some inputs, each under its input's checksum.
#[derive(Default)]
pub struct Stored {
    answers: RefCell<HashMap<String, String>>,
    /// The lines of the answers that have been collected.
    collected: RefCell<String>,
    /// Answers were given, so the function that is checked isn't the solution.
    pub is_complete: bool,
}

impl Stored {
    /// Reads stored text. If two words answer one input, the first counts. A damaged word is left
    /// out, which the check notices because a listed input then lacks its answer.
    pub fn read(text: &str) -> Self {
        let decoded = |word| String::from_utf8(BASE64_STANDARD.decode(word).ok()?).ok();
        let lines: String = text.split_whitespace().rev().filter_map(decoded).collect();
        let entries = lines.lines().filter_map(|line| line.split_once(' '));
        let answers = entries.map(|(input, answer)| (input.into(), answer.into())).collect();
        Self { answers: RefCell::new(answers), collected: RefCell::default(), is_complete: true }
    }

    /// Returns the text to store for the answers that have been collected.
    pub fn collected(&self) -> String {
        BASE64_STANDARD.encode(&*self.collected.borrow())
    }

    /// Returns whether the input can be judged.
    pub fn covers(&self, input: &dyn Debug) -> bool {
        !self.is_complete || self.answers.borrow().contains_key(&checksum(&text(input)))
    }

    /// Returns the right answer, if it is stored whole.
    pub fn wanted(&self, input: &dyn Debug) -> Option<String> {
        let answer = self.answers.borrow().get(&checksum(&text(input))).cloned();
        answer.filter(|answer| !answer.starts_with('#'))
    }

    /// Returns whether an answer is the stored one. If none is stored, this answer is collected.
    pub fn accepts(&self, input: &dyn Debug, given: &dyn Debug) -> bool {
        let (input, given) = (checksum(&text(input)), text(given));
        let short = format!("#{}", checksum(&given));
        let mut answers = self.answers.borrow_mut();
        let wanted = answers.entry(input).or_insert_with_key(|input| {
            let mut lines = self.collected.borrow_mut();
            let fits = lines.len() + given.len() <= ROOM_FOR_WHOLE_ANSWERS;
            let is_plain = !given.contains(['\n', '\r']) && !given.starts_with('#');
            let is_whole = is_plain && (fits || given.len() <= short.len());
            let answer = if is_whole { &given } else { &short };
            *lines += &format!("{input} {answer}\n");
            answer.clone()
        });
        *wanted == given || *wanted == short
    }
}

/// Returns a value's text, with the entries of any set or map in a fixed order.
pub fn text(value: &dyn Debug) -> String {
    Value::new(&written(value, MAX_VALUE_BYTES)).normal_form().into_owned()
}

/// Returns the low 48 bits of the text's FNV-1a hash. Rust's own hasher may change between versions.
fn checksum(text: &str) -> String {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    BASE64_STANDARD.encode(&text.bytes().fold(0xcbf2_9ce4_8422_2325, step).to_le_bytes()[..6])
}
