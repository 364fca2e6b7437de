//! How evcxr builds, and what it does before its first cell.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use serde_json::json;

use super::shared::{PROFILE, SharedBuild};
use crate::process::put_first;
use crate::tools::{RUST, Tools, rust_path};

/// evcxr's own part of a build folder. It overwrites cargo's settings there, so ours lie above it.
pub const PACKAGE: &str = "package";

/// evcxr resolves dependencies afresh at each start, so online it would always need the network.
const OFFLINE: &str = "[evcxr]\noffline_mode = true\n";

/// Unlike `use`, `#[macro_use]` reaches every module. Beside an error, evcxr would show the warnings
/// of every earlier cell as errors too.
const PRELUDE: &str = "#![allow(warnings)]\n#[macro_use] extern crate boardwork_printing;";

/// Uses the course's crate as a lesson does.
const FIGURE: &str = "{
    use boardwork::prelude::*;
    let columns = vec![1, 3, 0, 2].into_iter().map(|col| col + 0).collect_vec();
    draw::queens(4, &columns).titled(&format!(\"{columns:?}\"))
}";

#[derive(Clone, Copy, Default)]
pub struct Settings<'a> {
    /// The build whose crate to load while the student reads the first screen.
    pub build: Option<&'a SharedBuild>,
    /// Set-up's test, to run at the start. A student's kernel has none.
    pub cell: &'a str,
}

impl Settings<'_> {
    /// Makes evcxr build in this folder, and writes its settings there.
    pub fn apply(self, evcxr: &mut Command, tools: &Tools, folder: &Path) -> Result<()> {
        let config = folder.join("settings");
        fs::create_dir_all(&config)?;
        fs::write(config.join("evcxr.toml"), OFFLINE)?;
        fs::write(config.join("prelude.rs"), self.prelude(tools)?)?;
        evcxr.env("EVCXR_TMPDIR", folder.join(PACKAGE)).env("EVCXR_CONFIG_DIR", config);
        evcxr.env("RUSTUP_TOOLCHAIN", RUST).env("RUST_SRC_PATH", tools.library_sources());

        // A compiled cell looks for the standard library by a relative path. evcxr moves the cell up
        // a folder, which breaks that path unless it climbs as far as the root, as it does from /tmp.
        let library_path = match env::consts::OS {
            "windows" => "PATH",
            "macos" => "DYLD_FALLBACK_LIBRARY_PATH",
            _ => "LD_LIBRARY_PATH",
        };
        let standard_library =
            rust_path("target-libdir").context("Rust is missing: run `boardwork setup`")?;
        put_first(evcxr, library_path, standard_library);
        Ok(())
    }

    fn prelude(self, tools: &Tools) -> Result<String> {
        let printing = json!(path_for_evcxr(&tools.printing())?);
        let mut dependencies = format!(":dep boardwork_printing = {{ path = {printing} }}\n");
        let mut warm_up = String::new();
        if let Some(build) = self.build {
            let root = json!(path_for_evcxr(&build.sources().root)?);
            dependencies +=
                &format!(":dep boardwork = {{ path = {root}, default-features = false }}\n");
            // A `let` with no type makes evcxr load its type analysis, which set-up has no use for.
            // The variable is dropped, since one that is kept slows every cell.
            warm_up = match self.cell {
                "" => format!("let warm_up = {FIGURE};\ndrop(warm_up);"),
                _ => format!("drop({FIGURE});"),
            };
        }
        Ok(format!("{dependencies}{PRELUDE}\n{warm_up}\n{}\n", self.cell))
    }
}

/// Returns a crate's folder as a `:dep` line should name it.
pub fn path_for_evcxr(folder: &Path) -> Result<String> {
    let path = folder.canonicalize()?.display().to_string();
    if cfg!(windows) {
        // evcxr doesn't undo escapes, and takes a path that starts with doubled ones for relative.
        return Ok(path.replace(r"\\?\UNC\", r"\\").replace(r"\\?\", "").replace('\\', "/"));
    }
    Ok(path)
}

/// Gives a build folder the profile, and cargo's settings for finding the crate's dependencies.
pub fn configure_cargo(folder: &Path, dependencies: &str) -> Result<()> {
    fs::create_dir_all(folder.join(".cargo"))?;
    Ok(fs::write(folder.join(".cargo/config.toml"), format!("{PROFILE}\n{dependencies}"))?)
}
