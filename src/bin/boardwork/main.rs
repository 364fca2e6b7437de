//! The `boardwork` command: it sets up the tools, and starts the Python in `src/jupyter`.

mod course;
mod embedded;
mod folder;
mod kernel;
mod process;
mod setup;
mod system;
mod tasks;
mod tools;
mod toolset;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use course::Course;
use process::hand_over;
use tools::Toolset;

/// A Jupyter course on enumeration, recursion and backtracking.
///
/// With no command, opens the course in JupyterLab.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    task: Option<Task>,
    /// Passed on to JupyterLab
    #[arg(last = true)]
    lab_arguments: Vec<OsString>,
}

#[derive(Subcommand)]
enum Task {
    /// Set up whatever is missing, then open the course in JupyterLab
    Lab {
        /// Passed on to JupyterLab
        #[arg(last = true)]
        arguments: Vec<OsString>,
    },
    /// Only set up, and prove it by running a cell
    Setup(tasks::setup::Setup),
    /// Run notebooks without a browser, and fail on an error, a panic or a stale saved output
    Run(tasks::run::Run),
    /// Write a complete copy of the course into a new folder
    New { dir: PathBuf },
    /// Write the students' copy of this course, without solutions, teacher's notes or outputs
    Handout(tasks::handout::Handout),
    /// In a student's copy: take new and corrected lessons from a later handout
    Update(tasks::update::Update),
    /// Write this course as a static site with slides
    Export(tasks::export::Export),
    /// Mark students' notebooks, and write their marks, their feedback and a report on the class
    Grade(tasks::grade::Grade),
    /// Run nbgrader in this course's `grading` folder, installing it if needed
    #[command(disable_help_flag = true)]
    Nbgrader {
        /// Passed on to nbgrader
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Serve the students' version to a room with JupyterHub, installing it if needed
    Hub(tasks::hub::Hub),
    /// What Jupyter starts: evcxr in a warm build folder
    #[command(hide = true)]
    Kernel(kernel::Kernel),
    /// Run Python with the test and lint tools, in the course's Jupyter environment
    #[command(hide = true)]
    Python {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
}

fn main() -> ExitCode {
    let Arguments { task, lab_arguments } = Arguments::parse();
    #[cfg(windows)]
    system::step_aside().ok();
    match perform(task.unwrap_or(Task::Lab { arguments: lab_arguments })) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("boardwork: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn perform(task: Task) -> Result<()> {
    match task {
        Task::Lab { arguments } => tasks::lab::open(&arguments),
        Task::Setup(setup) => setup.perform(),
        Task::Run(run) => run.perform(),
        Task::New { dir } => {
            folder::create(&dir, embedded::write_course)?;
            eprintln!("Wrote the course. Go to {} and run `boardwork` to open it.", dir.display());
            Ok(())
        }
        Task::Handout(handout) => handout.perform(),
        Task::Update(update) => update.perform(),
        Task::Export(export) => export.perform(),
        Task::Grade(grade) => grade.perform(),
        Task::Nbgrader { arguments } => tasks::grade::nbgrader(&arguments),
        Task::Hub(hub) => hub.perform(),
        Task::Kernel(kernel) => kernel.perform(),
        Task::Python { arguments } => {
            let (course, toolset) = (Course::here()?, Toolset::Development);
            let mut python = setup::with_kernel(&course, toolset)?.python(toolset);
            hand_over(python.env("BOARDWORK_COURSE", course.root).args(arguments))
        }
    }
}
