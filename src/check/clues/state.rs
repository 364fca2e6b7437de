//! Clues from variables that keep a change that they should lose, or lose one that they should keep.

use std::collections::HashSet;

use itertools::{Itertools, izip};

use super::case::{Case, binding, line, short};
use super::{Lead, Survey};
use crate::trace::CallRef;
use crate::trace::site::{Access, Function, Kind};
use crate::value::Value;
use crate::words::{Clue, Code};

/// A call of a search, and the search's state as that call starts and returns.
struct Visit<'a> {
    call: CallRef<'a>,
    name: &'static str,
    before: Value<'a>,
    after: Value<'a>,
}

/// Returns the `&mut` arguments that hold a search's choices. A call changes such an argument
/// before it first recurses, and the function reads it. A list of results is never read.
fn states(case: &Case) -> Vec<(&'static Function, &'static str)> {
    let firsts = case.tree.calls().filter_map(|call| Some((call, call.recursive_calls().next()?)));
    let changed = firsts.flat_map(|(call, first)| {
        let lent = call.function().into_iter().flat_map(|it| it.lent.iter().map(move |&n| (it, n)));
        lent.filter(move |(_, name)| call.start().value(name) != first.start().value(name))
    });
    changed.unique().filter(|(function, name)| !function.only_collects_in(name)).collect()
}

/// Returns each call that has such a state, unless it reports success and so may keep its choices.
fn visits(case: &Case) -> impl Iterator<Item = Visit<'_>> {
    let calls = case.tree.calls().filter(|call| !call.result().is_some_and(Value::is_success));
    calls.cartesian_product(states(case)).filter_map(|(call, (function, name))| {
        let (before, after) = (call.start().value(name)?, call.end()?.value(name)?);
        let is_a_state = call.function() == Some(function) && !before.is_a_number();
        is_a_state.then_some(Visit { call, name, before, after })
    })
}

/// Returns whether the run makes choices, and takes every one back.
pub fn shows_an_undo(case: &Case) -> bool {
    visits(case).map(|visit| visit.before == visit.after).all_equal_value() == Ok(true)
}

/// Returns whether some call changes a state back to a value that it had earlier in that call.
fn has_some_undo(case: &Case) -> bool {
    visits(case)
        .any(|it| !it.call.steps().filter_map(|step| step.value(it.name)).dedup().all_unique())
}

/// Finds a call that leaves a choice in place, although its caller still has work to do.
///
/// Two kinds of search rightly never undo. One writes `cols[row] = col`, which the next choice
/// overwrites, so a changed number doesn't count. The other is a flood fill, whose marks should stay.
/// So there must be a sign that this search needs its undo: it has one somewhere, or it lists the
/// items that it builds.
pub fn not_restored(_: &Survey, case: &Case) -> Option<Lead> {
    let (first, has_undo) = (visits(case).next()?.call, has_some_undo(case));
    let wanted = case.wanted().and_then(Value::list).filter(|_| case.is_unordered);
    let lists_items = wanted.is_some_and(|items| items.iter().any(|item| item.items().is_some()));
    let needs_undo = |Visit { name, before, after, .. }: &Visit<'_>| {
        let is_the_answer =
            case.given.is_some() && first.end().and_then(|it| it.value(name)) == case.given();
        let [before, after, unmarked] = [Some(*before), Some(*after), first.start().value(name)]
            .map(|value| value.map(Value::leaves).unwrap_or_default());
        let mut marks = izip!(&before, &after, &unmarked)
            .filter(|(old, new, at_first)| old == at_first && new != old);
        match before.len() == after.len() {
            true => has_undo && marks.any(|(_, new, _)| !new.is_a_number()),
            false => (has_undo || lists_items) && !is_the_answer,
        }
    };
    let changers = visits(case)
        .filter(|it| it.before != it.after && caller_goes_on(it.call) && needs_undo(it));
    let Visit { call, name, before, after } =
        changers.min_by_key(|it| it.call.end().map(|end| end.index))?;
    let (function, [before, after]) =
        (Code::new(call.function()?.name), change(name, before, after));
    Some(Lead::at(call.end()?, Clue::NotRestored { function, before, after }))
}

/// Returns whether this is a recursive call, after which its caller goes on searching.
fn caller_goes_on(call: CallRef<'_>) -> bool {
    let caller = call.parent().filter(|it| it.function() == call.function());
    let mut later =
        caller.into_iter().flat_map(CallRef::lines).filter(|(it, _)| it.index > call.start().index);
    later.any(|(_, site)| site.recurses() || site.is_a_loop())
}

/// Quotes a variable before and after a change. Of a list it quotes the first entry that changes, or
/// the length if the list is long.
fn change(name: &str, old: Value<'_>, new: Value<'_>) -> [Code; 2] {
    let (old_items, new_items) = old.list().zip(new.list()).unwrap_or_default();
    let lengths = [old_items.len(), new_items.len()];
    match old_items.into_iter().zip(new_items).find_position(|(old, new)| old != new) {
        Some((at, (old, new))) if lengths[0] == lengths[1] => {
            change(&format!("{name}[{at}]"), old, new)
        }
        _ if lengths[0] > 6 => lengths.map(|length| Code::new(format!("{name}.len() = {length}"))),
        _ => [old, new].map(|value| binding(name, value)),
    }
}

/// Finds a variable that a loop assigns twice without ever reading it, as in `total = count(..)`.
pub fn overwritten(_: &Survey, case: &Case) -> Option<Lead> {
    case.tree.calls().filter(|_| case.is_whole()).find_map(|call| {
        let mut seen = HashSet::new();
        call.lines().tuple_windows().find_map(|((step, site), (next, _))| {
            let name = site.variables.iter().find(|it| it.access == Access::Overwrites)?.name;
            let head =
                site.around().find(|outer| outer.is_a_loop() && outer.variable(name).is_some())?;
            let mut in_loop =
                site.function.sites.iter().filter(|it| *it == head || it.is_inside(head));
            let (before, after) = (step.value(name)?, next.value(name)?);
            let is_lost = !seen.insert(site) && before != after && before.integer() != Some(0);
            (is_lost && in_loop.all(|it| it.kind == Kind::Jump || it.access(name) != Access::Reads))
                .then(|| {
                    let (name, before, after) = (Code::new(name), short(before), short(after));
                    Lead::at(step, Clue::Overwritten { name, before, after, line: line(site) })
                })
        })
    })
}

/// Finds a `let` that ends a block, and that was meant to assign to an outer variable of its name.
pub fn shadowed(_: &Survey, case: &Case) -> Option<Lead> {
    let mut lets = case.lines().filter(|(_, site)| site.kind == Kind::Let && site.within > 0);
    lets.find_map(|(step, site)| {
        let Function { sites, redeclared, .. } = site.function;
        sites.iter().rfind(|other| other.within == site.within).filter(|&last| last == site)?;
        let name = redeclared.iter().find(|name| site.mentions(name))?;
        Some(Lead::at(step, Clue::Shadowed { name: Code::new(name), line: line(site) }))
    })
}
