//! The subcommands. Each takes its arguments, sets up what it needs, and starts Python.

pub mod export;
pub mod grade;
pub mod handout;
pub mod hub;
pub mod lab;
pub mod run;
pub mod setup;
pub mod update;

use anyhow::{Result, ensure};

/// The choice of lessons, for the subcommands that take one.
#[derive(clap::Args)]
struct Choice {
    /// Only these lessons, by number or name, such as 00,01
    #[arg(long, value_delimiter = ',')]
    lessons: Vec<String>,
}

/// A handout comes without the packages that only a teacher needs.
fn require_package(name: &str) -> Result<()> {
    ensure!(
        crate::embedded::JUPYTER.contains(format!("boardwork/{name}/__init__.py")),
        "that is a teacher's command, and this boardwork was built from a handout. Use the one \
         from the teacher's course"
    );
    Ok(())
}
