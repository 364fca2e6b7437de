//! What decides whether one answer is right.

use std::fmt::Debug;

use super::clues::Answers;
use super::failure::Fault;
use super::values::{contrast, is_whole, written};

/// How much of two answers is searched for a difference.
const MAX_BYTES: usize = 2_000_000;
/// A longer answer gives no clue.
const MAX_STUDIED_BYTES: usize = 20_000;

pub type Program<I, O> = Box<dyn Fn(&I) -> O + Send>;
type Rules<I, O> = Box<dyn Fn(&I, &O) -> Result<(), Fault> + Send>;
/// Takes the input, the learner's answer and the right one.
pub type Comparison<I, O> = fn(&I, &O, &O) -> Result<(), Fault>;

pub enum Judge<I, O> {
    Rules(Rules<I, O>),
    Key(Key<I, O>),
}

pub struct Key<I, O> {
    pub answer: Program<I, O>,
    pub compare: Comparison<I, O>,
    /// How a clue may speak of an answer, if it can.
    pub text: fn(&O) -> Option<String>,
    pub is_unordered: bool,
}

impl<I, O> Judge<I, O> {
    pub fn judge(&self, input: &I, given: &O) -> Result<(), Fault> {
        match self {
            Self::Rules(judge) => judge(input, given),
            Self::Key(key) => (key.compare)(input, given, &(key.answer)(input)),
        }
    }

    pub fn answers(&self, input: &I, given: &O) -> Option<Answers> {
        let Self::Key(key) = self else { return None };
        let [given, wanted] = [given, &(key.answer)(input)].map(key.text);
        Some(Answers { given: given?, wanted: wanted?, are_unordered: key.is_unordered })
    }
}

pub fn equal<O: PartialEq + Debug>(given: &O, wanted: &O) -> Result<(), Fault> {
    if given == wanted { Ok(()) } else { Err(unequal(given, wanted)) }
}

pub fn unequal(given: &dyn Debug, wanted: &dyn Debug) -> Fault {
    Fault::new(contrast(&written(given, MAX_BYTES), &written(wanted, MAX_BYTES)))
}

pub fn text(answer: &dyn Debug) -> Option<String> {
    Some(written(answer, MAX_STUDIED_BYTES)).filter(|text| is_whole(text))
}
