//! A compact layout, after Reingold and Tilford: each subtree is pushed against its neighbour until
//! their outlines touch, so a short branch can stand over part of a long one.

use itertools::Itertools;

/// Where a parent stands.
#[derive(Clone, Copy)]
pub enum Parent {
    BetweenChildren,
    /// This keeps a chain straight, where it would otherwise drift away from its leaves.
    OverDeepestChild,
}

/// The left and right edge of a subtree on each of its levels, measured from its root.
type Outline = Vec<(f64, f64)>;

/// The position of each node across the page, and the width of the whole tree.
pub fn centres(parents: &[Option<usize>], widths: &[f64], stand: Parent) -> (Vec<f64>, f64) {
    let count = parents.len();
    let children = (0..count).into_group_map_by(|&node| parents[node]);
    let mut outlines: Vec<Outline> = vec![Vec::new(); count];
    // Each is measured from the node's parent at first.
    let mut centres = vec![0.0; count];
    let mut join = |parent: Option<usize>, outlines: &[Outline]| {
        let Some(family) = children.get(&parent) else { return Vec::new() };
        let subtrees = family.iter().map(|&child| &outlines[child]).collect_vec();
        let mut outline = Vec::new();
        for (&child, offset) in family.iter().zip(offsets(&subtrees, stand)) {
            centres[child] = offset;
            include(&mut outline, &outlines[child], offset);
        }
        outline
    };
    for node in (0..count).rev() {
        let below = join(Some(node), &outlines);
        outlines[node] = [vec![(-widths[node] / 2.0, widths[node] / 2.0)], below].concat();
    }
    let whole = join(None, &outlines);

    let left = whole.iter().map(|level| level.0).fold(0.0, f64::min);
    let right = whole.iter().map(|level| level.1).fold(0.0, f64::max);
    for node in 0..count {
        centres[node] += parents[node].map_or(-left, |parent| centres[parent]);
    }
    (centres, right - left)
}

/// Where each of several siblings stands, measured from their parent.
fn offsets(subtrees: &[&Outline], stand: Parent) -> Vec<f64> {
    // Packing from both sides and meeting halfway centres a small subtree between two large ones.
    let mirrored = |outline: &&Outline| outline.iter().map(|&(l, r)| (-r, -l)).collect_vec();
    let from_left = packed(subtrees.iter().map(|&outline| outline.clone()));
    let from_right = packed(subtrees.iter().rev().map(mirrored));
    let places = from_left.iter().zip(from_right.iter().rev()).map(|(l, r)| (l - r) / 2.0);
    let places = places.collect_vec();

    let deepest = subtrees.iter().map(|outline| outline.len()).max();
    let under_parent = subtrees.iter().zip(&places).filter(|(outline, _)| match stand {
        Parent::BetweenChildren => true,
        Parent::OverDeepestChild => Some(outline.len()) == deepest,
    });
    let span = under_parent.map(|(_, &place)| place).minmax().into_option();
    let parent = span.map_or(0.0, |(first, last)| f64::midpoint(first, last));
    places.iter().map(|place| place - parent).collect()
}

/// Puts each subtree as far left as those before it allow.
fn packed(subtrees: impl Iterator<Item = Outline>) -> Vec<f64> {
    let mut so_far = Outline::new();
    let place = |subtree: Outline| {
        let clearances = so_far.iter().zip(&subtree).map(|(before, next)| before.1 - next.0);
        let place = clearances.fold(0.0, f64::max);
        include(&mut so_far, &subtree, place);
        place
    };
    subtrees.map(place).collect()
}

/// Extends the outline by a subtree to its right.
fn include(outline: &mut Outline, subtree: &Outline, place: f64) {
    for (level, &(left, right)) in subtree.iter().enumerate() {
        match outline.get_mut(level) {
            Some(edges) => edges.1 = place + right,
            None => outline.push((place + left, place + right)),
        }
    }
}
