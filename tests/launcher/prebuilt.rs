//! Prebuilt kernels, sound and not, from files and from a server on loopback.

use std::env::consts::EXE_SUFFIX;
use std::io::Write;
use std::{env, fs};

use flate2::Compression;
use sha2::{Digest, Sha256};

use crate::machine::{Machine, SETTING, says};
use crate::stand_ins::{DOES_NOTHING, NEEDS_NEWER_LIBRARY};

crate::tests![
    a_file_or_a_folder_saves_building_the_kernel,
    an_archive_without_a_checksum_has_its_checksum_printed,
    a_bad_archive_leaves_nothing_and_falls_back,
    a_bad_setting_is_refused_at_once,
    #[cfg(unix)]
    the_release_is_not_fetched_where_it_cannot_start,
    #[cfg(unix)]
    the_systems_proxy_is_used,
    #[cfg(windows)]
    a_zip_is_read_and_checked,
    #[cfg(unix)]
    a_mirror_saves_building_the_kernel,
    #[cfg(unix)]
    a_missing_cut_or_stalled_download_falls_back,
];

const NAME: &str = "evcxr_jupyter-v0.22.0-riscv64gc-unknown-test";

fn kernel_path() -> String {
    format!("{NAME}/evcxr_jupyter{EXE_SUFFIX}")
}

fn kernel(ending: &[u8]) -> Vec<u8> {
    [&fs::read(env::current_exe().unwrap()).unwrap(), ending].concat()
}

fn tarball(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (path, contents) in entries {
        // The library's own `set_path` would refuse the bad paths that we want.
        let mut header = tar::Header::new_old();
        header.as_old_mut().name[..path.len()].copy_from_slice(path.as_bytes());
        header.set_size(contents.len() as u64);
        header.set_cksum();
        archive.append(&header, *contents).unwrap();
    }
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), Compression::none());
    packed.write_all(&archive.into_inner().unwrap()).unwrap();
    packed.finish().unwrap()
}

fn sound() -> Vec<u8> {
    tarball(&[(&kernel_path(), &kernel(b"<prebuilt>"))])
}

fn checksum(archive: &[u8]) -> String {
    Sha256::digest(archive).iter().map(|byte| format!("{byte:02X}")).collect()
}

fn on_a_stick(machine: &Machine, archive: &[u8]) -> String {
    let ending = if cfg!(windows) { "zip" } else { "tar.gz" };
    let file = machine.at("USB stick").join(format!("{NAME}.{ending}"));
    fs::create_dir_all(machine.at("USB stick")).unwrap();
    fs::write(&file, archive).unwrap();
    file.display().to_string()
}

#[track_caller]
fn assert_is_used(machine: &Machine, setting: &str) {
    says(
        machine.boardwork("setup").env(SETTING, setting),
        true,
        &["Fetching the Rust kernel: done"],
    );
    assert!(!machine.built_the_kernel());
    let installed = machine.at(&format!("tools/evcxr-0.22.0/bin/evcxr_jupyter{EXE_SUFFIX}"));
    assert!(fs::read(installed).unwrap().ends_with(b"<prebuilt>"));
}

#[track_caller]
fn assert_falls_back(machine: &Machine, setting: &str, reason: &str) {
    let mut setup = machine.boardwork("setup");
    // A build that fails shows what the download left.
    says(
        setup.env(SETTING, setting).env("STAND_IN_TROUBLE", "cargo"),
        false,
        &["No prebuilt", reason],
    );
    assert!(machine.built_the_kernel());
    let is_litter =
        |file: &String| ["tools/evcxr", "temp/", "escaped"].iter().any(|s| file.contains(s));
    assert_eq!(machine.files().into_iter().find(is_litter), None);
}

fn a_file_or_a_folder_saves_building_the_kernel() {
    let (machine, archive) = (Machine::new(), sound());
    let file = on_a_stick(&machine, &archive);
    assert_is_used(&machine, &format!("\"{file}#sha256={}\"", checksum(&archive)));
    let machine = Machine::new();
    on_a_stick(&machine, &archive);
    assert_is_used(&machine, machine.at("USB stick").to_str().unwrap());
}

fn an_archive_without_a_checksum_has_its_checksum_printed() {
    let (machine, archive) = (Machine::new(), sound());
    let file = on_a_stick(&machine, &archive);
    let line = format!("unverified archive is {file}#sha256={}", checksum(&archive).to_lowercase());
    says(machine.boardwork("setup").env(SETTING, file), true, &[&line]);
}

