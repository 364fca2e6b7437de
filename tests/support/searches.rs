//! Searches with the recorder's macros in them, as a student would write them.

use boardwork::prelude::*;

pub fn place(n: usize, queens: &mut Vec<usize>) {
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
            place(n, queens);
            queens.pop();
            picture!(draw::queens(n, queens));
        } else {
            reject!("column {col}");
            picture!(draw::queens(n, queens).trying((row, col)));
        }
    }
}

pub fn permute(n: usize, chosen: &mut Vec<usize>) {
    call!("{}", queens::word(chosen));
    for next in 0..n {
        if !chosen.contains(&next) {
            chosen.push(next);
            permute(n, chosen);
            chosen.pop();
        }
    }
}

/// A random tree that counts its own calls on each level.
pub fn wander(rng: &mut Rng, level: usize, levels: &mut Vec<u64>, most: usize) {
    call!("level {level}");
    if levels.len() == level {
        levels.push(0);
    }
    levels[level] += 1;
    for _ in 0..if level < most { rng.usize(..5) } else { 0 } {
        wander(rng, level + 1, levels, most);
    }
}
