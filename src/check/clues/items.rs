//! Clues from how a list was built: where a wrong item went in, or a missing one was passed by.

use std::collections::HashSet;

use itertools::Itertools;

use super::case::{Case, binding, bindings, quoted_call, short};
use super::{Lead, Survey};
use crate::trace::StepRef;
use crate::value::Value;
use crate::words::{Clue, Code, List, Remark};

type Choices<'a> = Vec<(StepRef<'a>, Vec<Value<'a>>)>;

/// Returns the items of the learner's answer and of the right one.
fn lists(case: &Case) -> Option<[Vec<Value<'_>>; 2]> {
    case.is_whole().then_some([case.given()?.items()?, case.wanted()?.items()?])
}

/// Quotes what decides a line: its own variables, and those of the tests and loops around it. The
/// given `lists` and the unchanged input are left out.
fn circumstances(step: StepRef<'_>, lists: &[&str]) -> Option<List<Code>> {
    let (site, root) = (step.site()?, step.call()?.stack().last()?.start());
    bindings(step, |name| {
        let is_used = site.around().chain([site]).any(|it| it.mentions(name));
        !lists.contains(&name)
            && (site.is_a_counter(name) || is_used && step.value(name) != root.value(name))
    })
}

/// Returns the name of the list of choices, and its items as each call starts. That list is an
/// argument which starts empty, and which grows into the start of one of the `items`.
fn choices_so_far<'a>(case: &'a Case, items: &[Value<'a>]) -> Option<(&'static str, Choices<'a>)> {
    let starts = || case.tree.calls().map(|call| call.start());
    let items = items.iter().filter_map(|item| item.items()).collect_vec();
    let arguments = starts().flat_map(StepRef::values).unique_by(|(name, _)| *name);
    let mut empty = arguments.filter(|(_, value)| value.items().is_some_and(|it| it.is_empty()));
    empty.find_map(|(name, _)| {
        let lists = starts().filter_map(|at| Some((at, at.value(name)?.items()?))).collect_vec();
        let is_a_start =
            |list: &[Value<'a>]| !list.is_empty() && items.iter().any(|it| it.starts_with(list));
        lists.iter().any(|(_, list)| is_a_start(list)).then_some((name, lists))
    })
}

/// Finds where a search makes two choices in a row that no right item has.
pub fn wrong_choice(survey: &Survey, case: &Case) -> Option<Lead> {
    let [given, wanted] = lists(case).filter(|_| case.is_unordered)?;
    let extra = given.iter().find(|item| !wanted.contains(item))?.items()?;
    let right = survey.cases.iter().filter_map(|case| case.wanted()?.items()).flatten();
    let pairs = right.filter_map(Value::items).flat_map(|it| it.into_iter().tuple_windows());
    let pairs: HashSet<(_, _)> = pairs.collect();
    let at = extra.iter().copied().tuple_windows().position(|pair| !pairs.contains(&pair))?;
    let (name, choices) = choices_so_far(case, &given)?;
    let (start, _) = choices.into_iter().find(|(_, list)| *list == extra[..at + 2])?;
    let caller = start.call()?.parent()?;
    let (step, _) = caller.lines().rfind(|(step, _)| step.index < start.index)?;
    let clue = Clue::WrongChoice {
        previous: short(extra[at]),
        next: short(extra[at + 1]),
        list: binding(name, start.value(name)?),
        call: quoted_call(caller)?,
    };
    let locals = bindings(step, |name| caller.start().value(name).is_none());
    Some(Lead { remark: locals.map(|values| Remark::Locals { values }), ..Lead::at(step, clue) })
}

/// Finds how near a search gets to an item that is missing.
pub fn never_chosen(_: &Survey, case: &Case) -> Option<Lead> {
    let [given, wanted] = lists(case).filter(|_| case.is_unordered)?;
    let is_only_short = given.iter().all(|item| wanted.contains(item));
    let missing = *wanted.iter().find(|item| is_only_short && !given.contains(item))?;
    let (goal, (name, choices)) = (missing.items()?, choices_so_far(case, &wanted)?);
    let shared = |list: &[Value<'_>]| list.iter().zip(&goal).take_while(|(a, b)| a == b).count();
    let furthest = choices.iter().map(|(_, list)| shared(list)).max()?;
    let (step, _) = *choices.iter().find(|(_, list)| *list == goal[..furthest])?;
    let (missing, reached, name) = (short(missing), short(step.value(name)?), Code::new(name));
    let clue = match goal.get(furthest) {
        Some(&next) => Clue::NeverChosen { missing, name, reached, next: short(next) },
        None => Clue::NeverSaved { missing, name },
    };
    Some(Lead::at(step, clue))
}

/// Finds the line that puts an item into the answer which doesn't belong there, or is there already.
pub fn wrong_item(_: &Survey, case: &Case) -> Option<Lead> {
    let [given, wanted] = lists(case).filter(|_| case.is_unordered)?;
    // This is the item that the verdict speaks of.
    let extra = given.iter().position(|item| !wanted.contains(item));
    let position =
        extra.or_else(|| (0..given.len()).find(|&at| given[..at].contains(&given[at])))?;
    let is_start = |list: Option<Value<'_>>, length| {
        list.and_then(Value::items).is_some_and(|items| items == given[..length])
    };
    let moves = case.tree.calls().flat_map(|call| call.lines().tuple_windows());
    let additions = moves.filter_map(|((step, site), (next, _))| {
        let gains =
            |name| is_start(step.value(name), position) && is_start(next.value(name), position + 1);
        let name =
            site.variables.iter().map(|it| it.name).find(|&it| site.mentions(it) && gains(it))?;
        (!site.recurses()).then_some((step, name))
    });
    let (step, name) = additions.max_by_key(|(step, _)| step.index)?;
    // That a search saved the list which it had built is no news, and says nothing about a repeat.
    let (item, start) = (given[position], step.call()?.start());
    let built = start.values().find(|(_, value)| *value == item && item.items().is_some());
    let values = circumstances(step, &[name, built.map_or(name, |(built, _)| built)])?;
    let (item, name) = (short(item), Code::new(name));
    match extra {
        Some(_) => Some(Lead::at(step, Clue::WrongItem { item, name, values })),
        None => built.is_none().then(|| Lead::at(step, Clue::RepeatedItem { item, name, values })),
    }
}
