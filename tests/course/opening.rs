//! How the real kernel starts: warm, with the locked versions, and with no network.

use std::collections::BTreeSet;

use crate::support::*;

/// Each package's name and version.
fn packages(lock: &str) -> BTreeSet<String> {
    let entries = lock.split("[[package]]\n").skip(1);
    entries.map(|entry| entry.lines().take(2).collect()).collect()
}

/// The packages of the kernel's lock, which a cell has printed, that the course's lacks.
fn not_locked(cell: &Cell) -> Vec<String> {
    let (kernel, course) = (packages(&cell.text()), packages(include_str!("../../Cargo.lock")));
    assert!(kernel.iter().any(|package| package.contains("\"syn\"")), "{}", cell.text());
    let name = |package: &String| package.split('"').nth(1).unwrap().to_string();
    kernel.difference(&course).map(name).collect()
}

const PRINT_LOCK: &str = r#"println!("{}", include_str!("../Cargo.lock"));"#;

#[test]
fn a_new_kernel_is_warm_and_locked_without_cargos_cache() {
    // This sets up, without the wait for a first cell.
    succeeds(boardwork().args(["python", "-c", ""]));
    let (folder, empty) = (scratch(), tempfile::tempdir().unwrap());
    let readme = include_str!("../../README.md").split("```rust").nth(1).unwrap();
    let sources = [
        ":vars",
        // With no `:dep` line, the crate is there only if the kernel loaded it.
        "fn experiment() -> u64 { boardwork::queens::count(6).unwrap() } experiment()",
        r#"print!("a");"#,
        readme.split("```").next().unwrap(),
        PRINT_LOCK,
        // The kernel works these types out from the standard library's sources.
        "let (text, map) = (format!(\"{}\", 1), std::collections::HashMap::from([(1, vec![2])]));",
    ];
    let notebook = write_cells(folder.path(), &sources);
    let mut run = boardwork();
    run.args(["run", "--save"]).arg(&notebook);
    run.env("BOARDWORK_BUILD_DIR", empty.path()).env("CARGO_HOME", empty.path().join("cargo"));
    let report = succeeds(run.env("CARGO_NET_OFFLINE", "true"));
    assert!(!report.contains("Compiling"), "{report}");

    let ran = cells(&notebook);
    assert_eq!(ran[..3].iter().map(Cell::text).collect::<Vec<_>>(), ["", "4", "a\n"]);
    assert!(ran[3].text().starts_with("A player of") && ran[3].text().contains("25 calls"));
    assert_eq!(not_locked(&ran[4]), ["ctx"]);
}

#[test]
#[ignore = "needs the network"]
fn a_notebook_adds_a_crate_and_newer_releases_change_nothing() {
    let recipe =
        include_str!("../../docs/command.md").split("```").find(|part| part.contains(":offline"));
    let recipe = recipe.unwrap().replace("num = \"0.4\"", "hex = \"0.4\"");
    let ran = run_cells(&[&*recipe, "hex::encode([92])", PRINT_LOCK]);
    assert_eq!(ran[1].text(), "\"5c\"");
    assert_eq!(not_locked(&ran[2]), ["ctx", "hex"]);
}

#[test]
#[ignore = "needs Linux, iproute2 and the right to make a network namespace"]
fn a_lesson_runs_with_the_network_cut_off_and_cargos_cache_empty() {
    succeeds(boardwork().arg("setup"));
    let empty = tempfile::tempdir().unwrap();
    let mut offline = std::process::Command::new("unshare");
    offline.args([
        "--map-root-user",
        "--net",
        "sh",
        "-c",
        "ip link set lo up && exec \"$0\" run 04",
    ]);
    offline.arg(boardwork().get_program()).current_dir(ROOT).env("CARGO_HOME", empty.path());
    let report = succeeds(&mut offline);
    assert!(report.contains(": ok") && !report.contains("Compiling"), "{report}");
}

#[test]
#[ignore = "slow: builds the crate afresh"]
fn a_lesson_runs_on_a_stock_kernel() {
    // The lesson's `..` is then this crate. Optimising it would take most of the time.
    let folder = tempfile::Builder::new().prefix(".test-").tempdir_in(ROOT).unwrap();
    std::fs::write(folder.path().join("evcxr.toml"), "[evcxr]\nopt_level = '0'").unwrap();
    let copy = folder.path().join("06.ipynb");
    std::fs::copy(lesson(6), &copy).unwrap();
    succeeds(boardwork().args(["run", "--stock"]).arg(copy));
}
