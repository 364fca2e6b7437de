//! A pretend machine in a temporary folder, with a course and nothing installed.

use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use tempfile::TempDir;

use crate::stand_ins::connection_file;

pub const SETTING: &str = "BOARDWORK_PREBUILT_KERNEL";
pub const BOARDWORK: &str = env!("CARGO_BIN_EXE_boardwork");

pub fn copy_self(folder: &Path, name: &str) {
    link(&env::current_exe().unwrap(), folder, name);
}

/// A link, since a program that was only just written may still be open in another thread's child.
pub fn link(program: &Path, folder: &Path, name: &str) -> PathBuf {
    let target = folder.join(format!("{name}{EXE_SUFFIX}"));
    fs::create_dir_all(folder).unwrap();
    fs::remove_file(&target).ok();
    if cfg!(windows) || fs::hard_link(program, &target).is_err() {
        fs::copy(program, &target).unwrap();
    }
    target
}

#[track_caller]
pub fn wait_until(what: &str, has_happened: impl Fn() -> bool) {
    let started = Instant::now();
    while !has_happened() {
        assert!(started.elapsed() < Duration::from_secs(120), "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

fn write_course(course: &Path) {
    ["notebooks", "src/macros"]
        .iter()
        .for_each(|name| fs::create_dir_all(course.join(name)).unwrap());
    fs::write(course.join("Cargo.toml"), "name = \"boardwork\"").unwrap();
    fs::write(course.join("Cargo.lock"), "").unwrap();
    // The command marks with a course's own crate only if the crate has this file.
    fs::write(course.join("src/macros/census.rs"), "").unwrap();
}

pub struct Machine {
    folder: TempDir,
    pub program: PathBuf,
}

impl Machine {
    pub fn new() -> Self {
        let folder = tempfile::Builder::new().prefix("棋盘-$PATH-").tempdir().unwrap();
        let at = |name: &str| folder.path().join(name);
        for name in ["cc", "rustup", "python", "compiler"] {
            copy_self(&at("bin"), name);
        }
        #[cfg(unix)]
        std::os::unix::fs::symlink(which::which("curl").unwrap(), at("bin/curl")).unwrap();
        fs::create_dir(at("temp")).unwrap();
        write_course(&at("course"));
        Self { program: link(BOARDWORK.as_ref(), &at("bin"), "boardwork"), folder }
    }

    pub fn at(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Made when it is first asked for.
    pub fn another_course(&self, name: char) -> PathBuf {
        let course = self.at(&format!("course {name}"));
        if !course.exists() {
            write_course(&course);
        }
        course
    }

    pub fn boardwork(&self, task: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.arg(task).current_dir(self.at("course")).stdin(Stdio::null());
        command.env(SETTING, "off").env("BOARDWORK_HOME", self.at("tools"));
        command.env_remove("BOARDWORK_BUILD_DIR").env_remove("BOARDWORK_COURSE");
        command.env("XDG_CACHE_HOME", self.at("cache")).env("HOME", self.at("home"));
        command.env("TMPDIR", self.at("temp")).env("PATH", self.at("bin"));
        command.env("STAND_IN_MACHINE", self.folder.path()).env("NO_PROXY", "127.0.0.1");
        command
    }

    /// Returns the command with which Jupyter starts a kernel in this folder.
    pub fn kernel(&self, folder: &Path) -> Command {
        let mut kernel = self.boardwork("kernel");
        kernel.arg(connection_file(&self.at(""))).env_remove("JPY_PARENT_PID").current_dir(folder);
        kernel
    }

    /// The folders that `setup` ends by naming.
    pub fn set_up_in(&self, home: &str) -> Vec<String> {
        let text = says(self.boardwork("setup").env("BOARDWORK_HOME", self.at(home)), true, &[]);
        text.split_once("files in:\n").unwrap().1.lines().map(|line| line.trim().into()).collect()
    }

    pub fn built_the_kernel(&self) -> bool {
        self.at("cargo.began").exists()
    }

    #[track_caller]
    pub fn wait_for_start(&self, name: &str) {
        wait_until(name, || self.at(&format!("{name}.started")).exists());
    }

    pub fn is_running(&self, name: &str) -> bool {
        File::open(self.at(&format!("{name}.lock"))).is_ok_and(|lock| lock.try_lock().is_err())
    }

    /// Every file, with `/` between the parts of its path.
    pub fn files(&self) -> Vec<String> {
        let (mut pending, mut files) = (vec![self.folder.path().to_path_buf()], vec![]);
        while let Some(path) = pending.pop() {
            match fs::read_dir(&path) {
                Ok(entries) => pending.extend(entries.map(|entry| entry.unwrap().path())),
                Err(_) => files.push(path.strip_prefix(self.folder.path()).unwrap().to_owned()),
            }
        }
        files.sort();
        files.iter().map(|file| file.display().to_string().replace('\\', "/")).collect()
    }
}

/// A command that is running, and the name of the stand-in that it has started. Dropping this value
/// ends them both.
pub struct Running<'a>(&'a Machine, Child, &'static str);

impl<'a> Running<'a> {
    pub fn start(machine: &'a Machine, command: &mut Command, stand_in: &'static str) -> Self {
        fs::remove_file(machine.at(&format!("{stand_in}.started"))).ok();
        let running = Self(machine, command.stderr(Stdio::null()).spawn().unwrap(), stand_in);
        machine.wait_for_start(stand_in);
        running
    }

    /// Starts a kernel for a notebook in this course, with no set-up before it.
    pub fn kernel(machine: &'a Machine, course: &Path) -> Self {
        Self::start(machine, &mut machine.kernel(course), "evcxr")
    }

    /// Returns the folder of the crate that the kernel loaded at its start.
    pub fn loaded_crate(&self) -> Option<PathBuf> {
        let seen = fs::read_to_string(self.0.at("kernel.txt")).unwrap();
        Some(seen.split_once("\nboardwork = ")?.1.split('"').nth(1)?.into())
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.1.kill().and_then(|()| self.1.wait()).unwrap();
        wait_until("the stand-in's end", || !self.0.is_running(self.2));
    }
}

#[track_caller]
pub fn says(command: &mut Command, should_succeed: bool, phrases: &[&str]) -> String {
    // A file, since under Wine a read from a pipe can go on waiting after the command has ended.
    let log = tempfile::NamedTempFile::new().unwrap();
    let [out, err] = [(); 2].map(|()| log.as_file().try_clone().unwrap());
    let status = command.stdout(out).stderr(err).status().unwrap();
    let text = String::from_utf8_lossy(&fs::read(&log).unwrap()).into_owned();
    assert_eq!(status.success(), should_succeed, "{text}");
    for phrase in phrases {
        assert!(text.contains(phrase), "no `{phrase}` in:\n{text}");
    }
    text
}
