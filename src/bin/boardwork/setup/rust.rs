//! The pinned compiler, with the sources from which the kernel works out the types of variables.

use std::env;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::progress::Step;
use crate::folder;
use crate::process::output;
use crate::tools::{RUST, Tools, rust_path};

const LIBRARY: &str = "lib/rustlib/src/rust/library";

pub fn require_prerequisites() -> Result<()> {
    ensure!(which::which("rustup").is_ok(), "rustup is missing. Install it from https://rustup.rs");
    // Windows keeps its linker off the PATH, and there rustc's own error says what to install.
    ensure!(
        env::consts::OS == "windows" || output(Command::new("cc").arg("--version")).is_some(),
        "Rust needs a linker, and `cc` is missing. \
         On Debian or Ubuntu: apt install build-essential. On macOS: xcode-select --install"
    );
    Ok(())
}

pub fn install(tools: &Tools) -> Result<()> {
    install_toolchain()?;
    // evcxr would ask cargo about the whole library, which takes crates from its cache or the network.
    // It reads a copy of the main three as it stands, and in half the time.
    let copy = tools.library_sources();
    folder::keep_whole(&copy, || {
        let library = rust_path("sysroot").context("Rust is missing")?.join(LIBRARY);
        let copy_crate = |name| folder::copy(&library.join(name), &copy.join(name), &|_| true);
        ["core", "alloc", "std"].into_iter().try_for_each(copy_crate)
    })
}

fn install_toolchain() -> Result<()> {
    let arguments: &[&str] = match rust_path("sysroot") {
        Some(sysroot) if sysroot.join(LIBRARY).exists() => return Ok(()),
        Some(_) => &["component", "add", "rust-src", "--toolchain", RUST],
        None => &["toolchain", "install", RUST, "--profile", "minimal", "--component", "rust-src"],
    };
    let step = Step::start(&format!("Installing Rust {RUST} and its sources"));
    step.fetch(Command::new("rustup").args(arguments))?;
    step.done()
}
