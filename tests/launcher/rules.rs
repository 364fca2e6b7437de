//! What the real programs do with the strings that they are given, for their stand-ins to apply.

use std::env;
use std::path::Path;

use regex_lite::{Captures, Regex};
use serde_json::json;

/// The dependencies that evcxr 0.22 would write for cargo, or why it would die.
pub fn evcxr_starts(folder: &str, prelude: &str) -> Result<Vec<String>, String> {
    // Its `runtime.rs` splits the order to load a cell at spaces.
    if folder.contains(' ') || !Path::new(folder).is_absolute() {
        return Err(format!("can't load a cell from {folder}"));
    }
    let dependency = |line| {
        let line = with_absolute_path(line)?;
        cargo_finds_a_crate(&line).map(|()| line)
    };
    prelude.lines().filter_map(|line| line.strip_prefix(":dep ")).map(dependency).collect()
}

/// Its `crate_config.rs` takes what is between the quotes as it stands, escapes and all.
fn with_absolute_path(line: &str) -> Result<String, String> {
    let Some(found) = Regex::new(r#"path *= *"([^"]+)""#).unwrap().captures(line) else {
        return Ok(line.into());
    };
    let path = Path::new(&found[1]);
    if path.is_absolute() {
        return Ok(line.into());
    }
    let absolute = path.canonicalize().map_err(|error| format!("{error}: {path:?}"))?;
    Ok(line.replace(&found[0], &format!("path = {}", json!(absolute))))
}

/// Cargo does undo the escapes, which for a path are the same in TOML as in JSON.
pub fn cargo_finds_a_crate(dependency: &str) -> Result<(), String> {
    let quoted = Regex::new(r#"path = ("(?:[^"\\]|\\.)*")"#).unwrap().captures(dependency).unwrap();
    let path: String = serde_json::from_str(&quoted[1]).map_err(|error| error.to_string())?;
    let manifest = Path::new(&path).join("Cargo.toml");
    manifest.is_file().then_some(()).ok_or(format!("failed to read {}", manifest.display()))
}

/// jupyter_client takes each variable of a kernel's specification for a `string.Template`.
pub fn as_jupyter_fills_in(value: &str) -> String {
    let filled = |found: &Captures| match &found[1] {
        "$" => "$".into(),
        name => env::var(name.trim_matches(['{', '}'])).unwrap_or(found[0].into()),
    };
    Regex::new(r"\$(\$|\w+|\{\w+\})").unwrap().replace_all(value, filled).into()
}
