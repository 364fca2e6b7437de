//! Setting up. A step that is already done costs almost nothing and needs no network. Each leaves
//! its mark last, so one that is interrupted is simply done again.

mod crates;
mod evcxr;
mod interpreter;
mod prebuilt;
pub mod progress;
mod python;
mod rust;

use std::process::Command;
use std::sync::mpsc::channel;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::course::Course;
use crate::kernel::shared::{self, SharedBuild};
use crate::kernel::{self, Settings, templates};
use crate::tools::{Tools, Toolset};
use crate::{embedded, folder};
use progress::Step;

type Job = Box<dyn FnOnce(&Tools) -> Result<()> + Send>;

/// Enough to read and write notebooks.
pub fn python_only(toolset: Toolset) -> Result<Tools> {
    side_by_side(toolset, vec![Box::new(python::install)])
}

/// Installs Python and Rust, but not the kernel.
pub fn with_compiler(toolset: Toolset) -> Result<Tools> {
    rust::require_prerequisites()?;
    side_by_side(toolset, vec![Box::new(rust::install), Box::new(python::install)])
}

/// Enough to run notebooks.
pub fn with_kernel(course: &Course, toolset: Toolset) -> Result<Tools> {
    rust::require_prerequisites()?;
    let course = course.clone();
    let kernel = move |tools: &Tools| {
        rust::install(tools)?;
        let dependencies = crates::install(tools, &course)?;
        evcxr::install(tools)?;
        warm_up(tools, &course, &dependencies)
    };
    side_by_side(toolset, vec![Box::new(kernel), Box::new(python::install)])
}

/// A Python whose kernels load this course's crate, wherever their notebooks are.
pub fn python_for(course: &Course, toolset: Toolset) -> Result<Command> {
    let mut python = with_kernel(course, toolset)?.python();
    python.env("BOARDWORK_COURSE", &course.root);
    Ok(python)
}

/// A Python that can compile answers, which takes no kernel.
pub fn for_marking(
    course: &Course,
    toolset: Toolset,
    python: fn(&Tools) -> Command,
) -> Result<Command> {
    let tools = with_compiler(toolset)?;
    let _lock = tools.lock()?;
    let mut checkers = course.clone();
    if !course.can_mark() {
        eprintln!("This course's crate is too old to mark with, so the command's own is used.");
        checkers.root = tools.unpacked.join("course");
        folder::keep_whole(&checkers.root, || embedded::write_course(&checkers.root))?;
    }
    let build = SharedBuild::obtain(&tools, &checkers)?;
    let is_new = !build.marking().exists();
    kernel::configure_cargo(&build.marking(), &crates::install(&tools, &checkers)?)?;
    if is_new {
        shared::remove_unused(&tools);
    }
    let mut python = python(&tools);
    python.env("BOARDWORK_COURSE", &course.root).env("BOARDWORK_CRATE", build.sources().root);
    python.env("BOARDWORK_MARKING_BUILDS", build.marking());
    // If the kernel has built the crate, marking needn't build it again.
    python.env("BOARDWORK_KERNEL_BUILD", build.template().join(kernel::PACKAGE));
    // As Python's input, this empty file stays locked, so no set-up removes the build during marking.
    python.stdin(build.into_lock());
    Ok(python)
}

/// Returns at the first failure. The command then ends, and with it whatever the others started.
fn side_by_side(toolset: Toolset, jobs: Vec<Job>) -> Result<Tools> {
    let tools = Tools::locate(toolset)?;
    let _lock = tools.lock()?;
    tools.unpack()?;
    let (sender, outcomes) = channel();
    let start = |job: Job| {
        let (tools, sender) = (tools.clone(), sender.clone());
        thread::spawn(move || sender.send(job(&tools)));
    };
    let count = jobs.into_iter().map(start).count();
    drop(sender);
    let finish = |_| outcomes.recv().context("a step of the set-up crashed")?;
    (0..count).try_for_each(finish).inspect_err(|_| progress::clear())?;
    Ok(tools)
}

/// Builds the course's crate in a real kernel, unless a copy with the same crate has done so.
fn warm_up(tools: &Tools, course: &Course, dependencies: &str) -> Result<()> {
    let build = SharedBuild::obtain(tools, course)?;
    if build.template().exists() {
        return Ok(());
    }
    let step = Step::start("Building the course's crate (under a minute)");
    let lease = templates::lease_for_rebuild(tools)?;
    kernel::configure_cargo(&lease.folder, dependencies)?;
    let settings = Settings { build: Some(&build), cell: "" };
    kernel::prove(tools, &lease.folder, settings, Duration::MAX, &|line| step.show(line))
        .context("the course's crate didn't build in the kernel")?;
    templates::save(&lease.folder, &build.template())?;
    shared::remove_unused(tools);
    step.done()
}
