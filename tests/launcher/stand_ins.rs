//! What this program does when it has been copied under another program's name.
//!
//! `STAND_IN_MACHINE` is the pretend machine's folder, and `STAND_IN_TROUBLE` names what goes wrong.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, exit};
use std::time::Duration;
use std::{env, thread};

use crate::machine::{copy_self, wait_until};

use crate::rules;

/// A kernel whose program ends in one of these behaves accordingly.
pub const NEEDS_NEWER_LIBRARY: &[u8] = b"<needs a newer library>";
pub const DOES_NOTHING: &[u8] = b"<does nothing>";

pub fn by_own_name() -> Option<fn()> {
    let program = env::current_exe().unwrap();
    Some(match program.file_stem()?.to_str()? {
        "cc" => || (),
        "curl" => curl,
        "getconf" => || println!("glibc {}", if trouble("old glibc") { "2.36" } else { "2.40" }),
        "rustup" => rustup,
        "python" | "python3" => python,
        "evcxr_jupyter" => evcxr,
        "compiler" => || linger("compiler"),
        _ => return None,
    })
}

fn machine() -> PathBuf {
    env::var_os("STAND_IN_MACHINE").unwrap().into()
}

fn has(word: &str) -> bool {
    env::args().any(|argument| argument == word)
}

fn after(flag: &str) -> String {
    env::args().skip_while(|argument| argument != flag).nth(1).unwrap()
}

fn trouble(name: &str) -> bool {
    env::var("STAND_IN_TROUBLE").is_ok_and(|troubles| troubles.split(',').any(|t| t == name))
}

fn fail(complaint: &str) -> ! {
    eprintln!("{complaint}");
    exit(1)
}

/// Holds a lock for as long as it lives, so that a test can tell when it has ended.
fn linger(name: &str) {
    let lock = File::create(machine().join(format!("{name}.lock"))).unwrap();
    lock.lock().unwrap();
    fs::write(machine().join(format!("{name}.started")), std::process::id().to_string()).unwrap();
    thread::sleep(Duration::from_secs(300));
}

/// Ends only if the other step has begun meanwhile.
fn meet(own: &str, other: &str) {
    fs::write(machine().join(format!("{own}.began")), "").unwrap();
    if trouble("slow") {
        wait_until(other, || machine().join(format!("{other}.began")).exists());
    }
}

/// Only says what it was asked for.
fn curl() {
    fail(&format!("curl was asked for {}", after("--url")));
}

fn rustup() {
    if has("--print") {
        return match &*after("--print") {
            "host-tuple" if trouble("linux") => println!("x86_64-unknown-linux-gnu"),
            "host-tuple" => println!("riscv64gc-unknown-test"),
            folder => println!("{}", machine().join(folder).display()),
        };
    }
    println!("   Compiling chatter v1.0.0");
    if has("rust-src") {
        let library = machine().join("sysroot/lib/rustlib/src/rust/library");
        let add = |name| fs::create_dir_all(library.join(name)).unwrap();
        return ["core", "alloc", "std"].into_iter().for_each(add);
    }
    if has("vendor") {
        return vendor();
    }
    meet("cargo", "pip");
    if trouble("endless build") {
        linger("cargo");
    }
    if trouble("cargo") {
        fail("error: could not compile `chatter`");
    }
    copy_self(&Path::new(&after("--root")).join("bin"), "evcxr_jupyter");
}

fn vendor() {
    let manifest = fs::read_to_string(after("--manifest-path")).unwrap();
    let dependency = manifest.lines().last().unwrap();
    rules::cargo_finds_a_crate(dependency).unwrap_or_else(|complaint| fail(&complaint));
    if trouble("empty cache") && (has("--offline") || trouble("offline")) {
        fail("error: failed to download `unicode-width v0.2.2`");
    }
    assert!(has("--respect-source-config"), "without it, cargo ignores a mirror");
    let copy = Path::new(&env::args().next_back().unwrap()).join("unicode-width-0.2.2-rc.1");
    fs::create_dir_all(&copy).unwrap();
    ["Cargo.toml", "lib.rs"].iter().for_each(|name| fs::write(copy.join(name), "").unwrap());
}

