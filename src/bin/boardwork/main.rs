//! The `boardwork` command: it sets up the tools, and starts the Python in `src/jupyter`.

mod arguments;
mod course;
mod embedded;
mod folder;
mod hub;
mod kernel;
mod process;
mod setup;
mod system;
mod tasks;
mod tools;

use arguments::{Arguments, Task};

fn main() {
    let Arguments { task, lab } = clap::Parser::parse();
    #[cfg(windows)]
    system::step_aside().ok();
    if let Err(error) = tasks::perform(task.unwrap_or(Task::Lab(lab))) {
        eprintln!("boardwork: {error:#}");
        std::process::exit(1);
    }
}
