//! Marking, with nbgrader.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::course::Course;
use crate::process::hand_over;
use crate::tools::Toolset;
use crate::{folder, setup};

/// Where the script keeps its results until it has written `marks.csv`.
const UNFINISHED: &str = "unfinished-marking";

#[derive(clap::Args)]
pub struct Grade {
    /// A folder with a folder of notebooks for each student
    #[arg(value_name = "IN")]
    handed_in: PathBuf,
    /// A new or empty folder, or one whose marking was interrupted
    out: PathBuf,
    #[command(flatten)]
    choice: super::Choice,
}

impl Grade {
    pub fn perform(self) -> Result<()> {
        super::require_package("grading")?;
        let (course, journal) = (Course::here()?, self.out.join(UNFINISHED));
        ensure!(
            self.handed_in.is_dir(),
            "{} isn't a folder. Name one that has a folder of notebooks for each student",
            self.handed_in.display()
        );
        if !journal.is_dir() || self.out.join("marks.csv").exists() {
            folder::require_unused(&self.out)?;
        }
        course.require_outside_sources(&self.out)?;
        let tools = setup::with_kernel(&course, Toolset::Grading)?;
        let mut script = tools.script(Toolset::Grading, "grading.batch");
        script.env("BOARDWORK_COURSE", &course.root);
        script.args([&course.root, &self.handed_in, &self.out, &journal]);
        hand_over(script.args(&self.choice.lessons))
    }
}

pub fn nbgrader(arguments: &[OsString]) -> Result<()> {
    super::require_package("grading")?;
    let course = Course::here()?;
    let grading = course.root.join("grading");
    std::fs::create_dir_all(&grading)?;
    let mut python = setup::with_kernel(&course, Toolset::Grading)?.python(Toolset::Grading);
    python.env("BOARDWORK_COURSE", &course.root);
    hand_over(python.args(["-m", "nbgrader"]).args(arguments).current_dir(grading))
}
