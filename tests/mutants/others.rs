//! Answers in other shapes than ours, right and wrong. Models wrote them, without seeing a
//! solution.
//!
//! Each starts with `//// NAME right` or `//// NAME wrong: why`. It is a whole program, or else `-`
//! and `+` lines that change the last whole one.

use boardwork::prelude::*;

use crate::program::{Origin, Variant};

/// The rules for clues were written with the first set in sight. The second set was written later,
/// and `clues.txt` has a label for each of its clues. The third was written without sight of the
/// checks, and the fourth has mistakes from public bug reports.
const SETS: [(Origin, &str); 4] = [
    (Origin::Studied, include_str!("others/studied.txt")),
    (Origin::Judged, include_str!("others/judged.txt")),
    (Origin::Subtle, include_str!("others/subtle.txt")),
    (Origin::Subtle, include_str!("others/reported.txt")),
];

pub fn of(name: &str) -> Vec<Variant> {
    let mut variants = vec![];
    for (origin, text) in SETS {
        let mut whole = "";
        for block in text.split("//// ").skip(1) {
            let (heading, body) = block.split_once('\n').unwrap();
            let Some(title) = heading.strip_prefix(&format!("{name} ")) else { continue };
            if !body.starts_with("- ") {
                whole = body;
            }
            let origin = if title.starts_with("right") { Origin::Right } else { origin };
            let code = if body.starts_with("- ") { edited(whole, body) } else { body.into() };
            variants.push(Variant { origin, title: title.into(), code, line: None });
        }
    }
    variants
}

fn edited(whole: &str, changes: &str) -> String {
    format!("\n{changes}")
        .split("\n- ")
        .skip(1)
        .fold(vec![], |mut edits: Vec<[Vec<&str>; 2]>, piece| {
            let mut lines = piece.lines();
            if edits.last().is_none_or(|[_, new]| !new.is_empty()) {
                edits.push([vec![], vec![]]);
            }
            let [old, new] = edits.last_mut().unwrap();
            old.extend(lines.next());
            new.extend(lines.filter_map(|line| line.strip_prefix("+ ")));
            edits
        })
        .into_iter()
        .fold(whole.into(), |code, [old, new]| {
            let old = old.iter().join("\n");
            assert_eq!(code.matches(&old).count(), 1, "{old}");
            code.replace(&old, &new.join("\n"))
        })
}
