//! Every example in the manual runs as a cell.

use std::fs;
use std::path::Path;

use boardwork::prelude::*;

use crate::support::*;

#[test]
fn every_example_runs_as_a_cell() {
    let pages = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|it| it.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|it| it == "md")).sorted();
    let text = pages
        .chain([Path::new(ROOT).join("README.md")])
        .map(|it| fs::read_to_string(it).unwrap())
        .join("\n");
    let blocks = text.split("```rust\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    // Each test notebook starts with a `:dep` of its own.
    let examples = blocks.filter(|code| !code.starts_with(":dep")).collect_vec();
    assert!(examples.len() >= 20, "only {} examples were found", examples.len());
    for cell in run_cells(&examples) {
        assert!(!cell.html().contains("boardwork-error"), "{}\n{}", cell.source(), cell.text());
        assert!(!cell.text().starts_with("Err("), "{}\n{}", cell.source(), cell.text());
    }
}
