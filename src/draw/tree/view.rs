//! The part of a run that a tree is asked to show.

use itertools::Itertools;

use super::chain::Gap;
use super::repeats::Repeat;
use super::{Tree, inside, layout, name, replay};
use crate::text::{commas, one_line};
use crate::trace::data::Call;
use crate::{Error, Result, Stop};

/// Endless recursion has no base case to show, and its first few calls show why.
const FIRST_FEW_LEVELS: usize = 5;
/// An overview stops above the first level with more calls than this.
const MAX_OVERVIEW_WIDTH: u64 = 700;

#[derive(Clone)]
pub struct Node {
    /// Its level is counted from the top of the view.
    pub call: Call,
    pub parent: Option<usize>,
    /// The calls below it that aren't nodes of the view.
    pub hidden: u64,
    /// The choices that this call itself rejected, when that is known.
    pub rejected: u64,
    pub is_leaf: bool,
    /// The last node on the way to where the recording was cut short.
    pub stopped_here: bool,
    /// Made only by the outer run of `Tree::inside`.
    pub faded: bool,
    /// Not a call: it stands for the rest of a crowded level.
    pub is_rest: bool,
    /// Whether other nodes have its label, if `Tree::repeats` asked.
    pub repeat: Option<Repeat>,
}

impl Node {
    /// What is written on the edge that leads to it.
    pub fn choice(&self) -> Option<&str> {
        self.call.choice.as_deref().filter(|choice| self.parent.is_some() && !choice.is_empty())
    }

    pub fn is_seen_before(&self) -> bool {
        matches!(self.repeat, Some(Repeat::Again(_)))
    }
}

#[derive(Clone)]
pub struct View {
    pub nodes: Vec<Node>,
    pub calls: u64,
    pub solutions: u64,
    pub first_level: usize,
    /// From the top of the view, including hidden levels when their counts are known.
    pub calls_per_level: Vec<u64>,
    /// The same for the inner run of `Tree::inside`.
    pub inner_per_level: Option<Vec<u64>>,
    /// The calls that are neither nodes nor in a gap.
    pub hidden: u64,
    /// The highest level with such calls, from the top of the view.
    pub first_hidden_level: usize,
    /// The levels taken out of the middle of a chain. The levels of the nodes then skip them.
    pub gaps: Vec<Gap>,
}

impl View {
    pub fn of(tree: &Tree) -> Result<Self> {
        let run = tree.outer.as_ref().unwrap_or(&tree.run);
        let mut view = Self {
            nodes: nodes(&replay::calls_of_tree(run)),
            calls: run.0.totals.calls,
            solutions: run.0.totals.solutions,
            first_level: 0,
            calls_per_level: run.0.calls_per_level.clone(),
            inner_per_level: None,
            hidden: 0,
            first_hidden_level: 0,
            gaps: Vec::new(),
        };
        if let Some(outer) = &tree.outer {
            inside::require_whole(outer)?;
            inside::fade_all_but(&mut view, &tree.run)?;
        }
        if let Some(label) = &tree.subtree {
            view.keep_subtree(label)?;
        }
        let is_endless = matches!(run.0.stop, Some(Stop::TooDeep { .. }))
            && view.nodes.iter().any(|node| node.call.unfinished);
        match tree.depth {
            Some(depth) => view.keep_levels(depth.saturating_add(1)),
            None if is_endless => view.keep_levels(FIRST_FEW_LEVELS),
            None => view.link(),
        }
        Ok(view)
    }

    pub fn levels(&self) -> usize {
        self.nodes.iter().map(|node| node.call.level + 1).max().unwrap_or(0)
    }

    pub fn parents(&self) -> Vec<Option<usize>> {
        self.nodes.iter().map(|node| node.parent).collect()
    }

    /// The first level that is too full to be clear. It is only worth drawing in a whole shape, and
    /// a single level has no shape.
    pub fn crowded_level(&self) -> Option<usize> {
        let crowded = self.calls_per_level.iter().position(|&calls| calls > MAX_OVERVIEW_WIDTH);
        crowded.filter(|_| self.hidden > 0 || self.calls_per_level.len() == 1)
    }

    pub fn keep_levels(&mut self, levels: usize) {
        self.nodes.retain(|node| node.call.level < levels);
        self.link();
    }

    pub fn nodes_per_level(&self) -> Vec<u64> {
        let mut counts = vec![0; self.levels()];
        self.nodes.iter().for_each(|node| counts[node.call.level] += 1);
        counts
    }

    fn keep_subtree(&mut self, label: &str) -> Result<()> {
        let exact = self.nodes.iter().position(|node| *node.call.label == *label);
        let as_drawn = |node: &Node| name(&node.call.label, node.call.level, 240) == label;
        let Some(start) = exact.or_else(|| self.nodes.iter().position(as_drawn)) else {
            let examples = self
                .nodes
                .iter()
                .map(|node| format!("{:?}", name(&node.call.label, node.call.level, 20)));
            return Err(Error::new(format!(
                "the label is {:?}, but it must be that of one of the {} calls that were kept, \
                 such as {}",
                one_line(label, 40),
                commas(self.nodes.len()),
                examples.unique().take(4).join(", ")
            )));
        };
        let root = self.nodes[start].call.clone();
        let below = self.nodes[start + 1..].iter().take_while(|node| node.call.level > root.level);
        self.nodes = self.nodes[start..=start + below.count()].to_vec();
        self.nodes.iter_mut().for_each(|node| node.call.level -= root.level);
        (self.calls, self.solutions, self.first_level) =
            (root.totals.calls, root.totals.solutions, root.level);
        self.inner_per_level = None;
        self.calls_per_level = self.nodes_per_level();
        Ok(())
    }

    /// Works out what each node's children say about it, and what is hidden.
    pub fn link(&mut self) {
        self.hidden = self.calls - self.nodes.len() as u64;
        let counts = self.nodes_per_level().into_iter().zip(&self.calls_per_level);
        self.first_hidden_level = counts.take_while(|&(nodes, &calls)| nodes == calls).count();
        let parents = layout::parents(&self.nodes.iter().map(|node| node.call.level).collect_vec());
        for (index, parent) in parents.into_iter().enumerate() {
            let node = &mut self.nodes[index];
            let (totals, unfinished) = (node.call.totals, node.call.unfinished);
            (node.parent, node.is_leaf, node.stopped_here) = (parent, true, unfinished);
            node.hidden = totals.calls - 1;
            node.rejected = if node.hidden == 0 { totals.rejections } else { 0 };
            if let Some(parent) = parent.map(|parent| &mut self.nodes[parent]) {
                if std::mem::take(&mut parent.is_leaf) {
                    (parent.hidden, parent.rejected) = (0, parent.call.totals.rejections);
                }
                parent.rejected -= totals.rejections;
                parent.stopped_here &= !unfinished;
            }
        }
    }
}

pub fn nodes(calls: &[Call]) -> Vec<Node> {
    let parents = layout::parents(&calls.iter().map(|call| call.level).collect_vec());
    let node = |(call, parent): (&Call, _)| Node {
        call: call.clone(),
        parent,
        hidden: 0,
        rejected: 0,
        is_leaf: true,
        stopped_here: false,
        faded: false,
        is_rest: false,
        repeat: None,
    };
    calls.iter().zip(parents).map(node).collect()
}
