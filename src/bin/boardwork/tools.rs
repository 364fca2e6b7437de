//! The per-user folder of tools, and the environment in which they run.

use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io, path};

use anyhow::{Context, Result};
use serde_json::json;

use crate::embedded::{self, JUPYTER};
use crate::folder;
use crate::process::{output, put_first};

/// Pinned together, since a newer Rust can break an older kernel. See also rust-toolchain.toml.
pub const RUST: &str = "1.95.0";
pub const EVCXR: &str = "0.22.0";

const HOMELESS: &str = "no home folder: set BOARDWORK_HOME";

/// A set of Python packages, and their lock. Each set has an environment of its own, so nbgrader's
/// extensions never appear in a lesson.
pub type Toolset = (&'static str, &'static str);
pub const LAB: Toolset = ("JupyterLab", include_str!("../../jupyter/requirements/lab.txt"));
pub const GRADING: Toolset = ("nbgrader", include_str!("../../jupyter/requirements/grading.txt"));
pub const HUB: Toolset = ("JupyterHub", include_str!("../../jupyter/requirements/hub.txt"));
pub const DEVELOPMENT: Toolset =
    ("test-tools", include_str!("../../jupyter/requirements/development.txt"));

#[derive(Clone)]
pub struct Tools {
    pub toolset: Toolset,
    pub home: PathBuf,
    /// This command's scripts, settings and kernel specifications.
    pub unpacked: PathBuf,
}

impl Tools {
    pub fn locate(toolset: Toolset) -> Result<Self> {
        let home = match env::var_os("BOARDWORK_HOME").filter(|home| !home.is_empty()) {
            Some(home) => path::absolute(home)?,
            // The Microsoft Store's Python writes to a private copy of AppData, which we can't see.
            None if cfg!(windows) => dirs::home_dir().context(HOMELESS)?.join(".boardwork"),
            None => dirs::data_local_dir().context(HOMELESS)?.join("boardwork"),
        };
        // Named by its contents, so that different versions of the command never share one.
        let name = fingerprint((embedded::contents(&JUPYTER), env::current_exe()?, &home));
        Ok(Self { unpacked: home.join("unpacked").join(name), home, toolset })
    }

    /// Waits until no other copy of the command is changing the tools.
    pub fn lock(&self) -> Result<File> {
        let unwritable = || {
            format!("can't write to {}; set BOARDWORK_HOME to another folder", self.home.display())
        };
        fs::create_dir_all(self.home.join("jupyter")).with_context(unwritable)?;
        let lock = lock_file(&self.home.join("setup.lock")).with_context(unwritable)?;
        // On Windows, locking a file that we have locked already would wait for ever.
        if lock.try_lock().is_err() {
            eprintln!("Waiting for another boardwork to finish setting up...");
            lock.lock()?;
        }
        Ok(lock)
    }

    pub fn unpack(&self) -> Result<()> {
        if !self.printing().exists() {
            let files = boardwork_printing::FILES;
            folder::create(&self.printing(), |draft| embedded::write(draft, files))?;
        }
        if self.unpacked.exists() {
            return Ok(());
        }
        let program = env::current_exe()?;
        folder::create(&self.unpacked, |draft| {
            embedded::write(draft, embedded::contents(&JUPYTER))?;
            self.specify_kernel(draft, &program, &[])?;
            self.specify_kernel(&draft.join("stock"), &program, &["--stock"])
        })
    }

    /// Tells a Jupyter that reads this folder to start its kernels through the program.
    pub fn specify_kernel(&self, data_folder: &Path, program: &Path, flags: &[&str]) -> Result<()> {
        let program = program.display().to_string();
        let argv = [&[&*program, "kernel", "{connection_file}"], flags].concat();
        // Jupyter fills in any `$name` here.
        let home = self.home.display().to_string().replace('$', "$$");
        let specification = json!({
            "argv": argv, "display_name": "Rust", "language": "rust",
            "interrupt_mode": "message", "env": {"BOARDWORK_HOME": home},
        });
        embedded::write(data_folder, [("kernels/rust/kernel.json", specification.to_string())])
    }

