//! Where a prebuilt kernel comes from: evcxr's own release, or the place that the user names.

mod download;
mod unpack;

use std::process::Command;
use std::{env, fs, path};

use anyhow::{Context, Result, anyhow, ensure};
use itertools::Itertools;
use sha2::{Digest, Sha256};

use super::progress::say;
use crate::process::output;
use crate::tools::{EVCXR, rust_path};

const SETTING: &str = "BOARDWORK_PREBUILT_KERNEL";
const RELEASES: &str = "https://github.com/evcxr/evcxr/releases/download";
const PUBLISHED: [&str; 3] =
    ["x86_64-unknown-linux-gnu", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"];
/// The release for Linux doesn't start with an older C library.
const GLIBC: (u32, u32) = (2, 39);
/// Many times the kernel's size, packed or not.
const MAX_BYTES: u64 = 300_000_000;

pub struct Archive {
    /// A URL, or a file's full path.
    pub place: String,
    checksum: Option<String>,
}

impl Archive {
    /// The archive, or else why there is none. A mistake in the setting is the outer error, since ten
    /// minutes of building would be a poor answer to it.
    pub fn chosen() -> Result<Result<Self>> {
        let setting = env::var_os(SETTING).unwrap_or_default();
        // Windows keeps the quotes around a value, and adds them when a path is copied.
        match setting.to_string_lossy().trim().trim_matches('"') {
            "" => Ok(Self::published()),
            off if off.eq_ignore_ascii_case("off") => Ok(Err(anyhow!("{SETTING} is off"))),
            named => Self::parse(named).map(Ok).with_context(|| {
                format!(
                    "{SETTING} must be `off`, or an https URL, a file or a folder, with \
                     `#sha256=CHECKSUM` after it if you like. It is `{named}`"
                )
            }),
        }
    }

    fn published() -> Result<Self> {
        let system = system()?;
        ensure!(PUBLISHED.contains(&&*system), "evcxr publishes none for {system}");
        if system.contains("linux") {
            require_new_glibc()?;
        }
        Self::parse(&format!("{RELEASES}/v{EVCXR}/"))
    }

    fn parse(setting: &str) -> Result<Self> {
        let (place, checksum) = match setting.rsplit_once("#sha256=") {
            Some((place, checksum)) => (place, Some(checksum.to_ascii_lowercase())),
            None => (setting, None),
        };
        let is_checksum = |sum: &str| sum.len() == 64 && sum.chars().all(|c| c.is_ascii_hexdigit());
        ensure!(checksum.as_deref().is_none_or(is_checksum), "a checksum is 64 hexadecimal digits");
        let place = if place.contains("://") {
            download::require_safe(place, checksum.is_some())?;
            if place.ends_with('/') { place.to_owned() + &file_name()? } else { place.into() }
        } else {
            let path = path::absolute(place)?;
            ensure!(path.exists(), "there is no {}", path.display());
            if path.is_dir() { path.join(file_name()?) } else { path }.display().to_string()
        };
        Ok(Self { place, checksum })
    }

    /// The kernel's program. Everything happens in memory, so a failure leaves nothing behind.
    pub fn kernel(&self) -> Result<Vec<u8>> {
        let place = &self.place;
        let packed = match place.contains("://") {
            true => download::get(place),
            false => fs::File::open(place).map_err(Into::into).and_then(unpack::read),
        };
        let packed = packed.with_context(|| format!("couldn't get {place}"))?;
        let actual: String = Sha256::digest(&packed).iter().map(|b| format!("{b:02x}")).collect();
        match &self.checksum {
            Some(expected) => {
                ensure!(actual == *expected, "{place} has the checksum {actual}, not {expected}");
            }
            None => say(&format!("==> The unverified archive is {place}#sha256={actual}")),
        }
        unpack::kernel(&packed)
            .with_context(|| format!("{place} isn't a sound archive of the kernel"))
    }
}

fn require_new_glibc() -> Result<()> {
    let answer = output(Command::new("getconf").arg("GNU_LIBC_VERSION")).unwrap_or_default();
    let numbers = answer.split([' ', '.']).filter_map(|part| part.parse().ok());
    let (major, minor) = GLIBC;
    ensure!(
        numbers.take(2).collect_tuple().is_none_or(|version: (u32, u32)| version >= GLIBC),
        "evcxr's needs glibc {major}.{minor}, and this system has {answer}"
    );
    Ok(())
}

fn system() -> Result<String> {
    Ok(rust_path("host-tuple").context("rustc didn't name this system")?.display().to_string())
}

/// As in evcxr's releases.
fn file_name() -> Result<String> {
    let ending = if cfg!(windows) { "zip" } else { "tar.gz" };
    Ok(format!("evcxr_jupyter-v{EVCXR}-{}.{ending}", system()?))
}
