//! Clues from which lines run, and in what order.

use std::collections::BTreeSet;
use std::ptr::from_ref;

use itertools::Itertools;

use super::case::{Case, Moment, code, line, words};
use super::{Clue, Survey};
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
    let run: BTreeSet<_> =
        survey.cases.iter().flat_map(lines).map(|at| from_ref(at.site)).collect();
    let is_idle = |site: &&Site| {
        let is_a_guard = ["panic!", "unreachable!", "todo!"].iter().any(|m| code(site).contains(m));
        site.place == Place::Statement && !run.contains(&from_ref(*site)) && !is_a_guard
    };
    sites(case).filter(is_idle).find_map(|site| {
        // A `for` loop's own site is skipped if it has no turns.
        let outer = site.function.sites.iter().filter(|other| site.is_inside(other));
        let near = outer.rev().find_map(|outer| first_visit(case, outer));
        let near = near.or(lines(case).filter(|_| site.within == 0).last())?;
        let words = format!("In the {}, {} never runs.", survey.followed(), line(site));
        Some(Clue::at(near, words))
    })
}

pub fn single_turn(survey: &Survey, case: &Case) -> Option<Clue> {
    let moves = moves(survey);
    sites(case).filter(|site| site.place == Place::Loop).find_map(|head| {
        let goes_round = |&(from, to): &(&Site, &Site)| from.is_inside(head) && to == head;
        if moves.iter().any(goes_round) {
            return None;
        }
        let pairs = case.calls.iter().flat_map(|call| call.moments().tuple_windows());
        let (last, _) =
            { pairs }.find(|(a, b)| a.site.is_inside(head) && !b.site.is_inside(head))?;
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
    let is_a_test = |site: &&Site| code(site).starts_with("if ") && !code(site).contains('{');
    sites(case).filter(is_a_test).find_map(|test| {
        let next = moves.iter().filter(|(from, _)| *from == test).map(|&(_, to)| to);
        let next = next.exactly_one().ok()?;
        let moment = first_visit(case, test)
            .filter(|_| next.outer() == test && next.line == test.line + 1)?;
        let words =
            format!("In the {}, the test on {} is true every time.", survey.followed(), line(test));
        Some(Clue::at(moment, words))
    })
}

/// A function that seems to do the work out of sight: one that was called where the run stopped, or
/// anywhere if no watched function called another.
pub fn unwatched(case: &Case) -> Option<&'static str> {
    let stopped_at = case.attempt.run.0.stopped_at;
    let all = lines(case).map(|moment| moment.site).filter(|_| case.calls.len() == 1);
    stopped_at.into_iter().chain(all.filter(|_| stopped_at.is_none())).find_map(|site| {
        let before_brackets =
            code(site).split_inclusive('(').filter_map(|part| part.strip_suffix('('));
        { before_brackets }.find_map(|start| {
            let name = words(start).last().filter(|name| start.ends_with(name))?;
            let is_free = !start.trim_end_matches(name).ends_with(['.', ':']);
            let is_known = site.variables.iter().any(|&(variable, _)| variable == name)
                || case.calls.iter().any(|call| call.function().name == name)
                || ["if", "while", "in", "match", "return", "let", "drop"].contains(&name);
            (is_free && !is_known && name.starts_with(char::is_lowercase)).then_some(name)
        })
    })
}
