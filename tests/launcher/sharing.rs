//! Builds of the course's crate: which copies share one, and when one is removed.

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use crate::machine::{Machine, Running, says};

crate::tests![
    copies_with_the_same_crate_share_one_build,
    an_edited_crate_gets_its_own_build_however_many_there_are,
    only_a_change_to_the_crate_has_it_built_again,
    a_build_that_has_lost_a_file_is_made_again,
    a_build_is_removed_with_its_dependencies_when_no_course_has_its_crate,
    a_build_stays_while_a_kernel_uses_it,
    a_build_stays_while_marking_uses_it,
    a_kernel_passes_over_a_build_that_is_being_removed,
    an_earlier_releases_builds_are_removed_and_other_folders_are_not,
    a_kernel_with_its_own_build_folder_writes_nothing_among_the_tools,
];

/// Runs set-up in a course, and returns whether it compiled the crate.
fn compiles(machine: &Machine, course: &Path) -> bool {
    let text = says(machine.boardwork("setup").current_dir(course), true, &["Ready"]);
    text.contains("Building the course's crate")
}

/// Replaces the crate's code and its lock file, and runs set-up, which must compile the crate.
#[track_caller]
fn edit_and_set_up(machine: &Machine, course: &Path, version: &str) {
    for file in ["src/lib.rs", "Cargo.lock"] {
        fs::write(course.join(file), version).unwrap();
    }
    assert!(compiles(machine, course));
}

/// Returns the versions of the crate that have a build. Each must have its dependencies too, and
/// there must be no other dependencies.
#[track_caller]
fn versions(machine: &Machine) -> Vec<String> {
    let in_folders = |prefix: &str, file: &str| {
        let entries = fs::read_dir(machine.at("tools")).unwrap().map(Result::unwrap);
        let folders = entries.filter(|it| it.file_name().to_string_lossy().starts_with(prefix));
        let mut found: Vec<_> =
            folders.map(|it| fs::read_to_string(it.path().join(file)).unwrap()).collect();
        found.sort();
        found
    };
    let built = in_folders("build-", "crate/src/lib.rs");
    assert_eq!(in_folders("crates-", "Cargo.lock"), built);
    built
}

fn copies_with_the_same_crate_share_one_build() {
    let machine = Machine::new();
    let built = "ABCDEFA".chars().filter(|&name| compiles(&machine, &machine.another_course(name)));
    assert_eq!(built.collect::<String>(), "A");

    // Set-up has never run in the second of these copies.
    let [first, second] = ['A', 'G']
        .map(|name| Running::kernel(&machine, &machine.another_course(name)).loaded_crate());
    assert!(first.is_some() && first == second, "{first:?} and {second:?}");
}

fn an_edited_crate_gets_its_own_build_however_many_there_are() {
    let (machine, names) = (Machine::new(), ['A', 'B', 'C', 'D', 'E']);
    for name in names {
        edit_and_set_up(&machine, &machine.another_course(name), &name.to_string());
    }
    for name in names {
        let course = machine.another_course(name);
        let loaded = Running::kernel(&machine, &course).loaded_crate().unwrap();
        assert_eq!(fs::read_to_string(loaded.join("src/lib.rs")).unwrap(), name.to_string());
        assert!(!compiles(&machine, &course), "{name}");
    }
}

fn only_a_change_to_the_crate_has_it_built_again() {
    let machine = Machine::new();
    let is_built_after = |file: &str, text: &str, nanoseconds| {
        let path = machine.at("course").join(file);
        fs::write(&path, text).unwrap();
        let time = UNIX_EPOCH + Duration::new(1_700_000_000, nanoseconds);
        File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
        compiles(&machine, &machine.at("course"))
    };
    let code = r#"include_str!("player.js")"#;
    assert!(is_built_after("src/lib.rs", code, 500_000_000));
    assert!(!is_built_after("src/lib.rs", code, 0), "a container's image rounds the time");
    for litter in [".DS_Store", "._lib.rs", "Thumbs.db", "lib.rs~"] {
        assert!(!is_built_after(&format!("src/{litter}"), "", 0), "{litter}");
    }
    for (file, text) in [("src/player.js", "a"), ("src/player.js", "b"), ("Cargo.lock", "newer")] {
        assert!(is_built_after(file, text, 0), "{file}");
    }
}

