//! Whether a clue that names a line of a mutant names the right one.

use boardwork::prelude::*;
use regex_lite::Regex;

use crate::program::Judged;

/// The share that name the changed statement, or one that runs only if that lets it.
pub fn share_of_hits(mutants: &[&Judged]) -> f64 {
    let pattern = Regex::new(r"Clue: .*?line (\d+) \(`(.*?)…?`\)").unwrap();
    let hits = mutants.iter().filter_map(|mutant| {
        let (_, [number, code]) = pattern.captures(&mutant.verdict)?.extract();
        let lines = mutant.variant.code.lines().collect_vec();
        let starts = lines.iter().positions(|line| line.starts_with("fn "));
        let mut places = starts.map(|start| start + number.parse::<usize>().unwrap() - 1);
        let named = places.find(|&at| lines.get(at).is_some_and(|line| line.contains(code)));
        let is_a_hit =
            named.is_some_and(|named| controls(&lines, mutant.variant.line.unwrap(), named));
        if !is_a_hit {
            println!("Elsewhere: {}\n    {}", mutant.title(), mutant.verdict);
        }
        Some(is_a_hit)
    });
    let hits = hits.collect_vec();
    let count = hits.iter().filter(|&&hit| hit).count();
    println!("{} clues name a line of a mutant, and {count} of them the right one", hits.len());
    count as f64 / hits.len() as f64
}

/// A test controls its branches, and a loop its body. A test whose branch leaves also controls the
/// rest of its block. The solutions are formatted, so their indentation shows all this.
fn controls(lines: &[&str], changed: usize, named: usize) -> bool {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let own = indent(lines[changed]);
    let below = || lines[changed + 1..].iter();
    let inside = below().take_while(|line| indent(line) > own || line.contains("} else"));
    let leaves = |line: &&str| {
        indent(line) == own + 4
            && ["return", "break", "continue"].iter().any(|w| line.trim().starts_with(w))
    };
    let reach = match lines[changed].ends_with('{') {
        true if !lines[changed].contains("for ") && inside.clone().any(leaves) => {
            below().take_while(|line| indent(line) >= own).count()
        }
        true => inside.count(),
        false => 0,
    };
    (changed..=changed + reach).contains(&named)
}
