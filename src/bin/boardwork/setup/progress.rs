//! One line of progress for each slow step. Where there is no terminal to redraw, as in a log, a
//! step prints a line when it starts and another when it ends.

use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

use crate::process::Logged;

const TICK: Duration = Duration::from_millis(100);

pub const TRY_AGAIN: &str = "Check the network, and set HTTPS_PROXY if it needs a proxy. Then run \
                             boardwork again to carry on from here";

static LINES: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

pub struct Step {
    line: ProgressBar,
}

impl Step {
    pub fn start(title: &str) -> Self {
        let layout = ProgressStyle::with_template("==> {prefix} {elapsed_precise} {wide_msg:.dim}");
        let style = layout.unwrap_or_else(|_| ProgressStyle::default_spinner());
        let line = LINES.add(ProgressBar::no_length().with_style(style));
        line.set_prefix(title.to_string());
        line.enable_steady_tick(TICK);
        if LINES.is_hidden() {
            eprintln!("==> {title}");
        }
        Self { line }
    }

    /// Puts a program's latest words on the step's line, as a sign of life.
    pub fn show(&self, words: &str) {
        self.line.set_message(words.trim().replace(char::is_control, ""));
    }

    /// Runs a program, and keeps what it prints for the error.
    pub fn run(&self, command: &mut Command) -> Result<()> {
        let mut program = Logged::start(command)?;
        loop {
            if let Some(status) = program.follow(TICK, &|words| self.show(words))? {
                let name = command.get_program().display();
                ensure!(status.success(), "{name} failed ({status}){}", program.last_lines());
                return Ok(());
            }
        }
    }

    /// The same, for a program that needs the network.
    pub fn fetch(&self, command: &mut Command) -> Result<()> {
        self.run(command).map_err(|error| anyhow!("{error}\n{TRY_AGAIN}"))
    }

    pub fn done(self) -> Result<()> {
        let (title, seconds) = (self.line.prefix(), self.line.elapsed().as_secs());
        drop(self);
        let action = title.split(" (").next().unwrap_or_default();
        say(&format!("==> {action}: done in {seconds} s"));
        Ok(())
    }
}

impl Drop for Step {
    fn drop(&mut self) {
        self.line.finish_and_clear();
        LINES.remove(&self.line);
    }
}

/// Prints above the steps that are running.
pub fn say(text: &str) {
    LINES.suspend(|| eprintln!("{text}"));
}

/// Takes the running steps off the screen, so that they can't draw over an error.
pub fn clear() {
    LINES.clear().ok();
    LINES.set_draw_target(indicatif::ProgressDrawTarget::hidden());
}
