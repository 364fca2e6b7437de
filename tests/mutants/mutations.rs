//! The mistakes that are made in a line of code.

use crate::program::{Origin, Variant};

const SWAPS: [(&str, &str); 31] = [
    (" + ", " - "),
    (" - ", " + "),
    (" * ", " + "),
    (" / ", " % "),
    (" % ", " / "),
    (" += ", " = "),
    (" += ", " *= "),
    (" -= ", " += "),
    (" *= ", " += "),
    (" /= ", " %= "),
    (" == ", " != "),
    (" != ", " == "),
    (" < ", " <= "),
    (" < ", " > "),
    (" <= ", " < "),
    (" > ", " >= "),
    (" && ", " || "),
    (" || ", " && "),
    ("..=", ".."),
    ("..", "..="),
    (" + 1", ""),
    (" - 1", ""),
    ("0", "1"),
    ("1", "0"),
    ("1", "2"),
    ("true", "false"),
    ("false", "true"),
    (".rev()", ""),
    ("break", "continue"),
    ("product", "sum"),
    (".abs_diff(", " - ("),
];

/// Every swap at every place, and every statement left out. Many won't compile.
pub fn of(solution: &str) -> Vec<Variant> {
    let lines: Vec<&str> = solution.lines().collect();
    let mut mutants = vec![];
    for (index, &line) in lines.iter().enumerate().filter(|(_, line)| line.starts_with(' ')) {
        let swapped = SWAPS.iter().flat_map(|&(old, new)| {
            line.match_indices(old)
                .map(move |(at, _)| [&line[..at], new, &line[at + old.len()..]].concat())
        });
        let left_out = line.ends_with(';').then(|| "// left out".to_string());
        for changed in swapped.chain(left_out) {
            let code = [&lines[..index], &[&changed], &lines[index + 1..]].concat().join("\n");
            let title = format!("{} => {}", line.trim(), changed.trim());
            mutants.push(Variant { origin: Origin::Mutant, title, code, line: Some(index) });
        }
    }
    mutants
}
