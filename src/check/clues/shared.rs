//! Clues from what the failing inputs share, or the items that are missing or extra.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::case::{Case, short};
use super::traits::Traits;
use super::{Clue, Survey};
use crate::check::values::{items, quoted};
use crate::text::{between, commas, counted};

const MAX_ITEMS: usize = 400;

/// What is true of all the chosen and of hardly any of the others, unless that could well be
/// chance. It comes with the number of those others.
fn telling(chosen: &[Vec<String>], others: &[Vec<String>]) -> Option<(String, usize)> {
    let mut common = chosen.first().filter(|_| chosen.len() >= 3)?.clone();
    let candidates = common.len() as f64;
    for claims in chosen {
        let claims: BTreeSet<_> = claims.iter().collect();
        common.retain(|claim| claims.contains(claim));
    }
    let also = |claim: &String| others.iter().filter(|claims| claims.contains(claim)).count();
    let (also, claim) =
        common.into_iter().map(|claim| (also(&claim), claim)).min_by_key(|pair| pair.0)?;
    // Of all the ways to choose so many, the share in which each has the claim.
    let all = chosen.len() + others.len();
    let chance: f64 =
        (0..chosen.len()).map(|i| (chosen.len() + also - i) as f64 / (all - i) as f64).product();
    (chance * candidates < 0.01 && 2 * also <= chosen.len() && 5 * also < others.len())
        .then_some((claim, also))
}

fn of_input(survey: &Survey, case: &Case) -> Traits {
    Traits::of_input(&survey.arguments(&case.attempt.input))
}

pub fn by_inputs(survey: &Survey, case: &Case) -> Option<Clue> {
    // Wrongly saying yes has other causes than wrongly saying no.
    let side = case.wanted().filter(|wanted| wanted.parse::<bool>().is_ok());
    let cases =
        survey.cases.iter().filter(|other| side.is_none() || other.wanted() == side).collect_vec();
    let claims = |passed: bool| {
        let cases = cases.iter().filter(|case| case.attempt.passed == passed);
        cases.map(|case| of_input(survey, case).claims(&Traits::default())).collect_vec()
    };
    let (passing, failing) = (claims(true), claims(false));
    // Nearly any program passes a few inputs that have nothing in them.
    if 8 * passing.len() < failing.len() {
        return None;
    }
    let (verb, count, (claim, also)) = match telling(&failing, &passing) {
        Some(found) => ("fail", failing.len(), found),
        None => ("pass", passing.len(), telling(&passing, &failing)?),
    };
    let whose = side.map(|wanted| format!(" whose answer is {wanted}")).unwrap_or_default();
    let rest = if also == 0 { "none".into() } else { format!("only {}", commas(also)) };
    Some(Clue::new(format!(
        "Of the {} inputs tried{whose}, {} {verb}, and in each of them {claim}. The same is true \
         of {rest} of the others.",
        commas(cases.len()),
        commas(count)
    )))
}

/// An input that passes, and has the failing one's items in another order.
pub fn by_order(survey: &Survey, case: &Case) -> Option<Clue> {
    fn tidied<'a>(survey: &'a Survey, case: &'a Case) -> Vec<Vec<&'a str>> {
        let arguments = survey.arguments(&case.attempt.input).into_iter();
        arguments
            .map(|(_, value)| {
                between(value, '[', ']').unwrap_or(vec![value]).into_iter().sorted().collect()
            })
            .collect()
    }
    let (own, answer) = (tidied(survey, case), case.wanted()?);
    let alike = survey.cases.iter().filter(|other| tidied(survey, other) == own).collect_vec();
    // Where the order is part of the question, this says nothing.
    let has_one_answer =
        alike.iter().all(|other| other.wanted().is_none_or(|theirs| theirs == answer));
    let twin = alike.iter().find(|other| other.attempt.passed && has_one_answer)?;
    Some(Clue::new(format!(
        "It passes for {} = {}, which differs only in its order, and has the same right answer.",
        survey.names,
        quoted(&twin.attempt.input)
    )))
}

pub fn by_items(survey: &Survey, _: &Case) -> Option<Clue> {
    let (mut missing, mut extra, mut right) = (Vec::new(), Vec::new(), Vec::new());
    let mut inputs = 0;
    for case in &survey.cases {
        let Some(answers) = case.attempt.answers.as_ref().filter(|answers| answers.are_unordered)
        else {
            continue;
        };
        let [given, wanted] =
            [&answers.given, &answers.wanted].map(|list| items(list).map(BTreeSet::from_iter));
        let (given, wanted) = given.zip(wanted)?;
        if missing.len() + extra.len() + right.len() + given.len() + wanted.len() > MAX_ITEMS {
            continue;
        }
        let input = of_input(survey, case);
        let claims = |item: &&str| (short(item), Traits::of_item(item).claims(&input));
        missing.extend(wanted.difference(&given).map(claims));
        extra.extend(given.difference(&wanted).map(claims));
        right.extend(given.intersection(&wanted).map(claims));
        inputs += 1;
    }
    let right = right.into_iter().map(|(_, claims)| claims).collect_vec();
    let described = |chosen: Vec<(String, Vec<String>)>, verb: &str, kind: &str| {
        let (names, chosen): (Vec<_>, Vec<_>) = chosen.into_iter().unzip();
        let (claim, _) = telling(&chosen, &right)?;
        Some(Clue::new(format!(
            "Taken together, your answers for {} {verb} {} {kind}, such as {}. For each, {claim}.",
            counted(inputs, "input"),
            chosen.len(),
            names[0]
        )))
    };
    described(extra, "have", "items that don't belong").or(described(missing, "lack", "items"))
}
