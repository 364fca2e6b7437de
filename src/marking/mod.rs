//! The program that marks one answer. `boardwork grade` writes it, and this is its `main`.
//!
//! The teacher's check is compiled with this crate. The answer is compiled with the two `facades` in
//! place of this crate and the standard library, and they have only what computes. The `screen`
//! refuses the few words that could reach round them.

#[cfg(target_os = "linux")]
mod landlock;

use std::any::Any;
use std::error::Error;
use std::fs::File;
use std::io::{self, Write};

pub use std::{compile_error, include};

pub use boardwork_macros::screen;

use crate::check::Verdict;
use crate::mode;
use crate::sandbox::{Stop, caught, on_large_stack};

/// Runs the check, and writes its verdict to a file, which is out of the answer's reach as the
/// standard output isn't. The seed comes on the standard input.
pub fn run<T: Any>(check: fn() -> T) -> Result<(), Box<dyn Error>> {
    // Only this shell is generic, so only this is compiled again with each answer.
    run_dyn(&|| Box::new(check()))
}

fn run_dyn(check: &(dyn Fn() -> Box<dyn Any> + Sync)) -> Result<(), Box<dyn Error>> {
    mode::start_marking();
    let seed = io::read_to_string(io::stdin())?.parse()?;
    let mut file = File::create("verdict")?;
    #[cfg(target_os = "linux")]
    landlock::shut_out_the_system();

    let judge = || on_large_stack(|| caught(|| check().downcast::<Verdict>().ok()));
    let mut judged = judge()?;
    if judged.as_ref().is_ok_and(|verdict| verdict.as_ref().is_some_and(|v| v.passed())) {
        mode::go_further(seed);
        judged = judge()?;
    }
    Ok(file.write_all(fields(judged).join("\0").as_bytes())?)
}

/// The kind, the sentence, and then what else a verdict has. A check may also be a plain `assert!`.
fn fields(judged: Result<Option<Box<Verdict>>, Stop>) -> Vec<String> {
    match judged {
        Ok(Some(verdict)) => verdict.fields(),
        Ok(None) => vec!["passed".into()],
        Err(stop) if stop.is_todo() => vec!["unfinished".into()],
        Err(stop) => vec!["wrong".into(), stop.to_string()],
    }
}