fn python() {
    let is_msys = env::current_exe().unwrap().starts_with(machine().join("msys64"));
    if has("-c") && after("-c").contains("getproxies") {
        return println!("{}", env::var("STAND_IN_SYSTEM_PROXY").unwrap_or_default());
    }
    if has("-c") {
        let platform = if is_msys { "mingw_x86_64_ucrt_gnu" } else { "linux-test" };
        return println!("{} {platform}", if trouble("old python") { 9 } else { 12 });
    }
    assert!(!is_msys, "it has no wheels");
    match &*after("-m") {
        "venv" => {
            let scripts = if cfg!(windows) { "Scripts" } else { "bin" };
            copy_self(&Path::new(&after("--clear")).join(scripts), "python");
        }
        "pip" => pip(),
        "boardwork" if has("lab.server") => jupyter(),
        "boardwork" if has("kernel.relay") => {
            let shared = env::var("BOARDWORK_CRATE").unwrap_or_default();
            fs::write(machine().join("relay.txt"), shared).unwrap();
            linger("relay");
        }
        "boardwork" if has("grading.batch") => linger("marking"),
        _ => {}
    }
}

fn pip() {
    meet("pip", "cargo");
    assert!(fs::read(after("--requirement")).unwrap().is_ascii(), "pip reads it in any encoding");
    println!("Collecting chatter");
    if trouble("offline") {
        eprintln!("WARNING: Retrying (Retry(total=0)) after connection broken");
    }
    if trouble("offline") || trouble("no wheel") {
        fail("ERROR: No matching distribution found for pyyaml==6.0.5");
    }
}

pub fn connection_file(folder: &Path) -> PathBuf {
    let file = folder.join("connection.json");
    fs::write(&file, r#"{"ip": "127.0.0.1", "shell_port": 1, "key": "secret"}"#).unwrap();
    file
}

/// Starts a kernel from its specification, as jupyter_client does.
fn jupyter() {
    let data = PathBuf::from(env::var_os("JUPYTER_PATH").unwrap());
    let specification = fs::read(data.join("kernels/rust/kernel.json")).unwrap();
    let specification: serde_json::Value = serde_json::from_slice(&specification).unwrap();
    let argv: Vec<String> = serde_json::from_value(specification["argv"].clone()).unwrap();
    let mut kernel = Command::new(&argv[0]);
    for (name, value) in specification["env"].as_object().unwrap() {
        kernel.env(name, rules::as_jupyter_fills_in(value.as_str().unwrap()));
    }
    kernel.current_dir("notebooks");
    let file = connection_file(&machine());
    let arguments =
        argv[1..].iter().map(|word| word.replace("{connection_file}", file.to_str().unwrap()));
    let mut kernel = kernel.args(arguments).env("JPY_PARENT_PID", own_name()).spawn().unwrap();
    thread::spawn(move || {
        wait_until("a restart", || machine().join("restart").exists());
        kernel.kill().and_then(|()| kernel.wait())
    });
    thread::spawn(|| linger("jupyter"));
    wait_until("a crash", || machine().join("crash").exists());
    // Like `kill -9`, this tells the kernel nothing.
    exit(1)
}

#[cfg(unix)]
fn own_name() -> String {
    std::process::id().to_string()
}

#[cfg(windows)]
#[allow(unsafe_code)]
fn own_name() -> String {
    use windows_sys::Win32::System::Threading::{OpenProcess, PROCESS_SYNCHRONIZE};
    // SAFETY: this takes plain values. The 1 lets the kernel inherit the handle.
    unsafe { OpenProcess(PROCESS_SYNCHRONIZE, 1, std::process::id()) }.addr().to_string()
}

fn evcxr() {
    let program = fs::read(env::current_exe().unwrap()).unwrap();
    if program.ends_with(NEEDS_NEWER_LIBRARY) {
        fail("version `GLIBC_9.99' not found");
    }
    if program.ends_with(DOES_NOTHING) {
        return;
    }
    let config = PathBuf::from(env::var_os("EVCXR_CONFIG_DIR").unwrap());
    let prelude = fs::read_to_string(config.join("prelude.rs")).unwrap();
    let folder = env::var("EVCXR_TMPDIR").unwrap();
    let crates =
        rules::evcxr_starts(&folder, &prelude).unwrap_or_else(|complaint| fail(&complaint));
    if prelude.contains("\"answer\"") {
        fs::write("answer", "42").unwrap();
        return thread::sleep(Duration::from_secs(300));
    }
    let variables = env::vars().map(|(name, value)| format!("{}={value}\n", name.to_uppercase()));
    let cargo = fs::read_to_string(Path::new(&folder).with_file_name(".cargo/config.toml"));
    let seen = [variables.collect(), crates.join("\n"), cargo.unwrap_or_default()].join("\n");
    fs::write(machine().join("kernel.txt"), seen).unwrap();
    let mut compiler = Command::new("compiler").spawn().unwrap();
    linger("evcxr");
    compiler.wait().unwrap();
}
