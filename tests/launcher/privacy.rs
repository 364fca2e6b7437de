//! A kernel runs the code that is in its build folder, so other accounts must not write there.

use std::path::Path;

use crate::machine::{Machine, says};

crate::tests![
    #[cfg(unix)]
    a_build_folder_in_a_shared_place_is_private,
    #[cfg(unix)]
    a_build_folder_of_another_account_is_refused,
    #[cfg(windows)]
    a_user_with_a_space_builds_in_a_private_folder,
];

#[cfg(unix)]
fn a_build_folder_in_a_shared_place_is_private() {
    use std::os::unix::fs::PermissionsExt;

    let machine = Machine::new();
    let builds = machine.set_up_in("my tools").remove(1);
    assert_eq!(Path::new(&builds).metadata().unwrap().permissions().mode() & 0o777, 0o700);
}

#[cfg(unix)]
fn a_build_folder_of_another_account_is_refused() {
    let machine = Machine::new();
    let builds = machine.set_up_in("my tools").remove(1);
    std::os::unix::fs::chown(builds, Some(1), None).unwrap();
    let mut setup = machine.boardwork("setup");
    says(setup.env("BOARDWORK_HOME", machine.at("my tools")), false, &["belongs to someone else"]);
}

/// This test needs a user whose name has a space. `.ci/other-systems` makes one under Wine.
#[cfg(windows)]
fn a_user_with_a_space_builds_in_a_private_folder() {
    let machine = Machine::new();
    let builds = machine.set_up_in("tools").remove(1);
    let common = std::env::var_os("ProgramData").unwrap();
    assert_eq!(Path::new(&builds).parent(), Some(common.as_ref()));
    // The owner can still use the folder after it has been closed.
    says(&mut machine.boardwork("setup"), true, &["Ready", &builds]);
    let [open, mut closed] = [common.as_ref(), builds.as_ref()].map(accounts_with_access);
    std::fs::remove_dir_all(builds).unwrap();

    // `WD` is Everyone and `BU` is Users. Wine adds `SY`, the system itself, to every list.
    assert!(open.iter().any(|account| account == "WD" || account == "BU"), "{open:?}");
    closed.retain(|account| account != "SY");
    assert!(matches!(&closed[..], [user] if user.starts_with("S-1-5-21-")), "{closed:?}");
}

/// Returns the accounts that a folder's access list allows anything, as Windows abbreviates them.
#[cfg(windows)]
#[allow(unsafe_code)]
fn accounts_with_access(folder: &Path) -> Vec<String> {
    use std::ffi::CStr;
    use std::os::windows::ffi::OsStrExt;

    use windows_sys::Win32::Security::Authorization::{
        ConvertSecurityDescriptorToStringSecurityDescriptorA as convert, SDDL_REVISION_1,
    };
    use windows_sys::Win32::Security::{DACL_SECURITY_INFORMATION as LIST, GetFileSecurityW};

    let path: Vec<_> = folder.as_os_str().encode_wide().chain([0]).collect();
    let (mut buffer, mut size, mut text) = ([0_u32; 1024], 0, std::ptr::null_mut());
    // SAFETY: the path ends in a zero, the size is the buffer's, and Windows ends the text in a zero.
    let list = unsafe {
        let descriptor = buffer.as_mut_ptr().cast();
        assert_ne!(GetFileSecurityW(path.as_ptr(), LIST, descriptor, 4096, &raw mut size), 0);
        assert_ne!(convert(descriptor, SDDL_REVISION_1, LIST, &raw mut text, &raw mut size), 0);
        CStr::from_ptr(text.cast()).to_string_lossy()
    };
    let entry = regex_lite::Regex::new(r"\(A;[^)]*;([^;)]+)\)").unwrap();
    entry.captures_iter(&list).map(|found| found[1].into()).collect()
}
