//! Clues from a pattern in how the answers are wrong.

use itertools::Itertools;

use super::case::{Answers, Case, short};
use super::{Clue, Survey};
use crate::check::values::{items, number};
use crate::text::{commas, counted};

/// With fewer, a pattern may well be chance.
const FEWEST: usize = 3;

fn answered(survey: &Survey) -> impl Iterator<Item = (&Case, &Answers)> {
    survey.cases.iter().filter_map(|case| Some((case, case.attempt.answers.as_ref()?)))
}

pub fn constant(survey: &Survey, _: &Case) -> Option<Clue> {
    let mut all = survey.cases.iter().map(|case| case.attempt.answers.as_ref().map(|a| &a.given));
    let given = all.all_equal_value().ok()?.filter(|_| survey.cases.len() >= FEWEST)?;
    Some(Clue::new(format!("Your answer is {} for each of the {}.", short(given), survey.tried())))
}

pub fn pattern(survey: &Survey, case: &Case) -> Option<Clue> {
    let wrong = answered(survey).filter(|(case, _)| !case.attempt.passed).collect_vec();
    if wrong.iter().unique_by(|(_, answers)| &answers.given).count() < FEWEST {
        return None;
    }
    let mut common = descriptions(survey, case, case.attempt.answers.as_ref()?);
    for (case, answers) in &wrong {
        let own = descriptions(survey, case, answers);
        common.retain(|description| own.contains(description));
    }
    let words = match common.first() {
        Some(description) => format!(
            "Of the {}, {} get a wrong answer, and each of those {description}.",
            survey.tried(),
            commas(wrong.len())
        ),
        None => neighbour(survey, &wrong)?,
    };
    Some(Clue::new(words))
}

/// Each simple way in which the answer is related to the right one.
fn descriptions(survey: &Survey, case: &Case, answers: &Answers) -> Vec<String> {
    let (given, wanted) = (&*answers.given, &*answers.wanted);
    if let (Some(given), Some(wanted)) = (number(given), number(wanted)) {
        let arguments = survey.arguments(&case.attempt.input).into_iter();
        let named = arguments.filter_map(|(name, value)| match items(value) {
            Some(items) => Some((format!("the length of `{name}`"), items.len() as i128)),
            None => Some((format!("`{name}`"), number(value)?)),
        });
        return of_numbers(given, wanted, &named.collect_vec());
    }
    match (items(given), items(wanted)) {
        (Some(given), Some(wanted)) if !answers.are_unordered => of_lists(&given, &wanted),
        _ => Vec::new(),
    }
}

fn of_numbers(given: i128, wanted: i128, named: &[(String, i128)]) -> Vec<String> {
    let names = |amount: u128| {
        let equal = named.iter().filter(move |(_, value)| value.unsigned_abs() == amount);
        [commas(amount)].into_iter().chain(equal.map(|(name, _)| name.clone()))
    };
    let side = if given > wanted { "large" } else { "small" };
    let mut found =
        names(given.abs_diff(wanted)).map(|by| format!("is too {side} by {by}")).collect_vec();
    for (more, less, how) in [(given, wanted, "times"), (wanted, given, "divided by")] {
        if more.checked_rem(less) == Some(0) && more / less > 1 {
            let factors = names((more / less).unsigned_abs());
            found.extend(factors.map(|by| format!("is the right one {how} {by}")));
        }
    }
    found
}

fn of_lists(given: &[&str], wanted: &[&str]) -> Vec<String> {
    let more = counted(given.len().abs_diff(wanted.len()), "item");
    let is_as_long = given.len() == wanted.len();
    let wrong = given.iter().zip(wanted).positions(|(a, b)| a != b).collect_vec();
    let mut shifts = given.iter().zip(wanted).map(|(a, b)| number(a)?.checked_sub(number(b)?));
    let shift = shifts.all_equal_value().ok().flatten().filter(|_| is_as_long).unwrap_or(0);
    let side = if shift > 0 { "large" } else { "small" };
    let all = [
        (given.iter().rev().eq(wanted), "is the right answer backwards".into()),
        (shift != 0, format!("has every number too {side} by {}", shift.unsigned_abs())),
        (is_as_long && wrong == [0], "is wrong only in its first item".into()),
        (
            is_as_long && wrong == [given.len().wrapping_sub(1)],
            "is wrong only in its last item".into(),
        ),
        (wanted.starts_with(given), format!("is right but for {more} missing at its end")),
        (wanted.ends_with(given), format!("is right but for {more} missing at its start")),
        (given.starts_with(wanted), format!("is right but for {more} too many at its end")),
        (given.ends_with(wanted), format!("is right but for {more} too many at its start")),
        (wanted.starts_with(given), "starts rightly, but stops too soon".into()),
        (given.starts_with(wanted), "starts rightly, but goes on too long".into()),
        (
            given.iter().sorted().eq(wanted.iter().sorted()),
            "has the right items in another order".into(),
        ),
    ];
    all.into_iter().filter_map(|(holds, words)| holds.then_some(words)).collect()
}

/// Whether the answers are the right ones for an input that has one number moved by 1.
fn neighbour(survey: &Survey, wrong: &[(&Case, &Answers)]) -> Option<String> {
    let known =
        answered(survey).map(|(case, answers)| (survey.arguments(&case.attempt.input), answers));
    let known = known.collect_vec();
    let places = 0..known.first()?.0.len();
    places.cartesian_product([('-', -1), ('+', 1)]).find_map(|(place, (sign, by))| {
        let fits = |(case, answers): &(&Case, &Answers)| {
            let mut arguments = survey.arguments(&case.attempt.input);
            let moved = number(arguments.get(place)?.1)?.checked_add(by)?.to_string();
            arguments[place].1 = &moved;
            let (_, theirs) = known.iter().find(|(other, _)| *other == arguments)?;
            Some(theirs.wanted == answers.given)
        };
        let compared = wrong.iter().filter_map(fits).collect_vec();
        (compared.len() >= FEWEST && !compared.contains(&false)).then(|| {
            format!(
                "{} of your wrong answers could be compared with the right one for `{} {sign} 1`, \
                 and each is equal to it.",
                commas(compared.len()),
                known[0].0[place].0
            )
        })
    })
}
