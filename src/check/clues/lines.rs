//! Clues from which lines run, and in what order.

use std::collections::BTreeSet;
use std::ptr::from_ref;

use itertools::Itertools;

use super::calls::deepest;
use super::case::{Case, Moment, code, line, mentions, words};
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
    // The head of a `for` loop that has no turns is never reached either.
    let outer = site.function.sites.iter().filter(|other| site.is_inside(other));
    let near = outer.rev().find_map(|outer| first_visit(case, outer));
    let near = near.or(lines(case)
        .filter(|at| site.within == 0 && at.site.function == site.function)
        .last())?;
    if is_a_base_case(site) {
        // The search may never get that far, or may not know that it has.
        let call = deepest(case)?;
        let saves = |name: &&str| {
            case.reading(call.entry, name) != call.exit.and_then(|exit| case.reading(exit, name))
        };
        let is_fruitless = matches!(case.result(call), None | Some("0" | "false" | "None" | "[]"))
            && !call.function().lent.iter().any(saves);
        let words = format!(
            "The search gets no deeper than {}, and nothing comes of that call.",
            case.name(call)
        );
        return is_fruitless.then(|| Clue::at(call.entry, words));
    }
    if let Some(words) = narrow_values(survey, near.site) {
        return Some(Clue::at(near, words));
    }
    let words = match asked(near.site).filter(|_| is_first_branch(near.site, site)) {
        Some(question) => format!("In the {}, `{question}` is never true.", survey.followed()),
        None => format!("In the {}, {} never runs.", survey.followed(), line(site)),
    };
    Some(Clue::at(near, words))
}

/// A test may be right, and be given numbers that hardly vary, or that are always equal.
fn narrow_values(survey: &Survey, test: &Site) -> Option<String> {
    let visits = survey
        .cases
        .iter()
        .flat_map(|case| lines(case).filter(|at| at.site == test).map(move |at| (case, at)));
    let visits = visits.collect_vec();
    let is_local =
        |name: &&str| test.function.sites[0].variables.iter().all(|argument| argument.0 != *name);
    let names = test
        .variables
        .iter()
        .map(|&(name, _)| name)
        .filter(is_local)
        .filter(|name| mentions(test, name));
    let numbers = |name| {
        visits.iter().map(|(case, at)| number(case.value(*at, name)?)).collect::<Option<Vec<_>>>()
    };
    let all = names.filter_map(|name| Some((name, numbers(name)?))).collect_vec();
    let start = format!("In the {}, at every test of", survey.followed());
    if let Some([(a, _), (b, _)]) = all.iter().array_combinations().find(|[a, b]| a.1 == b.1) {
        return Some(format!("{start} `{a}` and `{b}`, they are equal."));
    }
    let (name, values) = all
        .iter()
        .map(|(name, all)| (name, all.iter().collect::<BTreeSet<_>>()))
        .find(|one| one.1.len() <= 2)?;
    (visits.len() >= 20).then(|| format!("{start} `{name}`, it is {}.", values.iter().join(" or ")))
}

/// Whether it lies in a branch that comes before all the rest of a search.
fn is_a_base_case(site: &Site) -> bool {
    let function = site.function;
    let searches = words(function.source).filter(|&word| word == function.name).count() > 1
        || !function.lent.is_empty();
    let tests = function.sites.iter().filter(|other| {
        other.within == 0 && other.function.sites.iter().any(|s| s.is_inside(other))
    });
    searches && { tests }.next() == Some(site.outer())
}

fn is_first_branch(test: &Site, site: &Site) -> bool {
    code(test).starts_with("if ")
        && !code(test).contains('{')
        && site.outer() == test
        && site.line == test.line + 1
}

/// The test, if it is just a call. Its answer is then another function's doing.
fn asked(test: &Site) -> Option<&'static str> {
    let question = code(test).strip_prefix("if ")?;
    let (name, arguments) = question.split_at(question.find('(')?);
    let is_one_call =
        words(name).next() == Some(name) && arguments.find(')') == Some(arguments.len() - 1);
    is_one_call.then_some(question)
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
    sites(case).find_map(|test| {
        let next = moves.iter().filter(|(from, _)| *from == test).map(|&(_, to)| to);
        next.exactly_one().ok().filter(|next| is_first_branch(test, next))?;
        let subject =
            asked(test).map_or(format!("the test on {}", line(test)), |call| format!("`{call}`"));
        let words = format!("In the {}, {subject} is true every time.", survey.followed());
        Some(Clue::at(first_visit(case, test)?, words))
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
