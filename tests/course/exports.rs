//! `export`, run as a teacher would. `python/test_site.py` opens the result in a browser.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::json;

use crate::support::*;
use tempfile::TempDir;

/// A course with no lessons yet, and a place for its site.
struct Course(TempDir);

impl Course {
    fn new() -> Self {
        let course = Self(scratch());
        course.put("course/Cargo.toml", "name = \"boardwork\"");
        fs::create_dir(course.at("course/notebooks")).unwrap();
        course
    }

    fn at(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, text: &str) {
        fs::create_dir_all(self.at(name).parent().unwrap()).unwrap();
        fs::write(self.at(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.at(name)).unwrap()
    }

    /// Writes a notebook of Markdown cells, each with its tags.
    fn lesson(&self, name: &str, cells: &[(&str, &[&str])]) {
        let cell = |(source, tags): &(_, _)| json!({"cell_type": "markdown", "metadata": {"tags": tags}, "source": source});
        let cells: Vec<_> = cells.iter().map(cell).collect();
        let notebook = json!({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4});
        self.put(&format!("course/notebooks/{name}.ipynb"), &notebook.to_string());
    }

    fn export(&self) -> Command {
        let mut command = boardwork();
        command.current_dir(self.at("course")).args(["export", "../site"]);
        command
    }

    fn site(&self) -> BTreeMap<PathBuf, String> {
        files_in(&self.at("site"))
    }
}

fn files_in(path: &Path) -> BTreeMap<PathBuf, String> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_in(&entry.unwrap().path())).collect(),
        Err(_) => [(path.into(), String::from_utf8_lossy(&fs::read(path).unwrap()).into())].into(),
    }
}

#[test]
fn export_follows_a_teachers_edit_and_keeps_text_as_text() {
    let course = Course::new();
    let first = fs::read_to_string(lesson(0)).unwrap().replace("0. Start here", "Week 1 & $a<b$");
    course.put("course/notebooks/00-start-here.ipynb", &first);
    course.lesson("01-two-generals", &[("```\n# A comment\n```\n# `<b>`", &[])]);
    succeeds(&mut course.export());
    let index = course.read("site/index.html");
    assert!(index.contains(">Week 1 &amp; $a&lt;b$<") && index.contains(">&lt;b&gt;<"), "{index}");
    assert!(index.contains("└─ 14 Exact cover") && index.contains("<td>Twelve</td>"), "{index}");
    for page in ["site/00-start-here.html", "site/00-start-here.slides.html"] {
        let html = course.read(page);
        assert!(html.contains("$a&lt;b$</h1>") && html.contains("href=\"01-two-generals.html\""));
    }
}

#[test]
fn exporting_again_replaces_the_export_and_nothing_else() {
    let course = Course::new();
    course.lesson("01", &[("# One", &[]), ("WITHHELD [key](keys/key.txt)", &["solution"])]);
    course.lesson("old/02", &[("# Two", &[])]);
    course.put("course/notebooks/keys/key.txt", "WITHHELD");
    succeeds(&mut course.export());
    assert_eq!(course.read("site/keys/key.txt"), "WITHHELD");

    let own = ["site/CNAME", "site/.git/HEAD", "site/old/mine.html", "site/site.css"];
    own.iter().for_each(|name| course.put(name, "mine"));
    course.put("site/.boardwork-draft-killed/new/01.html", "WITHHELD");
    fs::remove_dir_all(course.at("course/notebooks/old")).unwrap();
    assert!(succeeds(course.export().arg("--students")).contains("1 solution cell"));
    assert!(own.iter().all(|name| course.read(name) == "mine"));
    assert!(!course.at("site/old/02.html").exists() && !course.at("site/keys").exists());
    assert!(course.site().values().all(|text| !text.contains("WITHHELD")));
}

#[test]
fn an_export_that_cannot_finish_leaves_the_earlier_one_whole() {
    let course = Course::new();
    course.lesson("01", &[("# One", &[]), ("WITHHELD", &["solution"])]);
    succeeds(&mut course.export());
    course.put("site/01.html", &(course.read("site/01.html") + "My edit"));
    course.put("site/02.html", "My own page");
    let before = course.site();

    course.lesson("02", &[("# Two", &[])]);
    let report = fails(course.export().arg("--students"));
    assert!(report.contains("again:\n  01.html\n  02.html"), "{report}");
    assert!(course.site() == before);

    course.put("course/notebooks/02.ipynb", "{ not json");
    assert!(fails(&mut course.export()).contains("02.ipynb"));
    assert!(course.site() == before);
}
