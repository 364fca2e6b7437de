//! The simple things that can be said of an input, or of an item of an answer.

use std::cmp::Ordering;

use itertools::Itertools;

use crate::check::values::{items, number, parts};
use crate::text::commas;

#[derive(Default)]
pub struct Traits {
    /// Each with the value that it is taken from, and its name.
    numbers: Vec<(String, String, i128)>,
    facts: Vec<String>,
}

impl Traits {
    pub fn of_input(arguments: &[(&str, &str)]) -> Self {
        let mut traits = Self::default();
        for (name, value) in arguments {
            let Some(parts) = parts(value) else {
                traits.add(&format!("`{name}`"), value);
                continue;
            };
            (0..).zip(parts).for_each(|(at, part)| traits.add(&format!("`{name}.{at}`"), part));
        }
        for (name, value) in arguments {
            let numbers = items(value).into_iter().flatten().map_while(number);
            traits
                .facts
                .extend((!numbers.is_sorted()).then(|| format!("`{name}` isn't in rising order")));
            let parity = number(value).map(|number| if number % 2 == 0 { "even" } else { "odd" });
            traits.facts.extend(parity.map(|parity| format!("`{name}` is {parity}")));
        }
        traits
    }

    pub fn of_item(item: &str) -> Self {
        let mut traits = Self::default();
        traits.add("the item", item);
        if let Some([a, b]) = parts(item).and_then(|parts| parts.into_iter().collect_array()) {
            traits.facts.extend((a == b).then(|| "its two parts are equal".into()));
        }
        traits
    }

    fn add(&mut self, name: &str, value: &str) {
        self.numbers.extend(number(value).map(|number| (name.into(), name.into(), number)));
        let list = items(value);
        let numbers = list.clone().or_else(|| parts(value)).filter(|_| !value.starts_with('"'));
        let numbers =
            numbers.and_then(|all| all.into_iter().map(number).collect::<Option<Vec<_>>>());
        let numbers = numbers.unwrap_or_default();
        let of_a_list = |number: Option<&i128>| number.copied().filter(|_| list.is_some());
        let measures = [
            ("length", list.as_ref().map(|list| list.len() as i128)),
            ("first number", numbers.first().copied()),
            ("last number", numbers.last().copied()),
            ("largest number", of_a_list(numbers.iter().max())),
            ("smallest number", of_a_list(numbers.iter().min())),
            ("sum", of_a_list(numbers.iter().copied().reduce(i128::saturating_add).as_ref())),
        ];
        let named = |(what, number): (&str, Option<i128>)| {
            Some((name.into(), format!("the {what} of {name}"), number?))
        };
        self.numbers.extend(measures.into_iter().filter_map(named));
        let facts = [
            (list.is_some_and(|list| !list.iter().all_unique()), "has a repeat in it"),
            (!value.is_ascii(), "has a character that takes several bytes"),
        ];
        self.facts
            .extend(facts.iter().filter(|fact| fact.0).map(|fact| format!("{name} {}", fact.1)));
    }

    /// All that is true of it, by itself or beside the context. The simplest come first.
    pub fn claims(&self, context: &Self) -> Vec<String> {
        let mut claims = self.facts.clone();
        for (_, name, value) in &self.numbers {
            claims.push(format!("{name} is {}", commas(value)));
            claims.extend((*value < 0).then(|| format!("{name} is negative")));
        }
        let own = self.numbers.iter().array_combinations().filter(|[a, b]| a.0 != b.0);
        let pairs =
            own.map(|[a, b]| (a, b)).chain(self.numbers.iter().cartesian_product(&context.numbers));
        for ((_, a, x), (_, b, y)) in pairs {
            let relation = match x.cmp(y) {
                Ordering::Less => "less than",
                Ordering::Equal => "equal to",
                Ordering::Greater => "more than",
            };
            claims.push(format!("{a} is {relation} {b}"));
            claims.extend((x.abs_diff(*y) == 1).then(|| format!("{a} is 1 {relation} {b}")));
            claims.extend((x != y).then(|| format!("{a} differs from {b}")));
        }
        claims
    }
}
