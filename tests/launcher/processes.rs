//! Kernels: how they start, and that they end.

use std::fs;
use std::process::{Child, Command, Stdio};

use crate::machine::{Machine, Running, says, wait_until};

crate::tests![
    a_kernel_ends_with_the_jupyter_that_started_it,
    a_forced_restart_ends_the_compiler_too,
    a_kernel_loads_the_crate_only_if_it_is_known_to_build,
    a_user_named_in_chinese_with_a_space_gets_a_warm_kernel,
    the_opening_message_says_how_many_presses_stop_jupyter,
    #[cfg(windows)]
    cargo_can_replace_the_command_while_the_course_is_open,
];

/// JupyterLab, with a kernel that is compiling.
struct Lab<'a>(&'a Machine, Child);

impl<'a> Lab<'a> {
    fn open(machine: &'a Machine) -> Self {
        Self::open_with(machine, &mut machine.boardwork("lab"))
    }

    fn open_with(machine: &'a Machine, command: &mut Command) -> Self {
        let lab = Self(machine, command.stderr(Stdio::null()).spawn().unwrap());
        for name in ["jupyter", "evcxr", "compiler", "relay"] {
            machine.wait_for_start(name);
            assert!(machine.is_running(name));
        }
        lab
    }

    fn ends_its_kernel_at(&self, event: &str) {
        fs::write(self.0.at(event), "").unwrap();
        wait_until("the kernel's end", || {
            !["evcxr", "compiler", "relay"].iter().any(|name| self.0.is_running(name))
        });
    }
}

impl Drop for Lab<'_> {
    fn drop(&mut self) {
        fs::write(self.0.at("crash"), "").unwrap();
        self.1.wait().unwrap();
    }
}

fn a_kernel_ends_with_the_jupyter_that_started_it() {
    Lab::open(&Machine::new()).ends_its_kernel_at("crash");
}

fn a_forced_restart_ends_the_compiler_too() {
    let machine = Machine::new();
    let lab = Lab::open(&machine);
    lab.ends_its_kernel_at("restart");
    assert!(machine.is_running("jupyter"));
}

fn a_kernel_loads_the_crate_only_if_it_is_known_to_build() {
    let machine = Machine::new();
    let seen = || fs::read_to_string(machine.at("kernel.txt")).unwrap();
    Lab::open(&machine).ends_its_kernel_at("crash");
    assert!(seen().contains("\nboardwork = "));
    let variable = match std::env::consts::OS {
        "windows" => "\nPATH",
        "macos" => "DYLD_FALLBACK_LIBRARY_PATH",
        _ => "LD_LIBRARY_PATH",
    };
    assert!(seen().contains(&format!("{variable}={}", machine.at("target-libdir").display())));

    fs::write(machine.at("course/src/lib.rs"), "half an edit").unwrap();
    assert_eq!(Running::kernel(&machine, &machine.at("course")).loaded_crate(), None);
    says(&mut machine.boardwork("setup"), true, &["Building the course's crate"]);
}

fn a_user_named_in_chinese_with_a_space_gets_a_warm_kernel() {
    let (machine, home) = (Machine::new(), "张 三/.boardwork");
    let (course, folders) = (machine.another_course('张'), machine.set_up_in(home));
    let mut lab = machine.boardwork("lab");
    lab.env("BOARDWORK_HOME", machine.at(home)).current_dir(&course);
    Lab::open_with(&machine, &mut lab).ends_its_kernel_at("crash");
    fs::remove_dir_all(&folders[1]).ok();

    // The relay puts this path in a lesson's `:dep` line. If the kernel had been given another
    // spelling of it, the kernel would analyse the crate again.
    let shared = serde_json::json!(fs::read_to_string(machine.at("relay.txt")).unwrap());
    let seen = fs::read_to_string(machine.at("kernel.txt")).unwrap();
    let line = format!("\nboardwork = {{ path = {shared}, default-features = false }}");
    assert!(seen.contains(&line) && line.contains("张 三/.boardwork/build-"), "{seen}");
    assert!(seen.contains("package = 'unicode-width', version = '=0.2.2-rc.1'"), "{seen}");
}

fn the_opening_message_says_how_many_presses_stop_jupyter() {
    let machine = Machine::new();
    // With this file, the stand-in for Jupyter fails as soon as it has started.
    fs::write(machine.at("crash"), "").unwrap();
    says(&mut machine.boardwork("lab"), false, &["Ctrl-C stops it"]);
    if cfg!(target_os = "linux") {
        let terminal = fs::File::open("/dev/ptmx").unwrap();
        says(machine.boardwork("lab").stdin(terminal), false, &["Ctrl-C twice stops it"]);
    }
}

#[cfg(windows)]
fn cargo_can_replace_the_command_while_the_course_is_open() {
    use crate::machine::{BOARDWORK, link};

    let mut machine = Machine::new();
    fs::create_dir_all(machine.at("debug/deps")).unwrap();
    machine.program = link(BOARDWORK.as_ref(), &machine.at("debug"), "boardwork");
    let _lab = Lab::open(&machine);
    assert!(fs::remove_file(machine.at("bin/compiler.exe")).is_err(), "in use, so it must stay");
    fs::remove_file(&machine.program).unwrap();
    fs::copy(BOARDWORK, &machine.program).unwrap();
    says(&mut machine.boardwork("setup"), true, &["Ready"]);
}
