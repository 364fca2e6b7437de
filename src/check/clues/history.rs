//! Clues from how the answer was built: where a wrong part went in, or a missing one was passed by.

use itertools::Itertools;

use super::case::{Call, Case, Moment, code, line, short, words};
use super::{Clue, Survey};
use crate::check::values::{items, number};

/// A line that gave a variable another value.
struct Change<'a> {
    line: Moment,
    name: &'static str,
    before: &'a str,
    after: &'a str,
}

fn changes<'a>(case: &'a Case, call: &'a Call) -> impl Iterator<Item = Change<'a>> {
    call.moments().skip(1).tuple_windows().flat_map(move |(line, next)| {
        line.site.variables.iter().filter_map(move |&(name, _)| {
            let (before, after) = (case.value(line, name)?, case.value(next, name)?);
            (before != after).then_some(Change { line, name, before, after })
        })
    })
}

/// The other variables, apart from those that only repeat the input.
fn circumstances(case: &Case, change: &Change) -> Option<String> {
    let root = case.calls.first()?.entry;
    let is_news =
        |name: &str| name != change.name && case.value(root, name) != case.value(change.line, name);
    case.equations(change.line, is_news)
}

/// A number that is overwritten, in the variable that a call returns.
pub fn replaced(_: &Survey, case: &Case) -> Option<Clue> {
    case.calls.iter().filter(|_| case.is_whole()).find_map(|call| {
        let returned = words(code(call.lines.last()?.site)).last()?;
        let change = changes(case, call).find(|change| {
            let value = code(change.line.site)
                .strip_prefix(change.name)
                .and_then(|rest| rest.strip_prefix(" = "));
            let is_earned = changes(case, call)
                .any(|earlier| earlier.name == returned && earlier.line.step < change.line.step);
            change.name == returned
                && number(change.before).is_some_and(|before| before > 0)
                && value.is_some_and(|value| !words(value).contains(returned))
                && change.line.site.within > 0
                && is_earned
                && !code(change.line.site.outer()).contains(returned)
        })?;
        let Change { name, before, after, .. } = change;
        let words = format!(
            "`{name}` has got to {before}, and then {} replaces that with {after}.",
            line(change.line.site)
        );
        Some(Clue::at(change.line, words))
    })
}

pub fn passed_by(_: &Survey, case: &Case) -> Option<Clue> {
    let answers =
        case.attempt.answers.as_ref().filter(|answers| answers.are_unordered && case.is_whole())?;
    let given = items(&answers.given)?;
    let missing = items(&answers.wanted)?.into_iter().find(|item| !given.contains(item))?;
    let goal = items(missing)?;
    let moments = case.calls.iter().flat_map(Call::moments).sorted_by_key(|moment| moment.step);
    let readings = moments
        .flat_map(|at| case.values(at).map(move |(name, value)| (at, name, value)))
        .collect_vec();
    // A choice so far starts empty.
    let empty = if missing.starts_with('"') { "\"\"" } else { "[]" };
    let growing =
        readings.iter().unique_by(|(_, name, _)| *name).filter(|(.., value)| *value == empty);
    let growing = growing.map(|&(_, name, _)| name).collect_vec();
    let starts = readings.iter().filter(|(_, name, _)| growing.contains(name)).filter_map(
        |&(at, name, value)| {
            let start =
                items(value).filter(|start| !start.is_empty() && goal.starts_with(start))?;
            Some((start.len(), at, name, value))
        },
    );
    let (length, moment, name, value) = starts.rev().max_by_key(|start| start.0)?;
    let (missing, value) = (short(missing), short(value));
    let words = match goal.get(length) {
        None => format!("`{name}` does become {missing}, and yet that isn't in your answer."),
        Some(next) => format!(
            "On the way to {missing}, `{name}` gets as far as {value}. No step shows it go on with {next}."
        ),
    };
    Some(Clue::at(moment, words))
}

pub fn wrong_item(_: &Survey, case: &Case) -> Option<Clue> {
    let answers = case.attempt.answers.as_ref().filter(|_| case.is_whole())?;
    let (given, wanted) = (items(&answers.given)?, items(&answers.wanted)?);
    if answers.are_unordered {
        return extra_item(case, &given, &wanted);
    }
    let at = (0..given.len()).find(|&at| given.get(at) != wanted.get(at))?;
    let item = |list| items(list).and_then(|items| items.get(at).copied());
    let call = case.calls.iter().find(|call| case.result(call) == Some(&answers.given))?;
    let all = changes(case, call).collect_vec();
    let name = all.iter().rfind(|change| change.after == answers.given)?.name;
    let start = format!("Position {at} is the first that is wrong.");
    let Some(change) = all.iter().rfind(|c| c.name == name && item(c.before) != item(c.after))
    else {
        let words = format!(
            "{start} `{name}` starts with {} there, and no step changes it.",
            short(given[at])
        );
        return Some(Clue::new(words));
    };
    let words = format!(
        "{start} `{name}` gets its {} there when {}.",
        short(given[at]),
        circumstances(case, change)?
    );
    Some(Clue::at(change.line, words))
}

fn extra_item(case: &Case, given: &[&str], wanted: &[&str]) -> Option<Clue> {
    let times = |list: &[&str], item: &str| list.iter().filter(|&&other| other == item).count();
    let extra = given.iter().find(|item| times(given, item) > times(wanted, item))?;
    let allowed = times(wanted, extra);
    let has_too_many = |list| items(list).is_some_and(|list| times(&list, extra) > allowed);
    let all = case.calls.iter().flat_map(|call| changes(case, call));
    // A line that makes a call has this change too, but starts before the line that does it.
    let adding = all.filter(|change| has_too_many(change.after) && !has_too_many(change.before));
    let change = adding.max_by_key(|change| change.line.step)?;
    let again = if allowed > 0 { " once more" } else { "" };
    let words = format!(
        "{} goes into `{}`{again} when {}.",
        short(extra),
        change.name,
        circumstances(case, &change)?
    );
    Some(Clue::at(change.line, words))
}
