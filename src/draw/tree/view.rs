//! The part of a run that a tree is asked to show.

use std::collections::{HashMap, VecDeque};

use itertools::Itertools;

use super::{Tree, layout};
use crate::text::{commas, one_line};
use crate::trace::{Call, Mark};
use crate::{Error, Result, Run};

/// A deeper tree is nearly always endless recursion, and its first few calls show why.
const MAX_LEVELS: usize = 100;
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
}

pub struct View {
    pub nodes: Vec<Node>,
    pub calls: u64,
    pub solutions: u64,
    pub first_level: usize,
    /// From the top of the view, including hidden levels when their counts are known.
    pub calls_per_level: Vec<u64>,
    /// The same for the inner run of `Tree::inside`.
    pub inner_per_level: Option<Vec<u64>>,
}

impl View {
    pub fn of(tree: &Tree) -> Result<Self> {
        let run = tree.outer.as_ref().unwrap_or(&tree.run);
        let mut view = Self {
            nodes: nodes(&run.kept_calls),
            calls: run.calls(),
            solutions: run.solutions(),
            first_level: 0,
            calls_per_level: run.calls_per_level(),
            inner_per_level: None,
        };
        if tree.outer.is_some() {
            view.fade_all_but(&tree.run)?;
        }
        if let Some(label) = &tree.subtree {
            view.keep_subtree(label)?;
        }
        match tree.depth {
            Some(depth) => view.keep_levels(depth.saturating_add(1)),
            None if view.levels() > MAX_LEVELS => view.keep_levels(FIRST_FEW_LEVELS),
            None => view.link(),
        }
        Ok(view)
    }

    pub fn levels(&self) -> usize {
        self.nodes.iter().map(|node| node.call.level + 1).max().unwrap_or(0)
    }

    pub fn hidden(&self) -> u64 {
        self.calls - self.nodes.len() as u64
    }

    pub fn parents(&self) -> Vec<Option<usize>> {
        self.nodes.iter().map(|node| node.parent).collect()
    }

    /// A tree that can't be shown whole anyway is clearer without its most crowded levels.
    pub fn thin_out(&mut self) {
        let crowded = self.calls_per_level.iter().position(|&calls| calls > MAX_OVERVIEW_WIDTH);
        if let Some(level) = crowded.filter(|_| self.hidden() > 0) {
            self.keep_levels(level.max(1));
        }
    }

    fn keep_levels(&mut self, levels: usize) {
        self.nodes.retain(|node| node.call.level < levels);
        self.link();
    }

    fn keep_subtree(&mut self, label: &str) -> Result<()> {
        let Some(start) = self.nodes.iter().position(|node| *node.call.label == *label) else {
            let examples =
                self.nodes.iter().map(|node| format!("{:?}", one_line(&node.call.label, 20)));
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
        self.calls_per_level = vec![0; self.levels()];
        self.nodes.iter().for_each(|node| self.calls_per_level[node.call.level] += 1);
        Ok(())
    }

    fn fade_all_but(&mut self, inner: &Run) -> Result<()> {
        // Of a large run, only the top levels were kept, so only those can be matched.
        let levels = if self.hidden() > 0 { self.levels() } else { usize::MAX };
        let inner_calls =
            inner.kept_calls.iter().filter(|call| call.level < levels).cloned().collect_vec();
        if inner.kept_calls.len() as u64 != inner.calls() {
            self.keep_levels(inner_calls.iter().map(|call| call.level + 1).max().unwrap_or(0));
        }
        self.inner_per_level = Some(inner.calls_per_level());
        let mut unmatched: HashMap<_, VecDeque<usize>> = HashMap::new();
        for (index, node) in self.nodes.iter_mut().enumerate() {
            unmatched.entry((node.parent, node.call.label.clone())).or_default().push_back(index);
            (node.faded, node.call.mark, node.call.totals.rejections) = (true, Mark::Plain, 0);
        }
        let mut twins: Vec<usize> = Vec::new();
        for Node { call, parent, .. } in nodes(&inner_calls) {
            let key = (parent.map(|parent| twins[parent]), call.label.clone());
            let Some(twin) = unmatched.get_mut(&key).and_then(VecDeque::pop_front) else {
                let label = one_line(&call.label, 40);
                return Err(Error::new(format!(
                    "the outer run must make every call, but lacks {label:?}"
                )));
            };
            (self.nodes[twin].faded, self.nodes[twin].call.mark) = (false, call.mark);
            twins.push(twin);
        }
        Ok(())
    }

    /// Works out what each node's children say about it.
    fn link(&mut self) {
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

fn nodes(calls: &[Call]) -> Vec<Node> {
    let parents = layout::parents(&calls.iter().map(|call| call.level).collect_vec());
    let node = |(call, parent): (&Call, _)| Node {
        call: call.clone(),
        parent,
        hidden: 0,
        rejected: 0,
        is_leaf: true,
        stopped_here: false,
        faded: false,
    };
    calls.iter().zip(parents).map(node).collect()
}
