//! Clues from what the calls of a recursive function return.

use itertools::Itertools;

use super::case::{Call, Case, is_nothing, listed, short};
use super::{Clue, Survey};
use crate::check::values::number;
use crate::text::commas;

/// The first of the calls that have the most callers.
fn deepest(case: &Case) -> Option<&Call> {
    let mut depths = Vec::new();
    for call in &case.calls {
        depths.push(call.caller.map_or(0, |caller| depths[caller] + 1));
    }
    let deepest = depths.iter().max()?;
    case.calls.get(depths.iter().position(|depth| depth == deepest)?)
}

pub fn fruitless_depth(case: &Case) -> Option<Clue> {
    let call = deepest(case)?;
    let saves = |name: &&str| {
        case.reading(call.entry, name) != call.exit.and_then(|exit| case.reading(exit, name))
    };
    let is_fruitless =
        case.result(call).is_none_or(is_nothing) && !call.function().lent.iter().any(saves);
    let words = format!(
        "The search gets no deeper than {}, and nothing comes of that call.",
        case.name(call)
    );
    is_fruitless.then(|| Clue::at(call.entry, words))
}

/// A search that never succeeds, or never fails.
pub fn same_result(survey: &Survey, case: &Case) -> Option<Clue> {
    let call = deepest(case).filter(|call| call.caller.is_some() && case.is_whole())?;
    let result = case.result(call)?;
    let results = |case: &'_ Case| {
        let own = case
            .calls
            .iter()
            .filter(|other| other.function() == call.function() && other.has_returned);
        own.map(|other| case.result(other) == Some(result)).collect_vec()
    };
    let count = survey.whole().map(|case| results(case).len()).sum::<usize>();
    let words = format!(
        "In the {}, the {} calls of `{}` that return all give {}. The deepest here is {}.",
        survey.followed(),
        commas(count),
        call.function().name,
        short(result),
        case.name(call)
    );
    (count >= 10 && survey.cases.iter().flat_map(results).all(|is_same| is_same))
        .then(|| Clue::at(call.entry, words))
}

/// The few calls whose results add up to a count.
pub fn counted_leaves(_: &Survey, case: &Case) -> Option<Clue> {
    let answers =
        case.attempt.answers.as_ref().filter(|_| case.is_whole() && case.calls.len() > 2)?;
    let (given, wanted) = (number(&answers.given)?, number(&answers.wanted)?);
    let leaves = case.calls.iter().filter(|call| call.callees.is_empty());
    let is_a_count = leaves.clone().count() > 1
        && leaves.clone().all(|call| matches!(case.result(call), Some("0" | "1")));
    let counted = leaves.filter(|call| case.result(call) == Some("1")).collect_vec();
    // Calls that look alike, or one by itself, show nothing.
    let are_distinct = counted.iter().map(|call| case.name(call)).all_unique();
    if !is_a_count || counted.len() as i128 != given || !matches!(given, 0 | 2..=4) || !are_distinct
    {
        return None;
    }
    let Some(names) = listed(counted.iter().map(|call| case.name(call)).collect()) else {
        let call = deepest(case)?;
        let words = format!(
            "Of the calls that don't recurse, none returns 1. The deepest is {}.",
            case.name(call)
        );
        return Some(Clue::at(call.entry, words));
    };
    let only = if given < wanted { "only " } else { "" };
    let words = format!("Of the calls that don't recurse, {only}these return 1: {names}.");
    Some(Clue::at(counted.last()?.entry, words))
}
