//! Which inputs a check tries, and in what order.

use std::fmt::Debug;

use itertools::Itertools;

use super::builder::Exercise;
use super::inputs::{self, new_ones};
use crate::value::Value;

impl<I: Debug, O> Exercise<I, O> {
    /// The usual inputs have passed by now, so none of the known mistakes has been made.
    pub(super) fn go_further(&mut self) {
        self.mistakes.clear();
        self.generated.append(&mut self.harder);
        if !self.generated.is_empty() || !self.of_domain.is_empty() {
            (self.inputs, self.ordinary) = (Vec::new(), 0);
        }
    }

    /// Puts the generated inputs among the ordinary ones, and those of the domain last. Returns the
    /// text of each.
    pub(super) fn put_in_order(&mut self) -> Vec<String> {
        // A later release may generate other inputs than those whose answers were stored.
        self.generated.retain(|input| self.judge.covers(input));
        self.of_domain.retain(|input| self.judge.covers(input));
        let (listed, studied) = (self.inputs.len(), self.inputs.len() + self.generated.len());
        let groups = [&mut self.inputs, &mut self.generated, &mut self.of_domain];
        let mut all = groups.into_iter().flat_map(std::mem::take).map(Some).collect_vec();
        let texts = all.iter().flatten().map(|input| inputs::text(input)).collect_vec();
        let mut order = merged(&texts[..studied], self.ordinary, listed);
        (self.ordinary, self.studied) = (self.ordinary + order.len() - listed, order.len());
        order.extend(new_ones(&texts, studied));
        self.inputs = order.iter().filter_map(|&index| all[index].take()).collect();
        order.iter().map(|&index| texts[index].clone()).collect()
    }
}

#[cfg(test)]
impl<I: Debug, O> Exercise<I, O> {
    /// Returns whether marking has an input that the notebook's check lacks. The last quarter of
    /// the generated inputs stands for those of marking's own seed.
    pub(in crate::check) fn has_hidden_inputs(&self) -> bool {
        let [(seen, unseen), (wide, wider)] =
            [&self.generated, &self.of_domain].map(|all| all.split_at(all.len() * 3 / 4));
        let known = self.inputs.iter().chain(seen).chain(wide).map(|it| inputs::text(it));
        let known: std::collections::HashSet<_> = known.collect();
        unseen.iter().chain(wider).chain(&self.harder).any(|it| !known.contains(&inputs::text(it)))
    }
}

/// The order in which to try the inputs. The first `listed` keep theirs. Each new one after those
/// comes before the first of the `ordinary` ones that is larger, or else before the edge cases.
fn merged(texts: &[String], ordinary: usize, listed: usize) -> Vec<usize> {
    let generated = new_ones(texts, listed).into_iter();
    let sized = |index: usize| (Value::new(&texts[index]).size(), index);
    let all = (0..ordinary).map(sized).merge_by(generated.map(sized), |a, b| a.0 <= b.0);
    all.map(|(_, index)| index).chain(ordinary..listed).collect()
}
