//! Job objects, parents, private folders and files in use, on Windows. This is the command's only
//! unsafe code.

#![allow(unsafe_code)]

use std::ffi::{CStr, OsStr};
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::path::Path;
use std::process::{self, Child, Command};
use std::{env, fs, io, ptr};

use windows_sys::Win32::Foundation::{HANDLE, LocalFree, WAIT_OBJECT_0};
use windows_sys::Win32::Security::Authorization::{
    ConvertSidToStringSidA, ConvertStringSecurityDescriptorToSecurityDescriptorW, SDDL_REVISION_1,
};
use windows_sys::Win32::Security::{
    DACL_SECURITY_INFORMATION, GetFileSecurityW, GetSecurityDescriptorOwner, GetTokenInformation,
    OWNER_SECURITY_INFORMATION, PSID, SetFileSecurityW, TOKEN_USER, TokenUser,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::Threading::WaitForSingleObject;

/// The security identifier of the group Administrators.
const ADMINISTRATORS: &str = "S-1-5-32-544";

/// A job object, whose processes Windows ends when its only handle closes.
pub struct Group {
    job: OwnedHandle,
}

impl Group {
    pub fn new() -> io::Result<Self> {
        // SAFETY: both arguments may be null, and the result is null or a handle that we now own.
        let job =
            unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
        let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        // SAFETY: the pointer and the size describe the structure that this class of setting takes.
        checked(unsafe {
            SetInformationJobObject(
                job.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                (&raw const limits).cast(),
                size_of_val(&limits) as u32,
            )
        })?;
        Ok(Self { job })
    }

    /// What the program starts joins the job too.
    pub fn spawn(&mut self, command: &mut Command) -> io::Result<Child> {
        let mut child = command.spawn()?;
        // SAFETY: both handles are open.
        let joined =
            unsafe { AssignProcessToJobObject(self.job.as_raw_handle(), child.as_raw_handle()) };
        match checked(joined) {
            // A program that has already ended can't join, and needn't.
            Err(error) if child.try_wait()?.is_none() => child.kill().and(Err(error)),
            _ => Ok(child),
        }
    }

    pub fn end(&mut self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
    }
}

fn checked(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// The Jupyter process that started this one.
pub struct Parent(Option<HANDLE>);

impl Parent {
    pub fn find() -> Self {
        // Despite its name, on Windows this holds a handle that we have inherited.
        let stated = env::var("JPY_PARENT_PID").ok().and_then(|handle| handle.parse().ok());
        Self(stated.map(ptr::without_provenance_mut))
    }

    pub fn is_gone(&self) -> bool {
        // SAFETY: this only looks at the handle, and fails if it isn't one.
        self.0.is_some_and(|parent| unsafe { WaitForSingleObject(parent, 0) } == WAIT_OBJECT_0)
    }
}

/// Shuts other accounts out of a folder. Returns `false` if the folder belongs to one of them.
pub fn make_private(folder: &Path) -> io::Result<bool> {
    // Windows keeps the user's own folder private already.
    if dirs::home_dir().is_some_and(|home| folder.starts_with(home)) {
        return Ok(true);
    }
    // A folder that the user made with "Run as administrator" belongs to the administrators.
    let user = user()?;
    if folder.is_symlink() || ![&*user, ADMINISTRATORS].contains(&&*owner(folder)?) {
        return Ok(false);
    }
    // This list inherits nothing. It gives the user all rights to the folder and to its contents.
    let (list, mut descriptor) = (wide(format!("D:P(A;OICI;FA;;;{user})")), ptr::null_mut());
    // SAFETY: both strings end in a zero, and the descriptor is freed after its only use.
    unsafe {
        let convert = ConvertStringSecurityDescriptorToSecurityDescriptorW;
        checked(convert(list.as_ptr(), SDDL_REVISION_1, &raw mut descriptor, ptr::null_mut()))?;
        let is_set = SetFileSecurityW(wide(folder).as_ptr(), DACL_SECURITY_INFORMATION, descriptor);
        let result = checked(is_set);
        LocalFree(descriptor);
        result.map(|()| true)
    }
}

/// Returns the security identifier of the account that runs this process.
fn user() -> io::Result<String> {
    // This handle always means the process's own token.
    let token = ptr::without_provenance_mut(-4_isize as usize);
    let (mut buffer, mut needed) = ([TOKEN_USER::default(); 16], 0);
    let size = size_of_val(&buffer) as u32;
    // SAFETY: the size is that of the buffer. Windows writes the identifier after the first element.
    unsafe {
        let answer = buffer.as_mut_ptr();
        checked(GetTokenInformation(token, TokenUser, answer.cast(), size, &raw mut needed))?;
        text_of((*answer).User.Sid)
    }
}

/// Returns the security identifier of a folder's owner.
fn owner(folder: &Path) -> io::Result<String> {
    let (mut buffer, mut owner, mut needed) = ([0_u32; 64], ptr::null_mut(), 0);
    let (path, size) = (wide(folder), size_of_val(&buffer) as u32);
    // SAFETY: the path ends in a zero, and the size is that of the buffer, which `owner` points into.
    unsafe {
        let (part, descriptor) = (OWNER_SECURITY_INFORMATION, buffer.as_mut_ptr().cast());
        checked(GetFileSecurityW(path.as_ptr(), part, descriptor, size, &raw mut needed))?;
        checked(GetSecurityDescriptorOwner(descriptor, &raw mut owner, &mut 0))?;
        text_of(owner)
    }
}

/// Returns a security identifier as text, such as `S-1-5-18`. The pointer must be valid or null.
unsafe fn text_of(identifier: PSID) -> io::Result<String> {
    let mut written = ptr::null_mut();
    // SAFETY: Windows ends the text in a zero, and the text is freed after its only use.
    unsafe {
        checked(ConvertSidToStringSidA(identifier, &raw mut written))?;
        let text = CStr::from_ptr(written.cast()).to_string_lossy().into_owned();
        LocalFree(written.cast());
        Ok(text)
    }
}

fn wide(text: impl AsRef<OsStr>) -> Vec<u16> {
    text.as_ref().encode_wide().chain([0]).collect()
}

/// Lets cargo replace this program while it runs, as it must once a notebook has been saved.
/// Windows won't delete a running program but will rename it, so a copy takes over its name.
pub fn step_aside() -> io::Result<()> {
    let program = env::current_exe()?;
    let is_in_cargos_folder = program.with_file_name("deps").is_dir();
    if !is_in_cargos_folder {
        return Ok(());
    }
    let in_use = program.with_file_name("boardwork-in-use");
    // Those that are still running stay.
    for earlier in fs::read_dir(&in_use).into_iter().flatten() {
        fs::remove_file(earlier?.path()).ok();
    }
    fs::create_dir_all(&in_use)?;
    let copy = program.with_extension(format!("{}.copy", process::id()));
    fs::copy(&program, &copy)?;
    let moved = fs::rename(&program, in_use.join(format!("{}.exe", process::id())));
    moved.and_then(|()| fs::rename(&copy, &program)).or_else(|_| fs::remove_file(&copy))
}
