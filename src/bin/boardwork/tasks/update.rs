//! `update`: a later handout, into a student's copy.

use std::path::PathBuf;

use anyhow::Result;

use crate::course::Course;
use crate::process::hand_over;
use crate::setup;
use crate::tools::Toolset;

#[derive(clap::Args)]
pub struct Update {
    /// The folder of the later handout
    from: PathBuf,
}

impl Update {
    pub fn perform(self) -> Result<()> {
        let course = Course::here()?;
        let mut script = setup::python_only(Toolset::Lab)?.script(Toolset::Lab, "handout.update");
        hand_over(script.arg(&self.from).arg(&course.root))
    }
}
