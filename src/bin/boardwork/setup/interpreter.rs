//! Choosing among the Pythons that the user has.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, bail};

use crate::process::output;

/// The versions of Python 3 for which `.ci/lock-python` finds a wheel of every package.
const OLDEST: u32 = 11;
const NEWEST: u32 = 15;

/// The names of the systems that have wheels start so. MSYS2's and Cygwin's don't.
const PLATFORMS: [&str; 4] = ["linux", "macosx", "win-amd64", "win-arm64"];

pub struct Python {
    pub program: PathBuf,
    pub minor_version: u32,
    pub platform: String,
}

impl Python {
    /// The first that is known to have every wheel, or else a newer one, which may.
    pub fn find() -> Result<Self> {
        let numbered = (OLDEST..=NEWEST).rev().map(|minor| format!("python3.{minor}"));
        let names = ["python3", "python", "py"].map(String::from).into_iter().chain(numbered);
        let programs = names.flat_map(|name| which::which_all(name).into_iter().flatten());
        let mut others = Vec::new();
        for python in programs.filter_map(Self::ask) {
            if python.has_wheels() && (OLDEST..=NEWEST).contains(&python.minor_version) {
                return Ok(python);
            }
            others.push(python);
        }
        let closest = others.into_iter().max_by_key(|p| (p.has_wheels(), p.minor_version));
        let found = match closest {
            Some(newer) if newer.has_wheels() && newer.minor_version > NEWEST => return Ok(newer),
            Some(older) if older.has_wheels() => {
                format!("{} is 3.{}", older.program.display(), older.minor_version)
            }
            Some(Self { program, platform, .. }) => {
                let program = program.display();
                format!("{program} is for {platform}, which has no ready-built packages")
            }
            None => "none was found".into(),
        };
        bail!(
            "JupyterLab needs Python 3.{OLDEST} or later, but {found}. Install it from \
             https://www.python.org, or on Debian or Ubuntu: apt install python3 python3-venv"
        )
    }

    fn ask(program: PathBuf) -> Option<Self> {
        let question =
            "import sys, sysconfig; print(sys.version_info[1], sysconfig.get_platform())";
        let answer = output(Command::new(&program).args(["-I", "-c", question]))?;
        let (minor_version, platform) = answer.split_once(' ')?;
        let (minor_version, platform) = (minor_version.parse().ok()?, platform.into());
        Some(Self { program, minor_version, platform })
    }

    fn has_wheels(&self) -> bool {
        PLATFORMS.iter().any(|platform| self.platform.starts_with(platform))
    }

    /// The proxy that pip would use for this URL. Python reads Windows' and macOS's own settings.
    pub fn proxy_for(&self, url: &str) -> Option<String> {
        let question = "import sys, urllib.request as u; r = u.Request(sys.argv[1]); \
                        u.proxy_bypass(r.host) or print(u.getproxies().get(r.type, ''))";
        let answer = output(Command::new(&self.program).args(["-I", "-c", question, url]));
        answer.filter(|proxy| !proxy.is_empty())
    }
}
