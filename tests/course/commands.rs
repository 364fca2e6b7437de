//! `new`, `handout` and `export`, and what the command says when it can't go on.

use std::fs;
use std::path::Path;

use itertools::Itertools;

use crate::support::*;

fn names_in(folder: &Path) -> Vec<String> {
    let name =
        |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string().unwrap();
    fs::read_dir(folder).unwrap().map(name).collect()
}

#[test]
fn no_command_touches_an_existing_folder_or_file() {
    for command in ["new", "handout", "export"] {
        let folder = scratch();
        let mine = folder.path().join("index.html");
        fs::write(&mine, "my work").unwrap();
        for target in [folder.path(), &mine] {
            assert!(fails(boardwork().arg(command).arg(target)).contains("already exists"));
        }
        assert_eq!(names_in(folder.path()), ["index.html"]);
        assert_eq!(fs::read_to_string(mine).unwrap(), "my work");
    }
}

#[test]
fn a_failure_leaves_nothing_half_written() {
    let folder = scratch();
    let course = folder.path().join("course");
    succeeds(boardwork().arg("new").arg(&course));
    fs::write(course.join("notebooks/99-broken.ipynb"), "{ not json").unwrap();
    for command in ["handout", "export"] {
        let report = fails(boardwork().current_dir(&course).args([command, "../out/deeper"]));
        assert!(
            report.contains("99-broken.ipynb") && report.contains("nothing was written"),
            "{report}"
        );
        assert_eq!(names_in(folder.path()), ["course"]);
        assert!(
            fails(boardwork().current_dir(&course).args([command, "notebooks/out"]))
                .contains("inside")
        );
    }
}

#[test]
fn new_fills_an_empty_folder_with_every_lesson() {
    let folder = scratch();
    succeeds(boardwork().current_dir(folder.path()).args(["new", "."]));
    let contents = |course: &Path| {
        lessons_in(course).iter().map(|path| fs::read(path).unwrap()).collect::<Vec<_>>()
    };
    assert!(contents(folder.path()) == contents(ROOT.as_ref()));
    assert!(!names_in(folder.path()).iter().any(|name| name.contains("draft")));
}

#[test]
fn the_lists_of_the_other_crates_files_are_complete() {
    let found = |folder: &str| names_in(&Path::new(ROOT).join(folder)).into_iter().sorted();
    itertools::assert_equal(found("src/macros"), boardwork_macros::own_files!().map(|file| file.0));
    itertools::assert_equal(found("src/printing"), boardwork_printing::FILES.map(|file| file.0));
}

#[test]
fn mistakes_get_a_message_that_says_what_to_do() {
    let folder = scratch();
    assert!(fails(boardwork().current_dir(folder.path())).contains("boardwork new DIR"));
    assert!(fails(boardwork().args(["run", "42"])).contains("07-counting-calls"));
    assert!(
        fails(boardwork().arg("setup").env("PATH", folder.path())).contains("rustup is missing")
    );
    let mut without_python = boardwork();
    without_python.env("PATH", folder.path()).env("BOARDWORK_HOME", folder.path().join("tools"));
    assert!(
        fails(without_python.arg("export").arg(folder.path().join("site"))).contains("Python 3.11")
    );
}

#[test]
fn the_command_pins_the_same_rust_as_the_toolchain_file() {
    let toolchain = include_str!("../../rust-toolchain.toml").split('"').nth(1).unwrap();
    assert!(
        include_str!("../../src/bin/boardwork/tools.rs")
            .contains(&format!("RUST: &str = \"{toolchain}\""))
    );
}

#[test]
#[ignore = "slow: builds the command twice, from the last commit"]
fn an_installed_command_works_without_its_checkout() {
    let folder = scratch();
    let at = |name: &str| folder.path().join(name);
    let tool = |program: &str, arguments: &[&str], dir: &Path| {
        let mut command = std::process::Command::new(program);
        command.envs([no_download()]);
        succeeds(command.args(arguments).current_dir(dir).env("CARGO_TARGET_DIR", at("target")))
    };
    tool("git", &["clone", ROOT, "checkout"], folder.path());
    tool("git", &["checkout", "-B", "main"], &at("checkout"));
    tool("cargo", &["package", "--workspace", "--no-verify"], &at("checkout"));
    let [name, macros, printing] = ["boardwork", "boardwork-macros", "boardwork_printing"]
        .map(|name| format!("{name}-{}", env!("CARGO_PKG_VERSION")));
    for package in [&name, &macros, &printing] {
        tool("tar", &["-xzf", &format!("target/package/{package}.crate")], folder.path());
    }
    let url = format!("file://{}", at("checkout").display());
    tool(
        "cargo",
        &["install", "--locked", "--debug", "--root", "from-git", "--git", &url],
        folder.path(),
    );
    let patches = [("boardwork-macros", &macros), ("boardwork_printing", &printing)]
        .map(|(name, path)| format!("--config=patch.crates-io.{name}.path='{path}'"));
    tool(
        "cargo",
        &["install", "--debug", "--root", "from-crate", "--path", &name, &patches[0], &patches[1]],
        folder.path(),
    );
    fs::rename(at("checkout/.git"), at("history")).unwrap();
    ["checkout", "target", &name, &macros, &printing]
        .iter()
        .for_each(|gone| fs::remove_dir_all(at(gone)).unwrap());

    // Their courses are the checkout's, which the kernel has built already, but for packaging's manifests.
    let compare =
        "--work-tree=. --git-dir=../../history diff --exit-code data notebooks src :!*Cargo.toml";
    let programs = ["from-git", "from-crate"].map(|root| {
        let program = at(root).join("bin/boardwork").display().to_string();
        tool(&program, &["new", "course"], &at(root));
        tool("git", &compare.split(' ').collect::<Vec<_>>(), &at(root).join("course"));
        program
    });
    tool("cargo", &["check", "--no-default-features"], &at("from-crate/course"));
    assert!(tool(&programs[1], &["setup"], ROOT.as_ref()).contains("Ready: a cell ran"));
}

#[test]
fn a_course_builds_inside_someone_elses_workspace() {
    let folder = scratch();
    fs::write(folder.path().join("Cargo.toml"), "[workspace]").unwrap();
    let course = folder.path().join("course");
    succeeds(boardwork().arg("new").arg(&course));
    let mut cargo = std::process::Command::new("cargo");
    succeeds(cargo.args(["metadata", "--no-deps", "--offline"]).current_dir(course));
}

#[test]
#[ignore = "installs the test tools"]
fn the_lock_names_every_python_package() {
    // Only pip's output: the command may also say that it is waiting for another test's set-up.
    let pip = |arguments: &[&str]| {
        let done = boardwork().args(["python", "-m", "pip"]).args(arguments).output().unwrap();
        assert!(done.status.success(), "{done:?}");
        String::from_utf8(done.stdout).unwrap()
    };
    assert!(pip(&["check"]).contains("No broken requirements"));
    let plain = |text: &str| text.to_lowercase().replace(['_', '.'], "-");
    let lock = plain(include_str!("../../src/jupyter/requirements/development.txt"));
    let installed = plain(&pip(&["freeze"]));
    assert!(installed.contains("jupyterlab=="));
    for package in installed.lines() {
        assert!(lock.split_whitespace().any(|locked| locked == package), "{package}");
    }
}
