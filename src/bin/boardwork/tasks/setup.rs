//! `setup`: everything installed, and a cell run through Jupyter to prove it.

use std::env;

use anyhow::Result;

use crate::course::Course;
use crate::kernel::builds;
use crate::process::succeed;
use crate::setup;
use crate::tools::Toolset;

#[derive(clap::Args)]
pub struct Setup {
    /// Also offer the kernel to your own Jupyter and to VS Code
    #[arg(long)]
    register: bool,
}

impl Setup {
    pub fn perform(self) -> Result<()> {
        let course = Course::here()?;
        let tools = setup::with_kernel(&course, Toolset::Lab)?;
        if self.register {
            let mut script = tools.script(Toolset::Lab, "lab.register");
            // Jupyter takes an empty value to mean its usual folder.
            script.env("JUPYTER_DATA_DIR", env::var_os("JUPYTER_DATA_DIR").unwrap_or_default());
            succeed(script.arg(&tools.unpacked).arg(course.notebooks()))?;
        }
        succeed(tools.script(Toolset::Lab, "run.first_cell").current_dir(course.notebooks()))?;
        eprintln!("Ready: a cell ran. Boardwork keeps its files in:\n    {}", tools.home.display());
        let builds = builds::root(&tools)?;
        if !builds.starts_with(&tools.home) {
            eprintln!("    {}", builds.display());
        }
        Ok(())
    }
}
