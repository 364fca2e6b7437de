//! Clues from which lines run, and in what order.

use std::collections::BTreeSet;
use std::ptr::from_ref;

use itertools::Itertools;

use super::calls::fruitless_depth;
use super::case::{Case, Moment};
use super::source::{callees, code, is_a_base_case, is_first_branch, line, mentions, question};
use super::{Clue, Survey};
use crate::check::values::number;
use crate::trace::data::{Place, Site};

fn lines(case: &Case) -> impl Iterator<Item = Moment> {
    case.calls.iter().flat_map(|call| call.lines.iter().copied())
}

fn first_visit(case: &Case, site: &Site) -> Option<Moment> {
    lines(case).filter(|moment| moment.site == site).min_by_key(|moment| moment.step)
}

/// The sites of the functions that this case ran, if all that it ran is known.
fn sites(case: &Case) -> impl Iterator<Item = &'static Site> {
    let functions = case.calls.iter().filter(|_| case.is_whole()).map(|call| call.function());
    functions.unique_by(|&function| from_ref(function)).flat_map(|function| function.sites)
}

/// Each pair of sites of which the second follows the first, in some call.
fn moves(survey: &Survey) -> Vec<(&'static Site, &'static Site)> {
    let calls = survey.cases.iter().flat_map(|case| &case.calls);
    let pairs = calls.flat_map(|call| call.moments().map(|moment| moment.site).tuple_windows());
    pairs.unique_by(|&(from, to)| (from_ref(from), from_ref(to))).collect()
}

pub fn never_run(survey: &Survey, case: &Case) -> Option<Clue> {
    let place = |site: &Site| (from_ref(site.function), site.line);
    let run: BTreeSet<_> = survey.cases.iter().flat_map(lines).map(|at| place(at.site)).collect();
    let is_idle = |site: &&Site| {
        let is_a_guard = ["panic!", "unreachable!", "todo!"].iter().any(|m| code(site).contains(m));
        site.place == Place::Statement && !run.contains(&place(site)) && !is_a_guard
    };
    let site = sites(case).find(is_idle)?;
    // After a line that never ends, the rest is idle through no fault of its own.
    let before = site.function.sites.iter().take_while(|&other| other != site).last()?;
    if run.contains(&place(before)) && moves(survey).iter().all(|(from, _)| *from != before) {
        return None;
    }
    // The search may never get that far, or may not know that it has.
    if is_a_base_case(site) {
        return fruitless_depth(case);
    }
    let in_the_function = lines(case).filter(|at| at.site.function == site.function);
    let near = site.around().find_map(|outer| first_visit(case, outer));
    let near = near.or(in_the_function.filter(|_| site.within == 0).last())?;
    let asked = question(near.site).filter(|_| is_first_branch(near.site, site));
    let fact = narrow_values(survey, near.site)
        .or(asked.map(|question| format!("`{question}` is never true")))
        .unwrap_or(format!("{} never runs", line(site)));
    Some(Clue::at(near, format!("In the {}, {fact}.", survey.followed())))
}

/// A test may be right, and be given numbers that hardly vary, or that are always equal.
fn narrow_values(survey: &Survey, test: &Site) -> Option<String> {
    let numbers = |name: &str| -> Option<Vec<i128>> {
        let visits = |case| lines(case).filter(|at| at.site == test).map(move |at| (case, at));
        survey
            .cases
            .iter()
            .flat_map(visits)
            .map(|(case, at)| number(case.value(at, name)?))
            .collect()
    };
    let is_local = |name: &&str| mentions(test, name) && !test.function.sites[0].has(name);
    let names = test.variables.iter().map(|&(name, _)| name).filter(is_local);
    let all = names.filter_map(|name| Some((name, numbers(name)?))).collect_vec();
    if let Some([(a, _), (b, _)]) = all.iter().array_combinations().find(|[a, b]| a.1 == b.1) {
        return Some(format!("`{a}` and `{b}` are equal each time that they come to this test"));
    }
    all.iter().find_map(|(name, values)| {
        let distinct = BTreeSet::from_iter(values);
        let is_narrow = distinct.len() <= 2 && values.len() >= 20;
        is_narrow.then(|| {
            format!(
                "`{name}` is {} each time that it comes to this test",
                distinct.iter().join(" or ")
            )
        })
    })
}

pub fn single_turn(survey: &Survey, case: &Case) -> Option<Clue> {
    let moves = moves(survey);
    sites(case).filter(|site| site.place == Place::Loop).find_map(|head| {
        let goes_round = |&(from, to): &(&Site, &Site)| from.is_inside(head) && to == head;
        if moves.iter().any(goes_round) {
            return None;
        }
        let mut pairs = case.calls.iter().flat_map(|call| call.moments().tuple_windows());
        let (last, _) = pairs.find(|(a, b)| a.site.is_inside(head) && !b.site.is_inside(head))?;
        let words = format!(
            "In the {}, the loop `{}` never gets to a second turn. Here it is left at {}.",
            survey.followed(),
            code(head),
            line(last.site)
        );
        Some(Clue::at(last, words))
    })
}

pub fn always_true(survey: &Survey, case: &Case) -> Option<Clue> {
    let moves = moves(survey);
    sites(case).find_map(|test| {
        let next = moves.iter().filter(|(from, _)| *from == test).map(|&(_, to)| to);
        next.exactly_one().ok().filter(|next| is_first_branch(test, next))?;
        let subject = question(test)
            .map_or(format!("the test on {}", line(test)), |call| format!("`{call}`"));
        let words = format!("In the {}, {subject} is true every time.", survey.followed());
        Some(Clue::at(first_visit(case, test)?, words))
    })
}

/// A function that seems to do the work out of sight: one that was called where the run stopped, or
/// anywhere if no watched function called another.
pub fn unwatched(case: &Case) -> Option<&'static str> {
    let stopped_at = case.attempt.run.0.stopped_at;
    let all = lines(case).map(|moment| moment.site).filter(|_| case.calls.len() == 1);
    let is_recorded = |name: &str| case.calls.iter().any(|call| call.function().name == name);
    let mut sites = stopped_at.into_iter().chain(all.filter(|_| stopped_at.is_none()));
    sites.find_map(|site| callees(site).find(|name| !site.has(name) && !is_recorded(name)))
}
