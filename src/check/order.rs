//! Which inputs a check tries, and in what order.

use std::fmt::Debug;

use itertools::Itertools;

use super::builder::Exercise;
use super::inputs;
use super::values::size;

impl<I: Debug, O> Exercise<I, O> {
    /// The usual inputs have passed by now, so none of the known mistakes has been made.
    pub(super) fn go_further(&mut self) {
        self.mistakes.clear();
        self.drawn.append(&mut self.harder);
        if !self.drawn.is_empty() {
            (self.inputs, self.ordinary) = (Vec::new(), 0);
        }
    }

    /// Puts the drawn inputs among the ordinary ones, and gives the text of each.
    pub(super) fn put_in_order(&mut self) -> Vec<String> {
        let listed = self.inputs.len();
        let mut all = self.inputs.drain(..).chain(self.drawn.drain(..)).map(Some).collect_vec();
        let texts = all.iter().flatten().map(|input| inputs::text(input)).collect_vec();
        let order = merged(&texts, self.ordinary, listed);
        self.ordinary += order.len() - listed;
        self.inputs = order.iter().filter_map(|&index| all[index].take()).collect();
        order.iter().map(|&index| texts[index].clone()).collect()
    }

    /// Two exercises already try all the inputs that there are.
    #[cfg(test)]
    pub(super) fn assert_a_table_would_fail(&self, usual: &[String]) {
        let is_new = |input: &I| !usual.contains(&inputs::text(input));
        let is_finite =
            self.names == "(black, red)" || (self.names == "n" && usual.contains(&"70".into()));
        assert!(self.harder.iter().any(is_new) || is_finite, "{}", self.names);
    }
}

/// The order in which to try the inputs. The first `listed` keep theirs. Each new one after those
/// comes before the first of the `ordinary` ones that is larger, or else before the edge cases.
fn merged(texts: &[String], ordinary: usize, listed: usize) -> Vec<usize> {
    if texts.len() == listed {
        return (0..listed).collect();
    }
    let drawn = inputs::order(texts).into_iter().filter(|&index| index >= listed);
    let sized = |index: usize| (size(&texts[index]), index);
    let all = (0..ordinary).map(sized).merge_by(drawn.map(sized), |a, b| a.0 <= b.0);
    all.map(|(_, index)| index).chain(ordinary..listed).collect()
}
