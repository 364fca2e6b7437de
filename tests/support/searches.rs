//! Searches, as a student would write them.

use boardwork::prelude::*;

#[watch(
    label = queens::word(queens),
    picture = draw::queens(n, queens).trying((row, col)),
    picture = draw::queens(n, queens),
)]
pub fn place(n: usize, queens: &mut Vec<usize>) {
    let row = queens.len();
    if row == n {
        solution!();
        return;
    }
    for col in 0..n {
        count!("safety checks");
        if (0..row).all(|r| !queens::attacks((r, queens[r]), (row, col))) {
            queens.push(col);
            place(n, queens);
            queens.pop();
        } else {
            reject!("column {col}");
        }
    }
}

/// The same search without the attribute, for the tests of the macros.
pub fn place_with_macros(n: usize, queens: &mut Vec<usize>) {
    call!("{}", queens::word(queens));
    picture!(draw::queens(n, queens));
    let row = queens.len();
    if row == n {
        solution!();
        return;
    }
    for col in 0..n {
        count!("safety checks");
        if (0..row).all(|r| !queens::attacks((r, queens[r]), (row, col))) {
            queens.push(col);
            place_with_macros(n, queens);
            queens.pop();
            picture!(draw::queens(n, queens));
        } else {
            reject!("column {col}");
            picture!(draw::queens(n, queens).trying((row, col)));
        }
    }
}

#[watch(label = queens::word(chosen))]
pub fn permute(n: usize, chosen: &mut Vec<usize>) {
    for next in 0..n {
        if !chosen.contains(&next) {
            chosen.push(next);
            permute(n, chosen);
            chosen.pop();
        }
    }
}

/// A random tree that counts its own calls on each level.
#[watch(label = "level {level}")]
pub fn wander(rng: &mut Rng, level: usize, levels: &mut Vec<u64>, most: usize) {
    if levels.len() == level {
        levels.push(0);
    }
    levels[level] += 1;
    for _ in 0..if level < most { rng.usize(..5) } else { 0 } {
        wander(rng, level + 1, levels, most);
    }
}
