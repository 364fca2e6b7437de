//! The notebooks of the release run unchanged on today's crate.

#![cfg(feature = "cli")]

mod support;

use std::fs;
use std::process::Command;

use support::*;

const RELEASE: &str = "8ec4b45";

/// Figures may have improved since, so the words of an output are compared up to its first full
/// stop. That holds a tree's counts, a table or a verdict. A player may have gained steps.
fn gist(cell: &Cell) -> String {
    let text = cell.text();
    let text =
        text.strip_prefix("A player of").map_or(&*text, |rest| rest.split_once(". ").unwrap().1);
    text.split(". ").next().unwrap().into()
}

#[test]
#[ignore = "slow, and needs the repository's history"]
fn the_released_lessons_run_and_give_the_same_results() {
    let folder = scratch();
    let course = folder.path().join("course");
    succeeds(boardwork().arg("new").arg(&course));
    lessons_in(&course).iter().for_each(|lesson| fs::remove_file(lesson).unwrap());
    let archive = folder.path().join("notebooks.tar");
    let mut git = Command::new("git");
    succeeds(
        git.args(["archive", RELEASE, "notebooks", "--output"]).arg(&archive).current_dir(ROOT),
    );
    succeeds(Command::new("tar").arg("-xf").arg(&archive).current_dir(&course));

    let lessons = lessons_in(&course);
    let released: Vec<Vec<Cell>> = lessons.iter().map(|lesson| cells(lesson)).collect();
    assert_eq!(released.len(), 11);
    succeeds(boardwork().current_dir(&course).args(["run", "--save"]));
    for (lesson, before) in lessons.iter().zip(released) {
        for (old, new) in before.iter().zip(cells(lesson)).filter(|(old, _)| !old.has("timing")) {
            assert_eq!(gist(old), gist(&new), "{}: {}", lesson.display(), old.source());
            assert!(!new.html().contains("boardwork-error"), "{}", old.source());
        }
    }
}
