//! Clues to a run that panicked, or never ended.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Clue;
use super::case::{Call, Case, Moment, is_nothing, listed, short};
use super::lines::unwatched;
use super::source::{code, is_a_counter, line, mentions};
use crate::text::{commas, counted};
use crate::trace::data::{Place, Site};
use crate::{Stop, mode};

/// So many values show how a variable moves.
const FIRST_FEW: usize = 4;

pub fn about_a_stop(case: &Case, stop: &Stop) -> Option<Clue> {
    match stop {
        Stop::Panic { .. } => at_the_panic(case),
        Stop::TooDeep { .. } => same_call(case).or_else(|| descent(case)),
        Stop::LoopTooSlow { .. } | Stop::LoopTooLarge { .. } => turning(case),
        _ => repeated_work(case).or_else(|| fruitless(case)),
    }
}

fn at_the_panic(case: &Case) -> Option<Clue> {
    let stopped = case.attempt.run.0.stopped_at?;
    let call = case
        .calls
        .iter()
        .rfind(|call| !call.has_returned && call.function() == stopped.function)?;
    let moment = *call.lines.last().filter(|last| last.site == stopped && case.is_whole())?;
    let values = case.equations(moment, |name| mentions(stopped, name));
    // A value that was worked out elsewhere is more likely to be wrong than the line that uses it.
    let is_given = |name: &str| {
        let is_an_input = call.caller.is_none() && case.value(call.entry, name).is_some();
        is_an_input || is_a_counter(stopped, name)
    };
    let mut used = stopped.variables.iter().filter(|(name, _)| mentions(stopped, name));
    let mut words = match (values, unwatched(case)) {
        // All the work was done out of sight.
        (_, Some(_)) if case.calls.len() == 1 && call.lines.len() <= 3 => return None,
        // Feedback from marking has no player to show the line.
        (values, helper)
            if mode::is_marking() || helper.is_none() && used.all(|(name, _)| is_given(name)) =>
        {
            let values = values.map(|values| format!(" Before it, {values}.")).unwrap_or_default();
            format!("The statement that starts on {} panics.{values}", line(stopped))
        }
        (values, _) => format!("Before the statement that panics, {}.", values?),
    };
    let chain = chain_to(case, call);
    let last_few = &chain[chain.len().saturating_sub(FIRST_FEW)..];
    if let Some(moves) = moves(case, last_few, "") {
        let (name, count) = (case.name(call), last_few.len());
        words += &format!(
            " That is in the call {name}. Over the last {count} calls down to it, {moves}."
        );
    }
    Some(Clue::at(moment, words))
}

/// The entries of this function's calls that led to this one, and its own.
fn chain_to(case: &Case, call: &Call) -> Vec<Moment> {
    let chain = [call].into_iter().chain(case.waiting_for(call));
    let own = chain.filter(|other| other.function() == call.function());
    own.map(|call| call.entry).sorted_by_key(|entry| entry.step).collect()
}

/// Such as `` `n` goes 4, 3, 2 ``, for the two variables that say it in the fewest words.
fn moves(case: &Case, moments: &[Moment], ending: &str) -> Option<String> {
    let of = |&(name, _): &(&str, _)| {
        let values: Vec<_> =
            moments.iter().map(|&at| case.value(at, name)).collect::<Option<_>>()?;
        let path = values.iter().map(|value| short(value)).join(", ");
        (!values.iter().all_equal() && path.len() < 70)
            .then(|| format!("`{name}` goes {path}{ending}"))
    };
    let all = moments.first()?.site.variables.iter().filter_map(of);
    listed(all.sorted_by_key(String::len).take(2).collect())
}

fn same_call(case: &Case) -> Option<Clue> {
    let mut open: Vec<(usize, Option<Vec<&str>>)> = Vec::new();
    // A circle is seldom long, and comparing each call with every one above it would be slow.
    let call = case.calls.iter().enumerate().find_map(|(index, call)| {
        while open.pop_if(|(last, _)| Some(*last) != call.caller).is_some() {}
        let arguments = case.state(call.entry);
        let is_same = |(other, theirs): &(usize, _)| {
            *theirs == arguments && case.calls[*other].function() == call.function()
        };
        let is_repeat = arguments.is_some() && open.iter().rev().take(50).any(is_same);
        open.push((index, arguments));
        is_repeat.then_some(call)
    })?;
    let words = format!(
        "{} is called while a call with just the same arguments is waiting for it.",
        case.name(call)
    );
    Some(Clue::at(call.entry, words))
}

