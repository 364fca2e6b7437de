//! Clues from how the answer was built: where a wrong part went in, or a missing one was passed by.

use itertools::Itertools;

use super::case::{Call, Case, Moment, short};
use super::source::{code, line, mentions, overwrites, words};
use super::{Clue, Survey};
use crate::check::values::{items, number};

/// A line that gave a variable another value. Before its first, it had none.
struct Change<'a> {
    line: Moment,
    name: &'static str,
    before: &'a str,
    after: &'a str,
}

fn changes<'a>(case: &'a Case, call: &'a Call) -> impl Iterator<Item = Change<'a>> {
    call.moments().skip(1).tuple_windows().flat_map(move |(line, next)| {
        next.site.variables.iter().filter(|(name, _)| *name != "return").filter_map(
            move |&(name, _)| {
                let is_new = code(line.site).starts_with("let ") && !line.site.has(name);
                let (before, after) =
                    (case.value(line, name).or(is_new.then_some(""))?, case.value(next, name)?);
                (before != after).then_some(Change { line, name, before, after })
            },
        )
    })
}

/// The other variables of the line, and of the tests and loops around it, apart from the input.
fn circumstances(case: &Case, change: &Change) -> Option<String> {
    let (root, site) = (case.calls.first()?.entry, change.line.site);
    let around = site.around().chain([site]);
    let is_news = |name: &str| {
        let value = case.value(change.line, name);
        let is_plain = value.is_some_and(|value| !value.contains('{'));
        name != change.name && is_plain && value != case.value(root, name)
    };
    case.equations(change.line, |name| {
        is_news(name) && around.clone().any(|site| mentions(site, name))
    })
}

/// A number that is overwritten, in the variable that a call returns.
pub fn replaced(_: &Survey, case: &Case) -> Option<Clue> {
    case.calls.iter().filter(|_| case.is_whole()).find_map(|call| {
        let returned = words(code(call.lines.last()?.site)).last()?;
        // The first is its declaration, and the second earns what can be lost.
        let mut later = changes(case, call).filter(|change| change.name == returned).skip(2);
        let change = later.find(|Change { line, before, .. }| {
            line.site.within > 0 && number(before) > Some(0) && overwrites(line.site, returned)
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
    let wanted =
        items(&answers.wanted).filter(|wanted| given.iter().all(|item| wanted.contains(item)))?;
    let missing = wanted.into_iter().find(|item| !given.contains(item))?;
    let goal = items(missing)?;
    let readings = case
        .calls
        .iter()
        .flat_map(|call| case.values(call.entry).map(|(name, value)| (call.entry, name, value)));
    let readings = readings.collect_vec();
    // The choices so far are an argument that starts empty.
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
    let goes_on = |value| {
        goal.get(..=length).zip(items(value)).is_some_and(|(next, list)| list.starts_with(next))
    };
    if readings.iter().any(|&(_, other, value)| other == name && goes_on(value)) {
        return None;
    }
    let (missing, value) = (short(missing), short(value));
    let words = match goal.get(length) {
        None => format!("`{name}` does become {missing}, and yet that isn't in your answer."),
        Some(next) => format!(
            "On the way to {missing}, `{name}` gets as far as {value}. In no call does it go on \
             from there with {next}."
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
    let change = all.iter().rfind(|c| c.name == name && item(c.before) != item(c.after))?;
    // Otherwise the item was only moved there.
    let others = |list| items(list).unwrap_or_default().into_iter().take(at).collect_vec();
    if !change.before.is_empty() && others(change.before) != others(change.after) {
        return None;
    }
    if change.before.is_empty() {
        let words =
            format!("{start} `{name}` starts with {} there, and keeps it.", short(given[at]));
        return Some(Clue::at(change.line, words));
    }
    let words = format!(
        "{start} `{name}` gets its {} there when {}.",
        short(given[at]),
        circumstances(case, change)?
    );
    Some(Clue::at(change.line, words))
}

fn extra_item(case: &Case, given: &[&str], wanted: &[&str]) -> Option<Clue> {
    let times = |list: &[&str], item: &str| list.iter().filter(|&&other| other == item).count();
    // The same that the verdict speaks of.
    let extra =
        given.iter().find(|item| !wanted.contains(item)).or(given.iter().duplicates().next())?;
    let allowed = times(wanted, extra);
    let has_too_many = |list| items(list).is_some_and(|list| times(&list, extra) > allowed);
    let all = case.calls.iter().flat_map(|call| changes(case, call));
    // A line that makes a call has this change too, but starts before the line that does it.
    let adding = all.filter(|change| has_too_many(change.after) && !has_too_many(change.before));
    let change = adding.max_by_key(|change| change.line.step)?;
    let (again, name) = (if allowed > 0 { " once more" } else { "" }, change.name);
    let words = if change.before.is_empty() {
        let twice = if allowed > 0 { " too often" } else { "" };
        format!("{} is in `{name}`{twice} from the start, and no step takes it out.", short(extra))
    } else {
        // That a search saved the list which it had built is no news.
        let when =
            circumstances(case, &change).filter(|when| !when.ends_with(&format!(" = {extra}`")))?;
        format!("{} goes into `{name}`{again} when {when}.", short(extra))
    };
    let is_kept = changes_of(case, name)
        .all(|later| later.line.step <= change.line.step || has_too_many(later.after));
    is_kept.then(|| Clue::at(change.line, words))
}

fn changes_of<'a>(case: &'a Case, name: &'a str) -> impl Iterator<Item = Change<'a>> {
    case.calls.iter().flat_map(|call| changes(case, call)).filter(move |change| change.name == name)
}

/// Each value of the variable that makes a small answer, and what brought it about.
pub fn built(_: &Survey, case: &Case) -> Option<Clue> {
    let given = &case.attempt.answers.as_ref().filter(|_| case.is_whole())?.given;
    number(given)?;
    case.calls.iter().filter(|call| case.result(call) == Some(given)).find_map(|call| {
        let name = words(code(call.lines.last()?.site)).last()?;
        let all = changes(case, call).filter(|change| change.name == name).collect_vec();
        let (first, later) = all
            .split_first()
            .filter(|(first, later)| first.before.is_empty() && later.len() <= 4)?;
        let step = |change: &Change| {
            Some(format!("{} when {}", change.after, circumstances(case, change)?))
        };
        let steps = later.iter().map(step).collect::<Option<Vec<_>>>()?;
        let words =
            format!("`{name}` starts at {}. It becomes {}.", first.after, steps.join("; then "));
        (!later.is_empty() && all.last()?.after == given).then(|| Clue::at(later[0].line, words))
    })
}
