//! A first install, and what it says when it can't go on.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::process::Stdio;

use crate::machine::{Machine, copy_self, says, wait_until};

crate::tests![
    the_slow_steps_run_side_by_side_quietly_and_once,
    a_failure_shows_the_chatter_and_the_next_try_carries_on,
    a_missing_wheel_is_not_blamed_on_the_network,
    a_missing_prerequisite_is_named_without_waiting_for_the_kernel,
    a_second_copy_waits_and_a_killed_one_leaves_no_build_running,
    a_python_without_wheels_is_passed_over,
    the_dependencies_are_fetched_once_and_again_if_any_are_lost,
    deleting_the_folders_that_setup_names_leaves_nothing,
    kernels_never_build_inside_a_workspace,
    #[cfg(windows)]
    the_tools_stay_out_of_app_data,
    new_writes_a_course,
];

fn the_slow_steps_run_side_by_side_quietly_and_once() {
    let machine = Machine::new();
    let steps = [
        "Installing Rust 1.95.0 and its sources: done",
        "No prebuilt kernel: BOARDWORK_PREBUILT_KERNEL is off",
        "Building the Rust kernel from source: done",
        "Installing JupyterLab: done",
        "Building the course's crate: done",
    ];
    let text = says(machine.boardwork("setup").env("STAND_IN_TROUBLE", "slow"), true, &steps);
    assert!(!text.contains("chatter"), "{text}");
    assert!(!says(&mut machine.boardwork("setup"), true, &["Ready"]).contains("==>"));
}

fn a_failure_shows_the_chatter_and_the_next_try_carries_on() {
    let machine = Machine::new();
    let complaints = ["| error: could not compile `chatter`", "run boardwork again"];
    says(machine.boardwork("setup").env("STAND_IN_TROUBLE", "cargo"), false, &complaints);
    assert!(!says(&mut machine.boardwork("setup"), true, &["Ready"]).contains("Installing Rust"));
}

fn a_missing_wheel_is_not_blamed_on_the_network() {
    let machine = Machine::new();
    let with = |trouble, advice| {
        says(machine.boardwork("setup").env("STAND_IN_TROUBLE", trouble), false, &[advice])
    };
    let lacking = "no ready-built pyyaml==6.0.5 for Python 3.12 on linux-test";
    assert!(!with("no wheel", lacking).contains("network"));
    assert!(!with("offline", "Check the network").contains("ready-built"));
}

fn a_missing_prerequisite_is_named_without_waiting_for_the_kernel() {
    let machine = Machine::new();
    let mut setup = machine.boardwork("setup");
    setup.env("STAND_IN_TROUBLE", "old python,endless build");
    says(&mut setup, false, &["needs Python 3.11 or later, but", "python", " is 3.9"]);
    wait_until("the build's end", || !machine.is_running("cargo"));
    if cfg!(unix) {
        fs::remove_file(machine.at("bin/cc")).unwrap();
        says(&mut setup, false, &["needs a linker", "build-essential", "xcode-select"]);
    }
}

fn a_second_copy_waits_and_a_killed_one_leaves_no_build_running() {
    let machine = Machine::new();
    let mut first = machine.boardwork("setup");
    let first = first.env("STAND_IN_TROUBLE", "endless build").stderr(Stdio::null());
    let mut first = first.spawn().unwrap();
    machine.wait_for_start("cargo");

    let log = fs::File::create(machine.at("second.log")).unwrap();
    let mut second = machine.boardwork("setup").stderr(log).spawn().unwrap();
    let is_waiting = || fs::read_to_string(machine.at("second.log")).unwrap().contains("Waiting");
    wait_until("the second copy", is_waiting);
    assert!(machine.is_running("cargo"));
    first.kill().and_then(|()| first.wait()).unwrap();
    wait_until("the build's end", || !machine.is_running("cargo"));
    assert!(second.wait().unwrap().success());
}

fn a_python_without_wheels_is_passed_over() {
    let machine = Machine::new();
    ["python", "python3"].iter().for_each(|name| copy_self(&machine.at("msys64"), name));
    let path = std::env::join_paths(["msys64", "bin"].map(|folder| machine.at(folder))).unwrap();
    let mut setup = machine.boardwork("setup");
    setup.env("PATH", path);
    fs::remove_file(machine.at(&format!("bin/python{EXE_SUFFIX}"))).unwrap();
    says(&mut setup, false, &["msys64", "is for mingw_x86_64_ucrt_gnu", "python.org"]);
    copy_self(&machine.at("bin"), "python");
    says(&mut setup, true, &["Ready"]);
}

fn the_dependencies_are_fetched_once_and_again_if_any_are_lost() {
    let machine = Machine::new();
    let with = |trouble, should_succeed| {
        let text =
            says(machine.boardwork("setup").env("STAND_IN_TROUBLE", trouble), should_succeed, &[]);
        assert!(should_succeed || text.contains("Check the network"), "{text}");
        text.contains("Fetching the crate's dependencies")
    };
    assert!(with("empty cache", true) && !with("empty cache,offline", true));
    let lost = machine.files().into_iter().find(|file| file.ends_with("rc.1/lib.rs")).unwrap();
    fs::remove_file(machine.at(&lost)).unwrap();
    assert!(with("empty cache,offline", false) && with("empty cache", true));
    assert!(machine.at(&lost).exists());
}

fn deleting_the_folders_that_setup_names_leaves_nothing() {
    let machine = Machine::new();
    let before = machine.files();
    let folders = machine.set_up_in("Application Support/boardwork");
    assert_eq!(folders.len(), 2);
    folders.iter().for_each(|folder| fs::remove_dir_all(folder).unwrap());
    let mut after = machine.files();
    after.retain(|file| !file.ends_with(".began"));
    assert_eq!(after, before);
}

fn kernels_never_build_inside_a_workspace() {
    let machine = Machine::new();
    fs::create_dir(machine.at("projects")).unwrap();
    fs::write(machine.at("projects/Cargo.toml"), "[workspace]").unwrap();
    let builds = machine.set_up_in("projects/tools").remove(1);
    assert!(!builds.contains("projects"));
    fs::remove_dir_all(builds).unwrap();
    let mut setup = machine.boardwork("setup");
    says(setup.env("BOARDWORK_BUILD_DIR", machine.at("projects")), false, &["cargo workspace"]);
}

#[cfg(windows)]
fn the_tools_stay_out_of_app_data() {
    let home = dirs::home_dir().unwrap().join(".boardwork");
    assert!(!home.exists(), "this test would delete {}", home.display());
    let machine = Machine::new();
    says(machine.boardwork("setup").env_remove("BOARDWORK_HOME"), true, &[home.to_str().unwrap()]);
    fs::remove_dir_all(home).unwrap();
}

fn new_writes_a_course() {
    let machine = Machine::new();
    says(machine.boardwork("new").arg(machine.at("my course")), true, &["Wrote"]);
    let lesson = fs::read(machine.at("my course/notebooks/00-start-here.ipynb")).unwrap();
    assert!(lesson == include_bytes!("../../notebooks/00-start-here.ipynb"));
    says(machine.boardwork("new").arg(machine.at("my course")), false, &["already exists"]);
}
