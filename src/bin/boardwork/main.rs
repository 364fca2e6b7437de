//! The `boardwork` command: thin glue over cargo, pip and Jupyter's own tools.

mod builds;
mod course;
mod folder;
mod install;
mod setup;
mod tools;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use clap::{Parser, Subcommand};

use course::Course;
use tools::{Tools, Toolset, succeed};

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
    Setup,
    /// Run notebooks without a browser, and fail on an error, a panic or a stale saved output
    Run {
        /// Refresh the saved outputs instead of comparing with them
        #[arg(long)]
        save: bool,
        /// Use a plain evcxr kernel: no warm build folder, and not offline
        #[arg(long)]
        stock: bool,
        /// Files, or lesson numbers such as 07 [default: every lesson]
        notebooks: Vec<PathBuf>,
    },
    /// Write a complete copy of the course into a new folder
    New { dir: PathBuf },
    /// Write the students' copy of this course, without solutions, teacher's notes or outputs
    Handout { dir: PathBuf },
    /// Write this course as a static site with slides
    Export { dir: PathBuf },
    /// Run nbgrader in this course's `grading` folder, installing it if needed
    #[command(disable_help_flag = true)]
    Nbgrader {
        /// Passed on to nbgrader
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Serve this course to a room with JupyterHub, installing it if needed
    Hub {
        /// Passed on to JupyterHub
        #[arg(last = true)]
        arguments: Vec<OsString>,
    },
    /// What Jupyter starts: evcxr in a warm build folder
    #[command(hide = true)]
    Kernel { connection_file: PathBuf },
    /// Run Python with the test and lint tools, in the course's Jupyter environment
    #[command(hide = true)]
    Python {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
}

fn main() -> ExitCode {
    let Arguments { task, lab_arguments } = Arguments::parse();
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
        Task::Lab { arguments } => lab(&arguments),
        Task::Setup => {
            let course = Course::here()?;
            let tools = setup::everything(&course)?;
            succeed(tools.script(Toolset::Lab, "first_cell.py").current_dir(course.notebooks()))?;
            eprintln!("Ready: a cell ran. The tools are in {}.", tools.home.display());
            Ok(())
        }
        Task::Run { save, stock, notebooks } => run(save, stock, &notebooks),
        Task::New { dir } => {
            folder::create(&dir, course::write_shipped)?;
            eprintln!("Wrote the course. Go to {} and run `boardwork` to open it.", dir.display());
            Ok(())
        }
        Task::Handout { dir } => generate(&dir, "handout.py", Course::copy_all_but_notebooks),
        Task::Export { dir } => generate(&dir, "export.py", |_, _| Ok(())),
        Task::Nbgrader { arguments } => {
            let grading = Course::here()?.root.join("grading");
            std::fs::create_dir_all(&grading)?;
            hand_over(
                prepared(Toolset::Grading)?
                    .args(["-m", "nbgrader"])
                    .args(arguments)
                    .current_dir(grading),
            )
        }
        Task::Hub { arguments } => hub(&arguments),
        Task::Kernel { connection_file } => builds::run_kernel(&Tools::locate()?, &connection_file),
        Task::Python { arguments } => hand_over(prepared(Toolset::Development)?.args(arguments)),
    }
}

/// The Python of a toolset, with everything set up for the course in this folder.
fn prepared(toolset: Toolset) -> Result<Command> {
    let course = Course::here()?;
    let tools = setup::everything(&course)?;
    setup::python_only(toolset)?;
    let mut python = tools.python(toolset);
    python.env("BOARDWORK_COURSE", &course.root);
    Ok(python)
}

fn lab(arguments: &[OsString]) -> Result<()> {
    let course = Course::here()?;
    let tools = setup::everything(&course)?;
    {
        // Two first launches would each make a signing key.
        let _lock = tools.lock()?;
        succeed(tools.script(Toolset::Lab, "trust.py").arg(course.notebooks()))?;
    }
    eprintln!(
        "Opening JupyterLab. If no browser appears, open the address below. Ctrl-C twice stops it."
    );
    hand_over(
        tools
            .python(Toolset::Lab)
            .args(["-m", "jupyterlab"])
            .args(arguments)
            .current_dir(&course.root),
    )
}

fn run(save: bool, stock: bool, names: &[PathBuf]) -> Result<()> {
    let course = Course::here()?;
    let notebooks = course.find_notebooks(names)?;
    let tools = setup::everything(&course)?;
    let mut runner = tools.script(Toolset::Lab, "run_notebooks.py");
    if stock {
        tools.use_stock_kernel(&mut runner);
    }
    hand_over(runner.args(save.then_some("--save")).arg("--").args(notebooks))
}

/// Fills a new folder from the course's notebooks, with a script.
fn generate(dir: &Path, script: &str, start: fn(&Course, &Path) -> Result<()>) -> Result<()> {
    let course = Course::here()?;
    folder::require_unused(dir)?;
    course.require_outside_sources(dir)?;
    let tools = setup::python_only(Toolset::Lab)?;
    folder::create(dir, |draft| {
        start(&course, draft)?;
        let done =
            tools.script(Toolset::Lab, script).arg(course.notebooks()).arg(draft).status()?;
        ensure!(done.success(), "nothing was written to {}", dir.display());
        Ok(())
    })?;
    eprintln!("Wrote {}.", dir.display());
    Ok(())
}

fn hub(arguments: &[OsString]) -> Result<()> {
    ensure!(cfg!(unix), "JupyterHub needs Linux or another Unix");
    which::which("configurable-http-proxy").context(
        "JupyterHub needs configurable-http-proxy. \
         On Debian or Ubuntu: apt install node-configurable-http-proxy",
    )?;
    let config = Tools::locate()?.glue.join("config").join("jupyterhub_config.py");
    hand_over(prepared(Toolset::Hub)?.args(["-m", "jupyterhub", "-f"]).arg(config).args(arguments))
}

/// Lets the command take this process's place, so that it gets Ctrl-C and sets the exit code.
fn hand_over(command: &mut Command) -> Result<()> {
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(command)).context("couldn't start Python");
    #[cfg(not(unix))]
    {
        ctrlc::set_handler(|| ())?;
        std::process::exit(command.status()?.code().unwrap_or(1))
    }
}