fn a_bad_archive_leaves_nothing_and_falls_back() {
    let (path, archive) = (kernel_path(), sound());
    let mut corrupt = archive.clone();
    corrupt[archive.len() / 2] ^= 1;
    let cases = [
        (archive[..archive.len() - 3].to_vec(), "isn't a sound archive"),
        (corrupt, "isn't a sound archive"),
        (b"<html>Log in to use the Wi-Fi</html>".to_vec(), "isn't a sound archive"),
        (tarball(&[("README", b"")]), "holds no evcxr_jupyter"),
        (tarball(&[(&path, &kernel(b"")), ("a/../../escaped", b"")]), "outside its folder"),
        (tarball(&[("/escaped", b""), (&path, &kernel(b""))]), "outside its folder"),
        (tarball(&[(&path, b"\xcf\xfa\xed\xfe\0 for another system")]), "doesn't run here"),
        (tarball(&[(&path, &kernel(NEEDS_NEWER_LIBRARY))]), "GLIBC_9.99"),
        (tarball(&[(&path, &kernel(DOES_NOTHING))]), "before it had run a cell"),
    ];
    for (archive, reason) in cases {
        let machine = Machine::new();
        assert_falls_back(&machine, &on_a_stick(&machine, &archive), reason);
    }
    let machine = Machine::new();
    let setting = format!("{}#sha256={}", on_a_stick(&machine, &archive), checksum(b""));
    assert_falls_back(&machine, &setting, "has the checksum");
    says(machine.boardwork("setup").env(SETTING, setting), true, &["from source: done", "Ready"]);
}

fn a_bad_setting_is_refused_at_once() {
    let machine = Machine::new();
    for (setting, reason) in [
        ("no", "there is no"),
        ("ftp://127.0.0.1/", "must begin with https://"),
        ("http://127.0.0.2:1/", "if it has a checksum"),
        ("http://localhost@127.0.0.2:1/", "if it has a checksum"),
        (".#sha256=abc", "64 hexadecimal digits"),
    ] {
        says(machine.boardwork("setup").env(SETTING, setting), false, &[SETTING, setting, reason]);
    }
    assert!(!machine.built_the_kernel());
}

#[cfg(windows)]
fn a_zip_is_read_and_checked() {
    let zipped = |paths: &[&str]| {
        let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for path in paths {
            archive
                .start_file(
                    *path,
                    zip::write::SimpleFileOptions::default().compression_level(Some(1)),
                )
                .unwrap();
            archive.write_all(&kernel(b"<prebuilt>")).unwrap();
        }
        archive.finish().unwrap().into_inner()
    };
    let (machine, archive) = (Machine::new(), zipped(&[&kernel_path()]));
    assert_is_used(&machine, &on_a_stick(&machine, &archive));
    for (archive, reason) in [
        (archive[..archive.len() / 2].to_vec(), "isn't a sound archive"),
        (zipped(&[r"..\escaped"]), "outside its folder"),
    ] {
        let machine = Machine::new();
        assert_falls_back(&machine, &on_a_stick(&machine, &archive), reason);
    }
}

/// Answers one request for the archive with part of it, and then hangs up or falls silent.
#[cfg(unix)]
fn serve(status: &'static str, percent: usize, stalls: bool) -> String {
    use std::io::{BufRead, BufReader};

    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/mirror/", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let (archive, mut stream) = (sound(), listener.accept().unwrap().0);
        let lines = BufReader::new(&stream).lines().map(Result::unwrap);
        let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        assert!(request[0].ends_with(&format!("/mirror/{NAME}.tar.gz HTTP/1.1")));
        write!(stream, "HTTP/1.1 {status}\r\nContent-Length: {}\r\n\r\n", archive.len()).unwrap();
        stream.write_all(&archive[..archive.len() * percent / 100]).unwrap();
        if stalls {
            std::io::copy(&mut stream, &mut std::io::sink()).ok();
        }
    });
    url
}

#[cfg(unix)]
fn the_release_is_not_fetched_where_it_cannot_start() {
    for (trouble, reason) in [
        ("linux,old glibc", "evcxr's needs glibc 2.39, and this system has glibc 2.36"),
        ("linux", "asked for https://github.com/evcxr/evcxr/releases/download/v0.22.0/evcxr_"),
    ] {
        let machine = Machine::new();
        ["curl", "getconf"]
            .iter()
            .for_each(|name| crate::machine::copy_self(&machine.at("bin"), name));
        let mut setup = machine.boardwork("setup");
        says(setup.env_remove(SETTING).env("STAND_IN_TROUBLE", trouble), true, &[reason]);
    }
}

#[cfg(unix)]
fn the_systems_proxy_is_used() {
    let (machine, proxy) = (Machine::new(), serve("200 OK", 100, false));
    // This port takes a request and never answers, so only the proxy has the archive.
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let mut setup = machine.boardwork("setup");
    setup.env(SETTING, format!("http://{}/mirror/", silent.local_addr().unwrap()));
    for name in ["NO_PROXY", "no_proxy", "http_proxy"] {
        setup.env_remove(name);
    }
    says(setup.env("STAND_IN_SYSTEM_PROXY", proxy), true, &["Fetching the Rust kernel: done"]);
}

#[cfg(unix)]
fn a_mirror_saves_building_the_kernel() {
    assert_is_used(&Machine::new(), &serve("200 OK", 100, false));
}

#[cfg(unix)]
fn a_missing_cut_or_stalled_download_falls_back() {
    assert_falls_back(&Machine::new(), &serve("404 Not Found", 0, false), "404");
    assert_falls_back(&Machine::new(), &serve("200 OK", 50, false), "curl: (18)");
    assert_falls_back(&Machine::new(), &serve("200 OK", 50, true), "curl: (28)");
    let machine = Machine::new();
    fs::remove_file(machine.at("bin/curl")).unwrap();
    assert_falls_back(&machine, &serve("200 OK", 100, false), "couldn't start curl");
}