fn descent(case: &Case) -> Option<Clue> {
    let chain = chain_to(
        case,
        case.calls.iter().rfind(|call| !call.has_returned && !call.callees.is_empty())?,
    );
    let first = chain.get(..FIRST_FEW)?;
    let moves = moves(case, first, ", …")?;
    let is_steady = |name: &str| {
        let value = case.value(first[0], name);
        value.is_some() && chain.iter().all(|&entry| case.value(entry, name) == value)
    };
    let count = counted(chain.len(), "call");
    let steady = case
        .equations(first[0], is_steady)
        .map(|same| format!(" The first {count} all have {same}."));
    let words =
        format!("From each call to the one that it makes, {moves}{}", steady.unwrap_or_default());
    Some(Clue::at(first[FIRST_FEW - 1], words))
}

fn turning(case: &Case) -> Option<Clue> {
    let head = case.attempt.run.0.stopped_at?;
    // The loop may have ended on earlier visits. This is the one that didn't.
    let is_the_head = |site: &Site| site.function == head.function && site.line == head.line;
    let visit = |call: &Call| {
        let is_in_the_loop =
            |at: &&Moment| is_the_head(at.site) || at.site.around().any(is_the_head);
        let turns = call.lines.iter().rev().take_while(is_in_the_loop);
        let heads = turns.filter(|at| is_the_head(at.site) && at.site.place == Place::Loop);
        heads.copied().sorted_by_key(|at| at.step).collect_vec()
    };
    let turns = case.calls.iter().map(visit).max_by_key(Vec::len).filter(|all| all.len() > 40)?;
    let last = *turns.last()?;
    let stays = |name: &str| {
        let value = case.value(last, name);
        let same =
            turns.iter().rev().take_while(|&&at| value.is_some() && case.value(at, name) == value);
        same.count()
    };
    let tested = last.site.variables.iter().map(|&(name, _)| name);
    let tested = tested.filter(|name| mentions(head, name) || code(head) == "loop");
    let stuck = tested.map(stays).min().unwrap_or(0);
    if stuck > turns.len() / 2 && !code(head).starts_with("for") {
        let values = case.equations(last, |name| mentions(head, name) || code(head) == "loop")?;
        let words = format!("{} in a row start with {values}.", counted(stuck, "turn"));
        return Some(Clue::at(turns[turns.len() - stuck], words));
    }
    let moves = moves(case, &turns[1..=FIRST_FEW], ", …")?;
    let far = case.equations(last, |name| mentions(head, name))?;
    let words = format!(
        "From turn to turn, {moves} After more than {}, {far}.",
        counted(turns.len() - 2, "turn")
    );
    Some(Clue::at(turns[FIRST_FEW], words))
}

fn repeated_work(case: &Case) -> Option<Clue> {
    let mut alike: BTreeMap<_, Vec<&Call>> = BTreeMap::new();
    for call in case.calls.iter().filter(|call| !call.callees.is_empty()) {
        if let Some(arguments) = case.state(call.entry) {
            alike.entry((call.function().name, arguments)).or_default().push(call);
        }
    }
    let most = alike.into_values().max_by_key(Vec::len).filter(|calls| calls.len() >= 20)?;
    // Work that finds nothing is better pruned than remembered.
    let result = most.iter().filter_map(|call| case.result(call)).all_equal_value().ok();
    let nothing = result.filter(|result| is_nothing(result));
    let outcome = nothing.map(|result| format!(" Those that return give {result}."));
    let words = format!(
        "{} of the first {} are {}, and each of those makes calls of its own.{}",
        commas(most.len()),
        counted(case.calls.len(), "call"),
        case.name(most[1]),
        outcome.unwrap_or_default()
    );
    Some(Clue::at(most[1].entry, words))
}

/// The largest part of the search that found nothing.
fn fruitless(case: &Case) -> Option<Clue> {
    let is_fruitless = |call: &&Call| case.result(call).is_some_and(is_nothing);
    let span = |call: &&Call| call.exit.map_or(0, |exit| exit.step - call.entry.step);
    let call = case.calls.iter().filter(is_fruitless).max_by_key(span)?;
    let end = call.exit?.step;
    let below =
        case.calls.iter().filter(|other| (call.entry.step + 1..end).contains(&other.entry.step));
    let below = Some(below.count()).filter(|&count| count >= 100)?;
    let (name, result) = (case.name(call), case.result(call)?);
    let words = format!("{name} takes {} to come back with {result}.", counted(below, "more call"));
    Some(Clue::at(call.entry, words))
}
