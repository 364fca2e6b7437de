//! Clues from variables that change when they shouldn't, or never change.

use itertools::Itertools;

use super::case::{Call, Case, code, mentions, short, words};
use super::{Clue, Survey};
use crate::check::values::{is_whole, number, quoted};
use crate::trace::data::{Function, Site};

/// Whether a search consults this argument, and doesn't only gather its results there.
fn is_consulted(function: &Function, name: &str) -> bool {
    let is_a_test = |site: &Site| {
        let starts = ["if ", "else if ", "while ", "match ", "for ", "let Some"];
        starts.iter().any(|start| code(site).starts_with(start))
            && !words(code(site)).contains(function.name)
    };
    let is_copied = |how: &&str| function.source.contains(&format!("{name}.{how}("));
    function.sites.iter().any(|site| is_a_test(site) && mentions(site, name))
        || ["clone", "to_vec", "iter"].iter().any(is_copied)
}

/// Each call that changes its `&mut` state and then recurses: the state's name, and its values at the
/// call's start and end. A call that reports success may keep what it chose.
fn choosers(case: &Case) -> impl Iterator<Item = (&Call, &'static str, [&str; 2])> {
    let functions = case.calls.iter().map(Call::function).unique_by(|&f| std::ptr::from_ref(f));
    let states =
        functions.flat_map(|function| function.lent.iter().map(move |name| (function, *name)));
    let states = states.filter(|(function, name)| is_consulted(function, name)).collect_vec();
    let pairs = case.calls.iter().cartesian_product(states);
    pairs.filter(|(call, (function, _))| call.function() == *function).filter_map(
        |(call, (_, name))| {
            let at =
                |moment| case.values(moment).find(|&(known, _)| known == name).map(|found| found.1);
            let callees = call.callees.iter().map(|&index| &case.calls[index]);
            let callee = { callees }.find(|callee| callee.function() == call.function())?;
            let (start, end) = (at(call.entry)?, at(call.exit?)?);
            let succeeds = case.result(call).is_some_and(|r| r == "true" || r.starts_with("Some"));
            (at(callee.entry)? != start && !succeeds && number(start).is_none()).then_some((
                call,
                name,
                [start, end],
            ))
        },
    )
}

/// Whether the run makes choices, and takes every one back.
pub fn shows_an_undo(case: &Case) -> bool {
    let mut restored = choosers(case).map(|(.., [start, end])| start == end && is_whole(start));
    restored.all_equal_value() == Ok(true)
}

pub fn not_restored(_: &Survey, case: &Case) -> Option<Clue> {
    let changers =
        choosers(case).filter(|(call, _, [start, end])| start != end && call.caller.is_some());
    let followed = changers.filter_map(|(call, name, values)| {
        let (exit, caller) = (call.exit?, &case.calls[call.caller?]);
        let goes_on = caller.function() == call.function() && caller.lines.last()?.step > exit.step;
        goes_on.then_some((exit, call, name, values))
    });
    let (exit, call, name, values) = followed.min_by_key(|(exit, ..)| exit.step)?;
    let [start, end] = values.map(quoted);
    let words = format!(
        "A call of `{}` is given `{name} = {start}`, and returns with `{name} = {end}`. Its caller \
         goes on from there.",
        call.function().name
    );
    Some(Clue::at(exit, words))
}

pub fn never_changed(survey: &Survey, case: &Case) -> Option<Clue> {
    let calls = case.calls.iter().filter(|_| case.is_whole());
    calls.unique_by(|call| std::ptr::from_ref(call.function())).find_map(|call| {
        let function = call.function();
        let declared = words(function.source).tuple_windows().filter(|&(word, _)| word == "mut");
        let mut names = declared.map(|(_, name)| name).chain(function.lent.iter().copied());
        names.find_map(|name| {
            // It must be readable throughout, or it might have changed unseen.
            let is_steady = |case: &Case, call: &Call| {
                let moments =
                    call.moments().filter(|at| at.site.variables.iter().any(|v| v.0 == name));
                let values = moments.map(|moment| case.value(moment, name));
                values.dedup().at_most_one().is_ok_and(|value| value != Some(None))
            };
            let is_steady_in = |case: &Case| {
                case.calls.iter().all(|call| call.function() != function || is_steady(case, call))
            };
            let (moment, value) =
                call.moments().find_map(|at| Some((at, case.value(at, name)?)))?;
            let words = format!(
                "In the {}, `{name}` never changes during a call of `{}`. Here it stays {}.",
                survey.followed(),
                function.name,
                short(value)
            );
            survey.whole().all(is_steady_in).then(|| Clue::at(moment, words))
        })
    })
}
