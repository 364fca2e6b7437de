//! Chooses about eight of all the questions that a run allows.

use fastrand::Rng;
use itertools::Itertools;

use super::question::{Question, Topic};
use super::story::Story;
use super::{choices, flow, results, variables};
use crate::Result;
use crate::error::require;

const QUESTIONS: usize = 8;

pub fn all_questions(story: &Story<'_>) -> Result<Vec<Question>> {
    let of_calls = [flow::resuming, flow::order, results::result, results::calls_made];
    let mut all = [choices::turns(story), choices::places(story)].concat();
    for at in 0..story.steps.len() {
        all.extend(flow::next_call(story, at));
        all.extend(variables::after(story, at));
    }
    for call in 0..story.calls.len() {
        all.extend(of_calls.iter().filter_map(|ask| ask(story, call)));
    }
    require!(
        !all.is_empty(),
        "this run has nothing to ask about. Record a function that has #[watch], and that calls \
         itself or changes a variable"
    );
    Ok(all)
}

/// The topics take turns. No two questions overlap, so none shows the step that another asks about.
pub fn round(all: &[Question], seed: u64) -> Vec<Question> {
    let mut rng = Rng::with_seed(seed);
    let mut shuffled = all.iter().collect_vec();
    rng.shuffle(&mut shuffled);
    let topics = all.iter().map(|question| question.topic).sorted().dedup().collect_vec();
    let mut chosen: Vec<Question> = vec![];
    for &topic in topics.iter().cycle().take(QUESTIONS * topics.len()) {
        let is_free = |new: &&&Question| chosen.iter().all(|old| !clash(old, new));
        let of_topic = shuffled.iter().filter(|question| question.topic == topic);
        // Among a few, the shortest leaves most room for the rest.
        let found =
            of_topic.filter(is_free).take(2).min_by_key(|question| question.to - question.at);
        chosen.extend(found.filter(|_| chosen.len() < QUESTIONS).map(|&found| found.clone()));
    }
    chosen.sort_by_key(|question| question.at);
    chosen.iter_mut().for_each(|question| rng.shuffle(&mut question.answers));
    chosen
}

fn clash(a: &Question, b: &Question) -> bool {
    // The question on the first calls opens the round.
    let start = |one: &Question| if one.topic == Topic::FirstCall { 0 } else { one.at };
    let is_repeat = a.prompt == b.prompt && a.answers[0].text == b.answers[0].text;
    is_repeat || (start(a) < b.to && start(b) < a.to)
}
