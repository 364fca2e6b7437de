//! Clues from which lines run, and from what the calls return.

use std::collections::HashSet;

use itertools::Itertools;

use super::case::{Case, line, quoted_call, short};
use super::{Lead, Survey};
use crate::trace::site::{Kind, Site};
use crate::value::Value;
use crate::words::{Clue, Code, Count};

fn sites_run(case: &Case) -> HashSet<&'static Site> {
    case.lines().map(|(_, site)| site).collect()
}

/// Finds a recursive call whose result would have mattered, but is followed by a `;`.
pub fn discarded_result(_: &Survey, case: &Case) -> Option<Lead> {
    case.tree.calls().find_map(|call| {
        let site = call.origin().filter(|site| site.kind == Kind::DiscardedRecursion)?;
        let (result, caller) = (call.result()?, call.parent()?);
        // A function with a `&mut` argument may rightly pass on what it found through that.
        let matters = site.function.lent.is_empty() || result.is_success();
        let is_lost = call.function() == caller.function() && caller.result()? != result;
        let clue = Clue::DiscardedResult {
            call: quoted_call(call).filter(|_| matters && is_lost)?,
            result: short(result),
            line: line(site),
        };
        Some(Lead::at(call.end()?, clue))
    })
}

/// Finds a loop that every run leaves during its first turn.
pub fn single_turn(survey: &Survey, case: &Case) -> Option<Lead> {
    let calls = survey.cases.iter().flat_map(|case| case.tree.calls());
    let moves = calls.flat_map(|call| call.lines().map(|(_, site)| site).tuple_windows());
    let repeated: HashSet<_> =
        moves.filter(|(from, to): &(&Site, &Site)| from.is_inside(to)).map(|it| it.1).collect();
    let run = survey.cases.iter().flat_map(sites_run);
    let jumps: HashSet<_> = run.filter(|site| site.kind == Kind::Jump).collect();
    case.lines().filter(|_| case.is_whole()).find_map(|(step, site)| {
        let head = site.around().find(|outer| outer.is_a_loop())?;
        // If one test always ends the loop, the fault is more likely in the values that it tests.
        let is_unconditional = site.around().next() == Some(head)
            || jumps.iter().any(|&other| other != site && other.is_inside(head));
        (site.kind == Kind::Jump && is_unconditional && !repeated.contains(head)).then(|| {
            let runs = Count::Runs(survey.whole().count());
            Lead::at(step, Clue::SingleTurn { runs, head: Code::new(head.code), line: line(site) })
        })
    })
}

/// Finds a search that returns when its first choice fails, and so never tries a second.
pub fn single_choice(survey: &Survey, case: &Case) -> Option<Lead> {
    let failed = case.tree.calls().filter(|call| call.result().is_some_and(Value::is_nothing));
    failed.filter(|_| case.is_whole()).find_map(|call| {
        let (caller, head) = (call.parent()?, call.origin()?.around().find(|it| it.is_a_loop())?);
        let (step, site) =
            caller.lines().rfind(|(_, it)| it.kind == Kind::Jump && it.is_inside(head))?;
        let mut all = survey.cases.iter().flat_map(|case| case.tree.calls());
        let is_single = call.function() == caller.function()
            && all.all(|it| it.function() != call.function() || it.recursive_calls().count() <= 1);
        let clue =
            Clue::SingleChoice { call: quoted_call(call).filter(|_| is_single)?, line: line(site) };
        Some(Lead::at(step, clue))
    })
}

/// Finds the one branch that every failing run takes and no passing run does.
pub fn runs_only_in_failures(survey: &Survey, case: &Case) -> Option<Lead> {
    let sites =
        |passed| survey.whole().filter(|it| it.passed == passed).map(sites_run).collect_vec();
    let (passing, failing) = (sites(true), sites(false));
    // If all that pass have one answer, such as 0, the branch is just where the work is done.
    if failing.len() < 3 || survey.whole().filter(|it| it.passed).map(Case::wanted).all_equal() {
        return None;
    }
    let runs_with =
        |runs: &[HashSet<_>], site| runs.iter().filter(|run| run.contains(site)).count();
    let (step, site) = case.lines().find(|&(_, site)| {
        let test = site.around().next().filter(|outer| outer.kind == Kind::Branch);
        runs_with(&passing, site) == 0
            && runs_with(&failing, site) == failing.len()
            && test.is_some_and(|test| runs_with(&passing, test) >= 10)
    })?;
    let (failing, passing) = (Count::Inputs(failing.len()), passing.len().into());
    Some(Lead::at(step, Clue::RunsOnlyInFailures { line: line(site), failing, passing }))
}

/// Finds a recursive function that returns the same in every call of every run.
pub fn same_result(survey: &Survey, case: &Case) -> Option<Lead> {
    let recursive = case.tree.calls().filter(|call| call.recursive_calls().count() > 0);
    let deepest = recursive.max_by_key(|call| call.level)?.recursive_calls().next()?;
    let (function, result) = (deepest.function()?, deepest.result()?);
    let calls = survey.cases.iter().flat_map(|case| case.tree.calls());
    let mut own = calls.filter(|call| call.function() == Some(function) && !call.unfinished);
    let clue = Clue::SameResult { function: Code::new(function.name), result: short(result) };
    let is_constant = own.all(|call| call.result() == Some(result))
        && survey.cases.iter().all(|case| case.given() == Some(result) && result.items().is_none());
    is_constant.then(|| Lead::at(deepest.start(), clue))
}
