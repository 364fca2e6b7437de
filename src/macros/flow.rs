//! The ways in which control can pass through the function, as a graph.

use std::collections::BTreeSet;

use crate::effects::{Effects, How};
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
    /// This is empty unless the node is the head of a loop.
    pub round: Round,
    pub is_site: bool,
    pub next: Vec<Edge>,
}

/// What the turns of a loop do with the variables.
#[derive(Default)]
pub struct Round {
    /// Those that a turn can use whole, and still come round again.
    pub used: BTreeSet<Id>,
    pub assigned: BTreeSet<Id>,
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

    /// Leads back to the head of the loop that ends here.
    pub fn close_loop(&mut self, head: usize) {
        self.lead_to(head);
        let stays_inside = |edge: Edge| edge.is_sure && edge.node >= head;
        let mentions = |node: usize| &self.nodes[node].effects.mentions;
        let mut on_the_way = self.after(head, stays_inside);
        on_the_way.retain(|&node| {
            !mentions(node).is_empty() && self.after(node, stays_inside).contains(&head)
        });
        let used = on_the_way.into_iter().flat_map(mentions).filter(|mention| mention.needs_all());
        let everything = (head..self.nodes.len()).flat_map(mentions);
        let assigned =
            everything.filter(|mention| mention.how == How::Assigned && !mention.path.index);
        self.nodes[head].round = Round {
            used: used.map(|mention| mention.variable).collect(),
            assigned: assigned.map(|mention| mention.variable).collect(),
        };
    }

    pub fn has_unknown_macro(&self) -> bool {
        self.nodes.iter().any(|node| node.effects.has_unknown_macro)
    }

    /// What the code does from a site until the next.
    pub fn effects_of_line(&self, site: usize) -> impl Iterator<Item = &Effects> {
        let nodes = self.after(site, |edge| !self.nodes[edge.node].is_site);
        nodes.into_iter().map(|node| &self.nodes[node].effects)
    }

    /// The nodes that can run after this one, by way of the edges that pass the test.
    fn after(&self, start: usize, follows: impl Fn(Edge) -> bool) -> BTreeSet<usize> {
        let (mut found, mut pending) = (BTreeSet::new(), vec![start]);
        while let Some(node) = pending.pop() {
            let edges = self.nodes[node].next.iter().filter(|&&edge| follows(edge));
            pending.extend(edges.map(|edge| edge.node).filter(|&next| found.insert(next)));
        }
        found
    }
}
