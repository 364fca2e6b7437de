//! Which inputs a check tries, and in what order.

use std::fmt::Debug;

use itertools::Itertools;

use super::builder::Exercise;
use super::inputs;
use crate::value::Value;

impl<I: Debug, O> Exercise<I, O> {
    /// The usual inputs have passed by now, so none of the known mistakes has been made.
    pub(super) fn go_further(&mut self) {
        self.mistakes.clear();
        self.generated.append(&mut self.harder);
        if !self.generated.is_empty() {
            (self.inputs, self.ordinary) = (Vec::new(), 0);
        }
    }

    /// Puts the generated inputs among the ordinary ones, and gives the text of each.
    pub(super) fn put_in_order(&mut self) -> Vec<String> {
        let listed = self.inputs.len();
        let mut all = self.inputs.drain(..).chain(self.generated.drain(..)).map(Some).collect_vec();
        let texts = all.iter().flatten().map(|input| inputs::text(input)).collect_vec();
        let order = merged(&texts, self.ordinary, listed);
        self.ordinary += order.len() - listed;
        self.inputs = order.iter().filter_map(|&index| all[index].take()).collect();
        order.iter().map(|&index| texts[index].clone()).collect()
    }
}

#[cfg(test)]
impl<I: Debug, O> Exercise<I, O> {
    /// Returns whether marking has an input that the notebook's check lacks. The second half of
    /// the generated inputs stands for those of marking's own seed.
    pub(in crate::check) fn has_hidden_inputs(&self) -> bool {
        let (seen, unseen) = self.generated.split_at(self.generated.len() / 2);
        let known = self.inputs.iter().chain(seen).map(|input| inputs::text(input)).collect_vec();
        unseen.iter().chain(&self.harder).any(|input| !known.contains(&inputs::text(input)))
    }
}

/// The order in which to try the inputs. The first `listed` keep theirs. Each new one after those
/// comes before the first of the `ordinary` ones that is larger, or else before the edge cases.
fn merged(texts: &[String], ordinary: usize, listed: usize) -> Vec<usize> {
    if texts.len() == listed {
        return (0..listed).collect();
    }
    let generated = inputs::order(texts).into_iter().filter(|&index| index >= listed);
    let sized = |index: usize| (Value::new(&texts[index]).size(), index);
    let all = (0..ordinary).map(sized).merge_by(generated.map(sized), |a, b| a.0 <= b.0);
    all.map(|(_, index)| index).chain(ordinary..listed).collect()
}
