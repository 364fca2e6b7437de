//! A question about one step of a run, with one right answer.

use itertools::Itertools;

use crate::text::json;

/// Stands on both sides of code. It is a control character, which no label or value keeps.
pub const CODE: char = '\u{1}';
/// How many steps a student is asked to work through for one count or one move.
pub const MAX_SPAN: usize = 40;
const MAX_ANSWERS: usize = 4;

pub fn code(text: &str) -> String {
    format!("{CODE}{text}{CODE}")
}

/// In the order in which a round takes its questions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    FirstCall,
    BaseCase,
    Resuming,
    Undo,
    Board,
    Choice,
    OwnVariable,
    Result,
    NextCall,
    Order,
    Change,
}

#[derive(Clone)]
pub struct Question {
    pub topic: Topic,
    /// The step that is shown with it, and the one that shows its answer.
    pub at: usize,
    pub to: usize,
    pub prompt: String,
    /// The right one is first, until a round shuffles them.
    pub answers: Vec<Answer>,
    /// The variables of the waiting calls would give it away.
    pub hides_callers: bool,
}

#[derive(Clone, Default)]
pub struct Answer {
    pub text: String,
    /// Why it is wrong. The right answer has none.
    pub why: Option<String>,
    /// What can be clicked to give it: a call of the tree, or an area of the picture.
    pub call: Option<usize>,
    pub area: Option<[f64; 4]>,
}

impl Answer {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn on(self, call: usize) -> Self {
        Self { call: Some(call), ..self }
    }

    /// A map's entries come in any order, so two maps with the same characters may be equal.
    fn is_like(&self, other: &Self) -> bool {
        let letters = |answer: &Self| answer.text.chars().sorted();
        self.text == other.text || (self.text.contains('{') && letters(self).eq(letters(other)))
    }

    fn json(&self) -> String {
        let why = self.why.as_deref().map(|why| format!(",\"why\":{}", json(why)));
        let call = self.call.map(|call| format!(",\"call\":{call}"));
        let area = self.area.map(|area| format!(",\"area\":{area:?}"));
        format!(
            "{{\"text\":{}{}}}",
            json(&self.text),
            [why, call, area].iter().flatten().format("")
        )
    }
}

impl Question {
    pub fn new(topic: Topic, (at, to): (usize, usize), prompt: String, right: Answer) -> Self {
        Self { topic, at, to, prompt, answers: vec![right], hides_callers: false }
    }

    /// Adds a wrong answer, unless it reads like one that is there already, such as the right one.
    pub fn wrong(&mut self, answer: Answer, why: String) {
        if self.answers.len() < MAX_ANSWERS && !self.answers.iter().any(|old| old.is_like(&answer))
        {
            self.answers.push(Answer { why: Some(why), ..answer });
        }
    }

    /// The question, if it has something to choose from.
    pub fn finished(mut self) -> Option<Self> {
        // The only answer on the tree would be the right one.
        if self.answers.iter().filter(|answer| answer.call.is_some()).count() < 2 {
            self.answers.iter_mut().for_each(|answer| answer.call = None);
        }
        (self.answers.len() > 1).then_some(self)
    }

    pub fn json(&self) -> String {
        format!(
            "{{\"at\":{},\"to\":{},\"prompt\":{},\"hidesCallers\":{},\"options\":[{}]}}",
            self.at,
            self.to,
            json(&self.prompt),
            self.hides_callers,
            self.answers.iter().map(Answer::json).format(",")
        )
    }
}
