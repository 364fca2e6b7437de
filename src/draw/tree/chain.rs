//! A deep, thin tree. When it is too tall to label, its middle levels give way to a gap.

use itertools::Itertools;

use super::layout;
use super::view::{Gap, View};

const MIN_LEVELS: usize = 8;
/// On any one level, at most this many calls of a chain make calls of their own.
const MAX_STRANDS: usize = 3;
/// On average.
const MAX_CALLS_PER_LEVEL: usize = 5;
/// A gap for a single level would take more room than the level.
const MIN_GAP: usize = 2;

pub fn is_chain(view: &View) -> bool {
    let callers = view.nodes.iter().filter(|node| !node.is_leaf).counts_by(|node| node.call.level);
    let is_thin = callers.values().all(|&count| count <= MAX_STRANDS)
        && view.nodes.len() <= MAX_CALLS_PER_LEVEL * view.levels();
    !view.gaps.is_empty() || (is_thin && view.levels() >= MIN_LEVELS)
}

/// The chain with only `ends` levels at its top and its bottom, and those around a call that stopped.
pub fn shortened(view: &View, ends: usize) -> Option<View> {
    let levels = view.levels();
    let stop = view.nodes.iter().find(|node| node.stopped_here).map(|node| node.call.level);
    let is_wanted = |level: usize| {
        level < ends || level + ends >= levels || stop.is_some_and(|stop| stop.abs_diff(level) <= 1)
    };
    let nodes_per_level = view.nodes_per_level();

    let (mut new_levels, mut gaps, mut next) = (vec![None; levels], Vec::new(), 0);
    for (wanted, stretch) in &(0..levels).chunk_by(|&level| is_wanted(level)) {
        let stretch = stretch.collect_vec();
        if wanted || stretch.len() < MIN_GAP {
            for level in stretch {
                new_levels[level] = Some(next);
                next += 1;
            }
        } else {
            let calls = stretch.iter().map(|&level| nodes_per_level[level]).sum();
            gaps.push(Gap { above: next, levels: stretch.len(), calls });
        }
    }
    if gaps.is_empty() {
        return None;
    }

    let mut short = View { gaps, ..view.clone() };
    short.nodes.retain_mut(|node| {
        new_levels[node.call.level].inspect(|&level| node.call.level = level).is_some()
    });
    // A node below a gap hangs from its nearest ancestor above it.
    let parents = layout::parents(&short.nodes.iter().map(|node| node.call.level).collect_vec());
    short.nodes.iter_mut().zip(parents).for_each(|(node, parent)| node.parent = parent);
    Some(short)
}
