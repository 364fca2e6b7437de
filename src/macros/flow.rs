//! The ways in which control can pass through the function, as a graph.

use crate::effects::Effects;
use crate::variables::Id;

/// A piece of code that runs as a whole, or a site between two such.
#[derive(Default)]
pub struct Node {
    pub effects: Effects,
    /// The variables that its value goes to, and so any borrow that it makes.
    pub results: Vec<Id>,
    /// The variables that come into being here, and whether they are given a value.
    pub declares: Vec<(Id, bool)>,
    /// A temporary that is dropped here.
    pub drops: Option<Id>,
    /// For the head of a loop: the first node after the loop.
    pub loop_end: Option<usize>,
    pub is_site: bool,
    pub next: Vec<Edge>,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub node: usize,
    /// The compiler sees this edge too. It doesn't after a call that never returns, say.
    pub is_sure: bool,
}

#[derive(Default)]
pub struct Flow {
    pub nodes: Vec<Node>,
    /// The nodes that lead to the next one to be added.
    pub ends: Vec<Edge>,
}

impl Flow {
    pub fn add(&mut self, node: Node) -> usize {
        let index = self.nodes.len();
        let never_ends = node.effects.never_ends;
        self.nodes.push(node);
        self.lead_to(index);
        if !never_ends {
            self.ends.push(Edge { node: index, is_sure: true });
        }
        index
    }

    pub fn lead_to(&mut self, node: usize) {
        for Edge { node: from, is_sure } in std::mem::take(&mut self.ends) {
            self.nodes[from].next.push(Edge { node, is_sure });
        }
    }

    /// The nodes that can run after this one, going on only from those that pass the test.
    pub fn after(&self, start: usize, follows: impl Fn(Edge) -> bool) -> Vec<usize> {
        let (mut found, mut pending) = (Vec::new(), vec![start]);
        while let Some(node) = pending.pop() {
            for &edge in &self.nodes[node].next {
                if follows(edge) && !found.contains(&edge.node) {
                    found.push(edge.node);
                    pending.push(edge.node);
                }
            }
        }
        found
    }

    /// What the code does from a site until the next.
    pub fn effects_of_line(&self, site: usize) -> impl Iterator<Item = &Effects> {
        let nodes = self.after(site, |edge| !self.nodes[edge.node].is_site);
        nodes.into_iter().map(|node| &self.nodes[node].effects)
    }
}
