//! `run`: notebooks without a browser.

use std::path::PathBuf;

use anyhow::Result;
use itertools::Itertools;

use crate::course::Course;
use crate::process::hand_over;
use crate::setup;
use crate::tools::Toolset;

#[derive(clap::Args)]
pub struct Run {
    /// Refresh the saved outputs instead of comparing with them
    #[arg(long)]
    save: bool,
    /// Use a plain evcxr kernel: no warm build folder, and not offline
    #[arg(long)]
    stock: bool,
    /// Record this cell of one notebook as its exercise's starter, once it is proved to fail
    #[arg(long, value_name = "CELL")]
    starter: Vec<usize>,
    /// Files, or lesson numbers such as 07 [default: every lesson]
    notebooks: Vec<PathBuf>,
}

impl Run {
    pub fn perform(self) -> Result<()> {
        let course = Course::here()?;
        let tools = setup::with_kernel(&course, Toolset::Lab)?;
        let mut runner = tools.script(Toolset::Lab, "run.notebooks");
        if self.stock {
            runner.env("JUPYTER_PATH", tools.unpacked.join("stock"));
        }
        runner.arg(course.notebooks()).arg(if self.save { "save" } else { "compare" });
        hand_over(runner.arg(self.starter.iter().join(" ")).args(&self.notebooks))
    }
}
