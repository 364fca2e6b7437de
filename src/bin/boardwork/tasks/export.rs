//! `export`: the course as a static site.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::course::Course;
use crate::tools::Toolset;
use crate::{folder, setup};

/// An export's list of its own files, which `site/replace.py` writes and reads.
const FILE_LIST: &str = ".boardwork-export.json";

#[derive(clap::Args)]
pub struct Export {
    /// A new or empty folder, or an earlier export to replace
    dir: PathBuf,
    /// Leave out solutions, answers and teacher's notes
    #[arg(long)]
    students: bool,
    #[command(flatten)]
    choice: super::Choice,
}

impl Export {
    pub fn perform(self) -> Result<()> {
        super::require_package("site")?;
        let (course, dir) = (Course::here()?, &self.dir);
        let is_earlier_export = dir.join(FILE_LIST).is_file();
        if !is_earlier_export {
            folder::require_unused(dir)?;
        }
        course.require_outside_sources(dir)?;
        let tools = setup::python_only(Toolset::Lab)?;
        let write = |target: &Path| {
            let mut script = tools.script(Toolset::Lab, "site.export");
            script.arg(course.notebooks()).arg(std::path::absolute(target)?);
            script.arg(if self.students { "students" } else { "teacher" });
            let done = script.args(&self.choice.lessons).status()?;
            ensure!(done.success(), "nothing was written to {}", dir.display());
            Ok(())
        };
        if is_earlier_export {
            folder::outlive_ctrl_c()?;
            write(dir)?;
        } else {
            folder::create(dir, write)?;
        }
        eprintln!("Wrote {}.", dir.display());
        Ok(())
    }
}
