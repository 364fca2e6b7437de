//! Questions on what a variable holds.
//!
//! The wrong answers are those of a student who thinks that all calls share one set of variables,
//! or that a return undoes a change by itself.

use super::question::{Answer, Question, Topic, code};
use super::story::Story;
use crate::trace::data::{Event, Site, Usage};

/// A variable as its call finds it at step `to`.
struct Sighting<'a> {
    story: &'a Story<'a>,
    call: usize,
    to: usize,
    site: &'static Site,
    variable: &'static str,
    value: String,
}

/// What do the variables hold at the step after this one?
pub fn after(story: &Story<'_>, at: usize) -> Vec<Question> {
    let to = at + 1;
    let Some(Event::Line | Event::Return { .. }) = story.steps.get(to).map(|step| &step.event)
    else {
        return vec![];
    };
    let (Some(call), Some(site)) = (story.owners[to], story.site(to)) else { return vec![] };
    let ask = |(variable, value)| {
        let sighting = Sighting { story, call, to, site, variable, value };
        match story.steps[at].event {
            Event::Return { .. } => sighting.after_return(story.owners[at]?),
            Event::Line => sighting.after_line(story.site(at)?),
            _ => None,
        }
    };
    story.variables(to).filter_map(ask).collect()
}

impl Sighting<'_> {
    fn after_return(&self, callee: usize) -> Option<Question> {
        let (story, variable) = (self.story, code(self.variable));
        if self.is_lent() {
            let mut question = self.question(Topic::Undo);
            let why = format!("{variable} held that earlier, but a return takes nothing back.");
            for earlier in self.held_in(self.call) {
                question.wrong(Answer::new(code(&earlier)), why.clone());
            }
            return question.finished();
        }
        let mut question = Question { hides_callers: true, ..self.question(Topic::OwnVariable) };
        let others = [callee].into_iter().chain(story.stack(self.call).skip(1));
        for other in others.chain(story.calls[callee].children.iter().copied()) {
            if let Some(value) = self.held_in(other).next() {
                let name = story.name(other);
                let why = format!("That is the {variable} of {name}. Each call has its own.");
                question.wrong(Answer::new(code(&value)), why);
            }
        }
        question.finished()
    }

    fn after_line(&self, line: &Site) -> Option<Question> {
        let before = self.story.value(self.to - 1, self.variable)?;
        if before == self.value || !line.variables.contains(&(self.variable, Usage::Changed)) {
            return None;
        }
        let is_undo =
            self.is_lent() && self.held_in(self.call).any(|earlier| earlier == self.value);
        let mut question = self.question(if is_undo { Topic::Undo } else { Topic::Change });
        let (variable, line) = (code(self.variable), line.line + 1);
        let why = format!("That is what {variable} holds before line {line} has run.");
        question.wrong(Answer::new(code(&before)), why);
        for earlier in self.held_in(self.call) {
            let why =
                format!("{variable} held that earlier, but line {line} doesn't bring it back.");
            question.wrong(Answer::new(code(&earlier)), why);
        }
        question.finished()
    }

    fn question(&self, topic: Topic) -> Question {
        let (name, variable) = (self.story.name(self.call), code(self.variable));
        let prompt = match self.story.steps[self.to].event {
            Event::Line => {
                format!(
                    "What will {variable} hold when {name} gets to line {}?",
                    self.site.line + 1
                )
            }
            _ => format!("What will the argument {variable} of {name} hold as it returns?"),
        };
        Question::new(topic, (self.to - 1, self.to), prompt, Answer::new(code(&self.value)))
    }

    fn is_lent(&self) -> bool {
        self.site.function.lent.contains(&self.variable)
    }

    /// What a variable of this name has held in that call so far, from the latest back.
    fn held_in(&self, call: usize) -> impl Iterator<Item = String> {
        self.story.steps_before(call, self.to).filter_map(|at| self.story.value(at, self.variable))
    }
}