fn a_build_that_has_lost_a_file_is_made_again() {
    let machine = Machine::new();
    edit_and_set_up(&machine, &machine.at("course"), "1");
    let lost = machine.files().into_iter().find(|file| file.ends_with("/crate/src/lib.rs"));
    fs::remove_file(machine.at(&lost.unwrap())).unwrap();
    assert!(compiles(&machine, &machine.at("course")));
    assert_eq!(versions(&machine), ["1"]);
}

fn a_build_is_removed_with_its_dependencies_when_no_course_has_its_crate() {
    let machine = Machine::new();
    let [edited, other] = ['A', 'B'].map(|name| machine.another_course(name));
    edit_and_set_up(&machine, &edited, "1");
    for file in ["src/lib.rs", "Cargo.lock"] {
        fs::copy(edited.join(file), other.join(file)).unwrap();
    }
    assert!(!compiles(&machine, &other));
    edit_and_set_up(&machine, &edited, "2");
    assert_eq!(versions(&machine), ["1", "2"]);
    edit_and_set_up(&machine, &edited, "3");
    assert_eq!(versions(&machine), ["1", "3"]);
    fs::remove_dir_all(other).unwrap();
    edit_and_set_up(&machine, &edited, "4");
    assert_eq!(versions(&machine), ["4"]);
}

/// Checks that a build stays until the program that uses it has ended, and no longer.
fn assert_keeps_its_build(start: impl Fn(&Machine) -> Running<'_>) {
    let machine = Machine::new();
    let course = machine.at("course");
    edit_and_set_up(&machine, &course, "1");
    let running = start(&machine);
    edit_and_set_up(&machine, &course, "2");
    assert_eq!(versions(&machine), ["1", "2"]);
    drop(running);
    edit_and_set_up(&machine, &course, "3");
    assert_eq!(versions(&machine), ["3"]);
}

fn a_build_stays_while_a_kernel_uses_it() {
    assert_keeps_its_build(|machine| Running::kernel(machine, &machine.at("course")));
}

fn a_build_stays_while_marking_uses_it() {
    assert_keeps_its_build(|machine| {
        let mut grade = machine.boardwork("grade");
        Running::start(machine, grade.arg(machine.at("temp")).arg(machine.at("marks")), "marking")
    });
}

fn a_kernel_passes_over_a_build_that_is_being_removed() {
    let machine = Machine::new();
    edit_and_set_up(&machine, &machine.at("course"), "1");
    let lock = machine.files().into_iter().find(|file| file.ends_with("/lock")).unwrap();
    let lock = File::open(machine.at(&lock)).unwrap();
    lock.lock().unwrap();
    assert_eq!(Running::kernel(&machine, &machine.at("course")).loaded_crate(), None);
}

fn an_earlier_releases_builds_are_removed_and_other_folders_are_not() {
    let machine = Machine::new();
    let earlier = ["warm-template-0123abcd", "marking-0123abcd", "crates-0123abcd"];
    let others = ["build-notes", "marking-2027", "crates-0123abcd-backup"];
    let folder = |name: &str| machine.at("tools").join(name);
    earlier.iter().chain(&others).for_each(|name| fs::create_dir_all(folder(name)).unwrap());
    assert!(compiles(&machine, &machine.at("course")));
    let left = earlier.into_iter().chain(others).filter(|name| folder(name).exists());
    assert_eq!(left.collect::<Vec<_>>(), others);
}

/// On a hub, a student can only read the tools folder.
fn a_kernel_with_its_own_build_folder_writes_nothing_among_the_tools() {
    let machine = Machine::new();
    edit_and_set_up(&machine, &machine.at("course"), "1");
    let tools = || {
        let files = machine.files().into_iter().filter(|file| file.starts_with("tools/"));
        let time = |file: &str| machine.at(file).metadata().unwrap().modified().unwrap();
        files.map(|file| (time(&file), file)).collect::<Vec<_>>()
    };
    let before = tools();
    let mut kernel = machine.kernel(&machine.at("temp"));
    kernel.env("BOARDWORK_COURSE", machine.at("course"));
    kernel.env("BOARDWORK_BUILD_DIR", machine.at("student"));
    assert!(Running::start(&machine, &mut kernel, "evcxr").loaded_crate().is_some());
    assert_eq!(tools(), before);
}
