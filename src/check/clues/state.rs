//! Clues from variables that change when they shouldn't, or never change.

use itertools::Itertools;

use super::case::{Call, Case, short};
use super::source::{changeable, is_consulted, is_tested};
use super::{Clue, Survey};
use crate::check::values::{is_whole, number, quoted};
use crate::text::counted;
use crate::trace::data::Function;

/// The `&mut` arguments that a call changes before it recurses, and that the search consults.
fn states(case: &Case) -> Vec<(&'static Function, &'static str)> {
    let choices =
        case.calls.iter().filter_map(|callee| Some((&case.calls[callee.caller?], callee)));
    let firsts = choices.filter(|(call, callee)| {
        call.function() == callee.function()
            && case.calls[call.callees[0]].entry.step == callee.entry.step
    });
    let changed = firsts.flat_map(|(call, callee)| {
        let is_chosen = |name: &&&str| {
            let [before, after] = [call, callee].map(|one| case.reading(one.entry, name));
            before != after && before.and_then(number).is_none()
        };
        call.function()
            .lent
            .iter()
            .filter(is_chosen)
            .map(|name| (call.function(), *name))
            .collect_vec()
    });
    let distinct = changed.unique_by(|&(function, name)| (std::ptr::from_ref(function), name));
    distinct.filter(|(function, name)| is_consulted(function, name)).collect()
}

/// Each call with such a state, the state's name, and its values at the call's start and end. A
/// call that reports success may keep what it chose.
fn choosers(case: &Case) -> impl Iterator<Item = (&Call, &'static str, [&str; 2])> {
    let succeeds = |call| {
        case.result(call).is_some_and(|result| result == "true" || result.starts_with("Some"))
    };
    let pairs =
        case.calls.iter().filter(move |call| !succeeds(call)).cartesian_product(states(case));
    pairs.filter(|(call, (function, _))| call.function() == *function).filter_map(
        |(call, (_, name))| {
            Some((call, name, [case.reading(call.entry, name)?, case.reading(call.exit?, name)?]))
        },
    )
}

/// Whether the run makes choices, and takes every one back.
pub fn shows_an_undo(case: &Case) -> bool {
    let mut restored = choosers(case).map(|(.., [start, end])| start == end && is_whole(start));
    restored.all_equal_value() == Ok(true)
}

/// Some searches mean to keep their marks, as a flood fill does. Then many runs that pass do it too.
pub fn not_restored(survey: &Survey, case: &Case) -> Option<Clue> {
    let clue = left_changed(case)?;
    let alike = survey.cases.iter().filter(|other| left_changed(other).is_some());
    let (passing, failing): (Vec<_>, Vec<_>) = alike.partition(|other| other.attempt.passed);
    (2 * passing.len() < failing.len().max(1)).then_some(clue)
}

fn left_changed(case: &Case) -> Option<Clue> {
    let changers =
        choosers(case).filter(|(call, _, [start, end])| start != end && call.caller.is_some());
    let followed = changers.filter_map(|(call, name, values)| {
        let (exit, caller) = (call.exit?, &case.calls[call.caller?]);
        let goes_on = caller.function() == call.function() && caller.lines.last()?.step > exit.step;
        goes_on.then_some((exit, call, name, values))
    });
    let (exit, call, name, values) = followed.min_by_key(|(exit, ..)| exit.step)?;
    let how = match values.map(quoted) {
        [start, end] if start == end => format!("returns with `{name}` changed"),
        [start, end] => format!("is given `{name} = {start}`, and returns with `{name} = {end}`"),
    };
    let words = format!(
        "A call of `{}` {how}, while its caller still has work to do.",
        call.function().name
    );
    Some(Clue::at(exit, words))
}

/// A test that can't come out differently makes lines idle, so this goes before the clues about
/// those.
pub fn tested_but_never_changed(survey: &Survey, case: &Case) -> Option<Clue> {
    steady(survey, case, is_tested)
}

pub fn never_changed(survey: &Survey, case: &Case) -> Option<Clue> {
    steady(survey, case, |_, _| true)
}

fn steady(survey: &Survey, case: &Case, is_wanted: fn(&Function, &str) -> bool) -> Option<Clue> {
    let firsts = case.calls.iter().unique_by(|call| std::ptr::from_ref(call.function()));
    let mut variables =
        firsts.flat_map(|call| changeable(call.function()).map(move |name| (call, name)));
    variables.find_map(|(call, name)| {
        let function = call.function();
        if !is_wanted(function, name) || !is_steady(case, function, name)? {
            return None;
        }
        let (moment, value) = call.moments().find_map(|at| Some((at, case.value(at, name)?)))?;
        let seen =
            survey.cases.iter().filter_map(|case| is_steady(case, function, name)).collect_vec();
        let words = format!(
            "In the {} followed line by line, `{name}` never changes from one step of `{}` to the \
             next. Here it stays {}.",
            counted(seen.len(), "run"),
            function.name,
            short(value)
        );
        (!seen.contains(&false)).then(|| Clue::at(moment, words))
    })
}

/// Whether no call changes the variable, if enough of the run is known to say.
fn is_steady(case: &Case, function: &Function, name: &str) -> Option<bool> {
    let mut is_known = case.is_whole();
    for call in case.calls.iter().filter(|call| call.function() == function) {
        let moments = call.moments().filter(|at| at.site.has(name));
        let values = moments.map(|moment| case.value(moment, name)).collect_vec();
        let is_lent = |callee: &&Call| {
            function.lent.contains(&name) && callee.function().lent.contains(&name)
        };
        let callees = call.callees.iter().map(|&index| &case.calls[index]).filter(is_lent);
        let handed = callees.flat_map(Call::moments).filter_map(|moment| case.value(moment, name));
        if !values.iter().flatten().copied().chain(handed).all_equal() {
            return Some(false);
        }
        // It is unread once it has been moved into the result.
        is_known &= !values.iter().rev().skip(1).contains(&None);
    }
    is_known.then_some(true)
}