    /// The crate with the kernel's `print!`. Cargo builds it again if its path changes, so it lies
    /// apart from the other unpacked files, whose path changes more often.
    pub fn printing(&self) -> PathBuf {
        self.home
            .join("unpacked")
            .join(format!("printing-{}", fingerprint(boardwork_printing::FILES)))
    }

    pub fn library_sources(&self) -> PathBuf {
        self.home.join(format!("rust-sources-{RUST}"))
    }

    pub fn evcxr_root(&self) -> PathBuf {
        self.home.join(format!("evcxr-{EVCXR}"))
    }

    pub fn evcxr(&self) -> PathBuf {
        self.evcxr_root().join("bin").join(format!("evcxr_jupyter{}", env::consts::EXE_SUFFIX))
    }

    pub fn environment(&self) -> PathBuf {
        let (name, lock) = self.toolset;
        self.home.join(format!("{name}-{}", fingerprint(lock)))
    }

    /// The toolset's Python, cut off from the user's own Jupyter settings and kernels.
    pub fn python(&self) -> Command {
        let scripts = self.environment().join(if cfg!(windows) { "Scripts" } else { "bin" });
        let mut python = Command::new(scripts.join(format!("python{}", env::consts::EXE_SUFFIX)));
        put_first(&mut python, "PATH", scripts);
        let is_jupyters = |name: &OsString| {
            ["JUPYTER", "EVCXR_"].iter().any(|p| name.to_string_lossy().starts_with(p))
        };
        for (name, _) in env::vars_os().filter(|(name, _)| is_jupyters(name)) {
            python.env_remove(name);
        }
        let state = self.home.join("jupyter");
        python
            .env("JUPYTER_CONFIG_DIR", state.join("config"))
            .env("JUPYTER_DATA_DIR", state.join("data"))
            .env("IPYTHONDIR", state.join("ipython"))
            .env("JUPYTER_CONFIG_PATH", self.unpacked.join("config"))
            .env("JUPYTER_PATH", &self.unpacked)
            .env("PYTHONPATH", &self.unpacked)
            .env("PYTHONUTF8", "1")
            // On Windows, pyzmq announces a workaround of its own, which needs nothing of the user.
            .env("PYTHONWARNINGS", "ignore:Proactor event loop:RuntimeWarning")
            .env_remove("PYTHONHOME")
            // Packages are installed uncompiled, so this would add seconds to every start.
            .env_remove("PYTHONDONTWRITEBYTECODE")
            .env("EVCXR_CONFIG_DIR", self.unpacked.join("nowhere"))
            .env("BOARDWORK_HOME", &self.home)
            .env("RUSTUP_TOOLCHAIN", RUST);
        python
    }

    /// Calls `main` in a module of `src/jupyter`. `-P` stops a user's file from standing in for one.
    pub fn script(&self, module: &str) -> Command {
        let mut python = self.python();
        python.args(["-P", "-m", "boardwork", module]);
        python
    }
}

/// Opens a file to lock. It isn't emptied, since another process may have locked it.
pub fn lock_file(path: &Path) -> io::Result<File> {
    File::options().write(true).create(true).truncate(false).open(path)
}

/// The pinned cargo.
pub fn cargo(arguments: &[&str]) -> Command {
    let mut rustup = Command::new("rustup");
    rustup.args(["run", RUST, "cargo"]).args(arguments);
    rustup
}

/// One of the pinned compiler's folders, if it is installed.
pub fn rust_path(name: &str) -> Option<PathBuf> {
    output(Command::new("rustup").args(["run", RUST, "rustc", "--print", name])).map(PathBuf::from)
}

/// A short name for a value. It needn't be secure, only the same from run to run.
pub fn fingerprint(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:08x}", hasher.finish() >> 32)
}
