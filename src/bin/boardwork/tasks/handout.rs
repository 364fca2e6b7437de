//! `handout`: the students' copy of the course.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::course::Course;
use crate::tools::Toolset;
use crate::{folder, setup};

#[derive(clap::Args)]
pub struct Handout {
    /// A new or empty folder
    dir: PathBuf,
    #[command(flatten)]
    choice: super::Choice,
}

impl Handout {
    pub fn perform(self) -> Result<()> {
        let (course, dir) = (Course::here()?, &self.dir);
        folder::require_unused(dir)?;
        course.require_outside_sources(dir)?;
        let tools = setup::python_only(Toolset::Lab)?;
        folder::create(dir, |draft| {
            let mut script = tools.script(Toolset::Lab, "handout.course");
            let done = script.arg(&course.root).arg(draft).args(&self.choice.lessons).status()?;
            ensure!(done.success(), "nothing was written to {}", dir.display());
            Ok(())
        })?;
        eprintln!("Wrote {}.", dir.display());
        Ok(())
    }
}
