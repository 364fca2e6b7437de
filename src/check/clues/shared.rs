//! Clues from what the failing inputs share, or the items that are missing or extra.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::case::{Case, short};
use super::{Clue, Survey};
use crate::check::values::{items, number, parts};
use crate::text::commas;

const MAX_ITEMS: usize = 400;

/// What can be said of one input or item: some numbers with their names, and some plain facts.
#[derive(Default)]
struct Traits {
    numbers: Vec<(String, i128)>,
    facts: Vec<String>,
}

impl Traits {
    fn of_input(survey: &Survey, case: &Case) -> Self {
        let mut traits = Self::default();
        for (name, value) in survey.arguments(&case.attempt.input) {
            match parts(value) {
                Some(parts) => (0..)
                    .zip(parts)
                    .for_each(|(i, part)| traits.add(&format!("`{name}.{i}`"), part)),
                None => traits.add(&format!("`{name}`"), value),
            }
        }
        traits
    }

    fn add(&mut self, name: &str, value: &str) {
        self.numbers.extend(number(value).map(|number| (name.into(), number)));
        let Some(items) = items(value).or_else(|| parts(value)) else { return };
        let numbers = items.iter().map(|item| number(item)).collect::<Option<Vec<_>>>();
        let numbers = numbers.filter(|_| !value.starts_with('"')).unwrap_or_default();
        let measures = [
            ("length", Some(items.len() as i128).filter(|_| !value.starts_with('('))),
            ("first number", numbers.first().copied()),
            ("last number", numbers.last().copied()),
            ("largest number", numbers.iter().max().copied()),
            ("smallest number", numbers.iter().min().copied()),
        ];
        let named =
            |(what, number): (&str, Option<i128>)| Some((format!("the {what} of {name}"), number?));
        self.numbers.extend(measures.into_iter().filter_map(named));
        let facts = [
            (!items.iter().all_unique(), "has a repeat in it"),
            (!numbers.is_sorted(), "isn't in rising order"),
            (!value.is_ascii(), "has a character that takes several bytes"),
        ];
        self.facts
            .extend(facts.iter().filter(|fact| fact.0).map(|fact| format!("{name} {}", fact.1)));
    }

    /// Every simple thing that is true of it, by itself or beside the context. The simplest come first.
    fn claims(&self, context: &Self) -> Vec<String> {
        let mut claims = self.facts.clone();
        for (name, value) in &self.numbers {
            claims.push(format!("{name} is {}", commas(value)));
            claims.extend((*value < 0).then(|| format!("{name} is negative")));
        }
        let pairs = self.numbers.iter().array_combinations().map(|[a, b]| (a, b));
        let pairs =
            pairs.chain(self.numbers.iter().cartesian_product(&context.numbers)).collect_vec();
        for ((a, x), (b, y)) in &pairs {
            claims.push(format!(
                "{a} is {} {b}",
                ["less than", "equal to", "more than"][(x.cmp(y) as i8 + 1) as usize]
            ));
            claims.extend(
                (x.abs_diff(*y) == 1)
                    .then(|| format!("{a} is 1 {} than {b}", if x < y { "less" } else { "more" })),
            );
            claims.extend((x != y).then(|| format!("{a} differs from {b}")));
        }
        let parity = |(name, value): &(String, i128)| {
            format!("{name} is {}", ["even", "odd"][value.rem_euclid(2) as usize])
        };
        claims.extend(self.numbers.iter().map(parity));
        claims
    }
}

/// What is true of all the chosen and of few of the others, unless that could well be chance. It
/// also says whether it is true of none of the others.
fn telling(chosen: &[Vec<String>], others: &[Vec<String>]) -> Option<(String, bool)> {
    let mut common = chosen.first()?.clone();
    let candidates = common.len() as f64;
    for claims in chosen {
        let claims: BTreeSet<_> = claims.iter().collect();
        common.retain(|claim| claims.contains(claim));
    }
    let also = |claim: &String| others.iter().filter(|claims| claims.contains(claim)).count();
    let (also, claim) =
        common.into_iter().map(|claim| (also(&claim), claim)).min_by_key(|pair| pair.0)?;
    // Of all ways to choose so many, the share in which each has the claim.
    let all = chosen.len() + others.len();
    let chance: f64 =
        (0..chosen.len()).map(|i| (chosen.len() + also - i) as f64 / (all - i) as f64).product();
    (chance * candidates < 0.01 && also <= chosen.len() && 2 * also < others.len())
        .then_some((claim, also == 0))
}

pub fn by_inputs(survey: &Survey, _: &Case) -> Option<Clue> {
    let claims = |passed: bool| {
        let cases = survey.cases.iter().filter(|case| case.attempt.passed == passed);
        cases.map(|case| Traits::of_input(survey, case).claims(&Traits::default())).collect_vec()
    };
    let (passing, failing) = (claims(true), claims(false));
    [("fail", &failing, &passing), ("pass", &passing, &failing)].into_iter().find_map(
        |(verb, chosen, others)| {
            let (claim, is_exact) = telling(chosen, others).filter(|_| chosen.len() >= 3)?;
            let rest = if is_exact { " That is so in none of the others." } else { "" };
            let count = commas(chosen.len());
            Some(Clue::new(format!(
                "Of the {}, {count} {verb}, and in each of them {claim}.{rest}",
                survey.tried()
            )))
        },
    )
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
        let input = Traits::of_input(survey, case);
        let claims = |item: &&str| {
            let mut traits = Traits::default();
            traits.add("the item", item);
            (short(item), traits.claims(&input))
        };
        missing.extend(wanted.difference(&given).map(claims));
        extra.extend(given.difference(&wanted).map(claims));
        right.extend(given.intersection(&wanted).map(claims));
        inputs += 1;
    }
    let right = right.into_iter().map(|(_, claims)| claims).collect_vec();
    [("don't belong", extra), ("are missing", missing)].into_iter().find_map(|(verb, chosen)| {
        let (names, chosen): (Vec<_>, Vec<_>) = chosen.into_iter().unzip();
        let (claim, _) = telling(&chosen, &right).filter(|_| chosen.len() >= 3)?;
        Some(Clue::new(format!(
            "In your answers to {inputs} small inputs, {} items {verb}, such as {}. For each, {claim}.",
            chosen.len(),
            names[0]
        )))
    })
}
