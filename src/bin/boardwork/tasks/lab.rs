//! `lab`: the course in JupyterLab.

use std::ffi::OsString;

use anyhow::Result;

use crate::course::Course;
use crate::process::{hand_over, succeed};
use crate::setup;
use crate::tools::Toolset;

pub fn open(arguments: &[OsString]) -> Result<()> {
    let course = Course::here()?;
    let tools = setup::with_kernel(&course, Toolset::Lab)?;
    {
        // Two first launches would each make a signing key.
        let _lock = tools.lock()?;
        succeed(tools.script(Toolset::Lab, "lab.trust").arg(course.notebooks()))?;
    }
    eprintln!(
        "Opening JupyterLab. If no browser appears, open the address below. Ctrl-C twice stops it."
    );
    let mut lab = tools.script(Toolset::Lab, "lab.server");
    // Each kernel finds its course from its notebook's folder.
    lab.env_remove("BOARDWORK_COURSE");
    hand_over(lab.args(arguments).current_dir(&course.root))
}
