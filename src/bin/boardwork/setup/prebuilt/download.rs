//! Downloading with curl, which comes with Windows and macOS, and which knows the user's
//! certificates. A TLS library of our own would need a C compiler and lengthen the first build.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::unpack;
use crate::setup::interpreter::Python;
use crate::system::ProcessTree;

/// A download that gets less than a kilobyte a second for this long has stalled.
const SECONDS: &str = "20";

/// We run what we download, so nobody on the way may be able to change it.
pub fn require_safe(url: &str, has_checksum: bool) -> Result<()> {
    let (scheme, rest) = url.split_once("://").unwrap_or_default();
    let server = rest.split('/').next().unwrap_or_default();
    let host = server.trim_end_matches(char::is_numeric).strip_suffix(':').unwrap_or(server);
    let is_loopback = ["127.0.0.1", "[::1]", "localhost"].contains(&host);
    ensure!(
        scheme == "https" || scheme == "http" && (has_checksum || is_loopback),
        "a URL must begin with https://, or with http:// if it has a checksum"
    );
    Ok(())
}

pub fn get(url: &str) -> Result<Vec<u8>> {
    let mut curl = Command::new("curl");
    curl.args(["--silent", "--show-error", "--fail", "--globoff"]);
    curl.args(["--location", "--proto-redir", "=https", "--connect-timeout", SECONDS]);
    curl.args(["--speed-limit", "1000", "--speed-time", SECONDS, "--url", url]);
    // curl knows only the proxies that variables name, and not the one in the system's settings.
    let proxy = Python::find().ok().and_then(|python| python.proxy_for(url));
    curl.envs(proxy.map(|proxy| ("all_proxy", proxy)));
    curl.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut curl = ProcessTree::start(&mut curl)?;
    let contents = unpack::read(curl.root.stdout.take().context("curl has no output")?)?;
    let complaint = unpack::read(curl.root.stderr.take().context("curl has no output")?)?;
    ensure!(curl.root.wait()?.success(), "{}", String::from_utf8_lossy(&complaint).trim());
    Ok(contents)
}
