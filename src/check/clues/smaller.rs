//! Clues from calls and table entries that stand for smaller inputs, and so can be judged.

use itertools::Itertools;

use super::case::{Call, Case, listed, short};
use super::source::line;
use super::{Clue, Survey};
use crate::check::values::{items, number};

/// Whether the input that starts with just this call passes, if there is such an input.
fn passes(survey: &Survey, case: &Case, call: &Call) -> Option<bool> {
    let (arguments, result) = (case.state(call.entry)?, case.result(call));
    let is_the_same = |other: &&Case| {
        other.calls.iter().filter(|call| call.caller.is_none()).count() == 1
            && other.calls[0].function() == call.function()
            && other.state(other.calls[0].entry).as_ref() == Some(&arguments)
            && other.result(&other.calls[0]) == result
    };
    survey.cases.iter().find(is_the_same).map(|other| other.attempt.passed)
}

/// The call that fails, though all of its own recursive calls pass, and those calls.
fn culprit<'a>(survey: &Survey, case: &'a Case) -> Option<(&'a Call, Vec<&'a Call>)> {
    let mut call = case.calls.first()?;
    let recursive = |call: &Call| {
        let callees = call.callees.iter().map(|&index| &case.calls[index]);
        callees.filter(|callee| callee.function() == call.function()).collect::<Vec<_>>()
    };
    passes(survey, case, call).filter(|_| !recursive(call).is_empty())?;
    while let Some(&failing) =
        recursive(call).iter().find(|callee| passes(survey, case, callee) == Some(false))
    {
        call = failing;
    }
    let callees = recursive(call);
    callees
        .iter()
        .all(|callee| passes(survey, case, callee) == Some(true))
        .then_some((call, callees))
}

pub fn wrong_base_case(survey: &Survey, case: &Case) -> Option<Clue> {
    let (call, _) = culprit(survey, case).filter(|(_, callees)| callees.is_empty())?;
    let last = *call.lines.last().filter(|_| case.is_whole())?;
    let words = format!(
        "The call {} returns {} from {}. The check fails for that input too.",
        case.name(call),
        short(case.result(call)?),
        line(last.site)
    );
    Some(Clue::at(last, words))
}

pub fn deepest_wrong_call(survey: &Survey, case: &Case) -> Option<Clue> {
    let (call, callees) = culprit(survey, case).filter(|(_, callees)| callees.len() <= 4)?;
    let got = |callee: &&Call| {
        Some(format!("{} from {}", short(case.result(callee)?), case.name(callee)))
    };
    let words = format!(
        "The deepest call that fails the check is {}, which returns {}. The calls that it makes \
         all pass: it gets {}.",
        case.name(call),
        short(case.result(call)?),
        listed(callees.iter().map(got).unique().collect::<Option<_>>()?)?
    );
    Some(Clue::at(call.exit?, words))
}

/// The first entry of a table that differs from the right answer for its position.
pub fn wrong_entry(survey: &Survey, case: &Case) -> Option<Clue> {
    let (call, given) = (case.calls.first()?, &case.attempt.answers.as_ref()?.given);
    let last = *call.lines.last().filter(|_| case.is_whole())?;
    let arguments = survey.arguments(&case.attempt.input);
    let (name, entries, place) = case.values(last).find_map(|(name, value)| {
        let entries = items(value).filter(|entries| entries.last() == Some(&&**given))?;
        let place = arguments
            .iter()
            .position(|(_, value)| number(value) == Some(entries.len() as i128 - 1))?;
        case.value(call.entry, name).is_none().then_some((name, entries, place))
    })?;
    entries.iter().enumerate().find_map(|(at, entry)| {
        let (mut smaller, position) = (arguments.clone(), at.to_string());
        smaller[place].1 = &position;
        let other =
            survey.cases.iter().find(|other| survey.arguments(&other.attempt.input) == smaller)?;
        let wanted =
            &other.attempt.answers.as_ref().filter(|answers| answers.wanted != *entry)?.wanted;
        let words = format!(
            "`{name}` ends as {}. Its entry {at} is {entry}, but the answer for `{} = {at}` is \
             {wanted}.",
            short(case.value(last, name)?),
            arguments[place].0
        );
        Some(Clue::at(last, words))
    })
}
