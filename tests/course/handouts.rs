//! `handout` and `update`. The details are tested in Python, without a kernel.

use std::fs;

use crate::python::unittest;
use crate::support::*;

#[test]
fn the_students_version_gives_nothing_away() {
    unittest("test_students.py");
    unittest("test_secrets.py");
}

#[test]
fn an_update_loses_nothing() {
    unittest("test_update.py");
    unittest("test_homes.py");
}

#[test]
#[ignore = "slow, and needs the repository's history"]
fn worked_copies_of_earlier_formats_update_and_run() {
    unittest("test_formats.py");
}

#[test]
fn the_python_imports_one_way_and_hears_late_output() {
    unittest("test_model.py");
}

#[test]
fn a_second_week_reaches_a_students_copy_and_its_crate_builds_there() {
    let folder = scratch();
    let (mine, later) = (folder.path().join("mine"), folder.path().join("later"));
    let report = succeeds(boardwork().arg("handout").arg(&mine).args(["--lessons", "00,01"]));
    assert!(report.contains("Withheld:") && report.contains("solution cells"), "{report}");
    assert_eq!(lessons_in(&mine).len(), 2);
    let worked = &lessons_in(&mine)[1];
    let text = fs::read_to_string(worked).unwrap();
    fs::write(worked, text.replacen("\"    todo!()", "\"    black % 3 == red % 3", 1)).unwrap();

    succeeds(boardwork().arg("handout").arg(&later));
    let update = || succeeds(boardwork().current_dir(&mine).args(["update", "../later"]));
    assert!(update().contains("Added 02-one-counter.ipynb"));
    assert!(update().contains("already has everything"));
    assert_eq!(lessons_in(&mine).len(), lessons_in(ROOT.as_ref()).len());
    assert!(cells(worked).iter().any(|cell| cell.source().contains("    black % 3 == red % 3\n")));
    let mut cargo = std::process::Command::new(env!("CARGO"));
    succeeds(cargo.args(["check", "--offline", "--no-default-features"]).current_dir(&mine));
}

#[test]
fn a_wrong_lesson_or_folder_is_named() {
    let folder = scratch();
    let copy = folder.path().join("copy");
    let report = fails(boardwork().arg("handout").arg(&copy).args(["--lessons", "00,42"]));
    assert!(report.contains("`42`") && report.contains("07-counting-calls") && !copy.exists());
    succeeds(boardwork().arg("handout").arg(&copy).args(["--lessons", "00"]));
    let update = |from: &str| fails(boardwork().current_dir(&copy).args(["update", from]));
    assert!(update("week2.zip").contains("week2.zip isn't a handout"));
    assert!(update(ROOT).contains("isn't from a fresh handout"));
}
