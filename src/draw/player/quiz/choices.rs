//! Questions on a search's choices: whether one is taken, and where the next piece goes.

use itertools::Itertools;

use super::question::{Answer, MAX_SPAN, Question, Topic, code};
use super::story::Story;
use crate::figure::board::{Board, Piece};
use crate::trace::data::{Event, Place, Site};

/// One turn of a loop.
struct Turn {
    of_loop: &'static Site,
    call: usize,
    /// Its first step.
    first: usize,
    /// The start of its first recursive call, or else the step after it.
    outcome: usize,
    is_taken: bool,
}

/// Is this choice taken? It is asked of loops in which some turns make a call, and some don't.
pub fn turns(story: &Story<'_>) -> Vec<Question> {
    let all = (1..story.steps.len()).filter_map(|first| turn_at(story, first)).collect_vec();
    let differ = |a: &Turn, b: &Turn| a.of_loop == b.of_loop && a.is_taken != b.is_taken;
    let in_doubt = all.iter().filter(|turn| all.iter().any(|other| differ(turn, other)));
    in_doubt.filter_map(|turn| taken_or_rejected(story, turn)).collect()
}

fn turn_at(story: &Story<'_>, first: usize) -> Option<Turn> {
    let (call, before) = (story.owners[first]?, first - 1);
    let of_loop = story.site(first)?.around().next().filter(|site| site.place == Place::Loop)?;
    let is_inside = |at: usize| story.site(at).is_none_or(|site| site.is_inside(of_loop));
    if story.owners[before] != Some(call) || is_inside(before) {
        return None;
    }
    let after = story.steps_of(call).find(|&at| at > first && !is_inside(at));
    let children = story.calls[call].children.iter();
    let recursive = children.filter(|&&child| story.function(child) == story.function(call));
    let next = recursive.map(|&child| story.calls[child].start).find(|&start| start > first);
    let outcome = after.into_iter().chain(next).min()?;
    Some(Turn { of_loop, call, first, outcome, is_taken: next == Some(outcome) })
}

fn taken_or_rejected(story: &Story<'_>, turn: &Turn) -> Option<Question> {
    let news = story.variables(turn.first).filter(|(name, _)| !turn.of_loop.has(name));
    let choice = news.map(|(name, value)| code(&format!("{name} = {value}"))).join(" and ");
    if choice.is_empty() {
        return None;
    }
    let (name, function) = (story.name(turn.call), code(story.function(turn.call)?));
    let prompt = format!("The next turn in {name} has {choice}. Is that choice taken or rejected?");
    let mut answers = [format!("Taken: it calls {function}"), "Rejected: it doesn't".into()];
    let why = if turn.is_taken {
        format!("This turn goes on to call {}.", story.name(story.owners[turn.outcome]?))
    } else {
        answers.reverse();
        let line =
            story.steps_before(turn.call, turn.outcome).find_map(|at| story.site(at))?.line + 1;
        format!("This turn ends after line {line}, without calling {function}.")
    };
    let [right, wrong] = answers.map(Answer::new);
    // A rejected turn's last step still shows what was tried, and the step after it doesn't.
    let to = if turn.is_taken { turn.outcome } else { turn.outcome - 1 };
    let mut question = Question::new(Topic::Choice, (turn.first - 1, to), prompt, right);
    question.wrong(wrong, why);
    question.finished()
}

/// Where does the next piece go? It is asked at each call and return that has a board.
pub fn places(story: &Story<'_>) -> Vec<Question> {
    let pictures = story.steps.iter().map(|step| step.snapshot.picture.as_ref());
    let boards = pictures.map(|picture| picture?.pieces()).collect_vec();
    let is_a_pause =
        |at: &usize| matches!(story.steps[*at].event, Event::Call { .. } | Event::Return { .. });
    (0..boards.len()).filter(is_a_pause).filter_map(|at| next_place(&boards, at)).collect()
}

fn next_place(boards: &[Option<Board>], at: usize) -> Option<Question> {
    let board = boards[at].as_ref()?;
    // A step without the board might hide a move.
    let seen = boards[at..].iter().map_while(|later| later.as_ref().filter(|b| b.is_like(board)));
    let mut moves = (at + 1..).zip(seen.tuple_windows()).filter_map(|(to, (old, new))| {
        let gains = (0..new.pieces.len()).filter(|&place| new.pieces[place] > old.pieces[place]);
        Some((to, gains.collect_vec())).filter(|(_, gains)| !gains.is_empty())
    });
    let (to, gains) = moves.next().filter(|(to, _)| to - at <= MAX_SPAN)?;
    let right = gains.iter().copied().find(|&place| board.has_room(place))?;

    let answer = |place| Answer { area: Some(board.area(place)), ..Answer::new(board.name(place)) };
    let (places, gain) = match board.piece {
        Piece::Queen => ("squares", "gets a queen"),
        Piece::Tile => ("squares", "is covered"),
        Piece::Digit => ("squares", "gets a digit"),
        Piece::Disc => ("pegs", "gets a disc"),
    };
    let prompt = format!("From here on, which of these {places} {gain} first?");
    let mut question = Question::new(Topic::Board, (at, to), prompt, answer(right));
    let is_wrong = |place: &usize| board.has_room(*place) && !gains.contains(place);
    let tried = boards[at..to].iter().flatten().filter_map(|board| board.trial);
    for place in tried.filter(is_wrong).unique().tail(2) {
        question.wrong(
            answer(place),
            format!("The search tries {}, and rejects it.", board.name(place)),
        );
    }
    for place in moves.take(6).filter_map(|(_, later)| later.into_iter().find(is_wrong)) {
        let [late, first] = [place, right].map(|place| board.name(place));
        question.wrong(answer(place), format!("From here on, {first} {gain} before {late}."));
    }
    question.finished()
}
