//! Questions on a search's choices: whether one is taken, and where the next piece goes.

use std::collections::HashSet;

use itertools::Itertools;

use super::excerpt::{Excerpt, readable};
use super::question::{Answer, Question, Topic};
use crate::figure::board::{Board, Piece};
use crate::trace::data::Event;
use crate::trace::site::Site;
use crate::trace::{CallRef, StepRef};
use crate::words::{Code, List, Prompt, Reason};

/// One turn of a loop.
struct Turn<'a> {
    head: &'static Site,
    call: CallRef<'a>,
    first: StepRef<'a>,
    /// The start of the turn's first recursive call, or else the step after the turn.
    outcome: StepRef<'a>,
    is_taken: bool,
}

/// Asks whether a choice is taken, in loops where some turns make a call and some don't.
pub fn turns(excerpt: &Excerpt) -> Vec<Question<'_>> {
    let all = excerpt.tree.steps().filter_map(turn_at).collect_vec();
    let outcomes: HashSet<_> = all.iter().map(|turn| (turn.head, turn.is_taken)).collect();
    let in_doubt = all.iter().filter(|turn| outcomes.contains(&(turn.head, !turn.is_taken)));
    in_doubt.filter_map(|turn| taken_or_rejected(excerpt, turn)).collect()
}

fn turn_at(first: StepRef<'_>) -> Option<Turn<'_>> {
    let (call, head) = (first.call()?, first.site()?.around().next().filter(|it| it.is_a_loop())?);
    let is_inside = |step: StepRef<'_>| step.site().is_none_or(|site| site.is_inside(head));
    first.previous().filter(|&before| before.call() == Some(call) && !is_inside(before))?;
    let after = call.steps().find(|&step| step.index > first.index && !is_inside(step));
    let next = call.recursive_calls().map(CallRef::start).find(|start| start.index > first.index);
    let outcome = after.into_iter().chain(next).min_by_key(|step| step.index)?;
    Some(Turn { head, call, first, outcome, is_taken: outcome.call() != Some(call) })
}

fn taken_or_rejected<'a>(excerpt: &'a Excerpt, turn: &Turn<'a>) -> Option<Question<'a>> {
    let function = turn.call.function()?;
    let new = turn.first.readings().filter(|(name, ..)| turn.head.variable(name).is_none());
    let shown = new.map(|(name, ..)| {
        Some(Code::binding(name, turn.first.value(name).filter(readable)?.text()))
    });
    let choice = List::of(shown.collect::<Option<Vec<_>>>()?)?;
    let prompt = Prompt::Turn { call: excerpt.name(turn.call), choice };
    let taken = Answer::Taken { function: function.name };
    let (right, wrong, reason, to) = if turn.is_taken {
        let reason = Reason::TurnCalls { callee: excerpt.name(turn.outcome.call()?) };
        (taken, Answer::Rejected, reason, turn.outcome)
    } else {
        let earlier = turn.call.steps().rev().filter(|step| step.index < turn.outcome.index);
        let line = earlier.filter_map(StepRef::site).next()?.line + 1;
        // A rejected turn's last step still shows what was tried, and the step after it doesn't.
        let reason = Reason::TurnEnds { line, function: Code::new(function.name) };
        (Answer::Rejected, taken, reason, turn.outcome.previous()?)
    };
    let mut question =
        Question::new(excerpt, Topic::Choice, (turn.first.previous()?, to), prompt, right);
    question.wrong(wrong, reason);
    question.finished()
}

/// Asks where the next piece goes, at each call and return that has a board.
pub fn places(excerpt: &Excerpt) -> Vec<Question<'_>> {
    let steps = excerpt.tree.steps();
    let boards = steps.clone().map(|step| step.snapshot.picture.as_ref()?.pieces()).collect_vec();
    let pauses =
        steps.filter(|step| matches!(step.event, Event::Call { .. } | Event::Return { .. }));
    pauses.filter_map(|at| next_place(excerpt, at, &boards[at.index..])).collect()
}

/// `boards` has the board of each step, from `at` on.
fn next_place<'a>(
    excerpt: &'a Excerpt,
    at: StepRef<'a>,
    boards: &[Option<Board>],
) -> Option<Question<'a>> {
    let board = boards[0].as_ref()?;
    // A step without the board might hide a move.
    let seen = boards.iter().map_while(|later| later.as_ref().filter(|it| it.is_like(board)));
    let mut moves = at.later().zip(seen.tuple_windows()).filter_map(|(to, (old, new))| {
        let gains = (0..new.pieces.len()).filter(|&place| new.pieces[place] > old.pieces[place]);
        Some((to, gains.collect_vec())).filter(|(_, gains)| !gains.is_empty())
    });
    let (to, gains) = moves.next()?;
    let right = gains.iter().copied().find(|&place| board.has_room(place))?;

    let answer = |index| Answer::Place { index, name: board.name(index), area: board.area(index) };
    let prompt = match board.piece {
        Piece::Queen => Prompt::NextQueen,
        Piece::Tile => Prompt::NextTile,
        Piece::Digit => Prompt::NextDigit,
        Piece::Disc => Prompt::NextDisc,
    };
    let mut question = Question::new(excerpt, Topic::Board, (at, to), prompt, answer(right));
    let is_wrong = |place: &usize| board.has_room(*place) && !gains.contains(place);
    let tried = boards[..to.index - at.index].iter().flatten().filter_map(|board| board.trial);
    for place in tried.filter(is_wrong).unique().tail(2) {
        question.wrong(answer(place), Reason::PlaceRejected { place: board.name(place) });
    }
    for place in moves.take(6).filter_map(|(_, later)| later.into_iter().find(is_wrong)) {
        let [first, later] = [right, place].map(|place| board.name(place));
        question.wrong(answer(place), Reason::PlaceLater { first, later });
    }
    question.finished()
}
