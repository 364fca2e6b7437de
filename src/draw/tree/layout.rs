//! Where the nodes of a tree go. A tree is given by the level of each node, in the order of calling.

/// The parent of each node: the latest node before it that is one level up.
pub fn parents(levels: &[usize]) -> Vec<Option<usize>> {
    let mut path = Vec::new();
    let mut parents = Vec::new();
    for (node, &level) in levels.iter().enumerate() {
        path.truncate(level);
        parents.push(path.last().copied());
        path.push(node);
    }
    parents
}

/// The position of each node across the page, and the width of the whole tree.
///
/// Every subtree gets a band of its own, so nothing overlaps and the leaves read in the order of
/// calling. A parent stands midway between its first and last child.
pub fn centres(parents: &[Option<usize>], widths: &[f64]) -> (Vec<f64>, f64) {
    let count = parents.len();
    let (mut bands, mut children_width) = (widths.to_vec(), vec![0.0; count]);
    for node in (0..count).rev() {
        bands[node] = widths[node].max(children_width[node]);
        if let Some(parent) = parents[node] {
            children_width[parent] += bands[node];
        }
    }

    let (mut starts, mut next_child, mut total) = (vec![0.0; count], vec![0.0; count], 0.0);
    for node in 0..count {
        let next = parents[node].map_or(&mut total, |parent| &mut next_child[parent]);
        starts[node] = *next;
        *next += bands[node];
        next_child[node] = starts[node] + (bands[node] - children_width[node]) / 2.0;
    }

    let mut centres = vec![0.0; count];
    let mut outer_children: Vec<Option<(f64, f64)>> = vec![None; count];
    for node in (0..count).rev() {
        let left = starts[node] + widths[node] / 2.0;
        let right = left + bands[node] - widths[node];
        let (first, last) = outer_children[node].unwrap_or((left, right));
        centres[node] = f64::midpoint(first, last).max(left).min(right);
        if let Some(parent) = parents[node] {
            let last = outer_children[parent].map_or(centres[node], |(_, last)| last);
            outer_children[parent] = Some((centres[node], last));
        }
    }
    (centres, total)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nodes_of_a_level_keep_their_order_and_never_overlap() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..300 {
            let mut levels = vec![0];
            for _ in 0..rng.usize(..40) {
                levels.push(rng.usize(..=levels[levels.len() - 1] + 1));
            }
            let widths: Vec<f64> = levels.iter().map(|_| f64::from(rng.u8(1..90))).collect();
            let (centres, total) = centres(&parents(&levels), &widths);
            let mut right_edges = [0.0; 41];
            for (node, &level) in levels.iter().enumerate() {
                assert!(centres[node] - widths[node] / 2.0 >= right_edges[level] - 1e-9);
                right_edges[level] = centres[node] + widths[node] / 2.0;
                assert!(right_edges[level] <= total + 1e-9);
            }
        }
    }
}
