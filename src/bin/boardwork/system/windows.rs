//! Job objects, parents, private folders and files in use, on Windows. This is the command's only
//! unsafe code.

#![allow(unsafe_code)]

use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::path::Path;
use std::process::{self, Child, Command};
use std::{env, fs, io, ptr};

use windows_sys::Win32::Foundation::{HANDLE, LocalFree, WAIT_OBJECT_0};
use windows_sys::Win32::Security::Authorization::{
    ConvertStringSecurityDescriptorToSecurityDescriptorW, SDDL_REVISION_1,
};
use windows_sys::Win32::Security::{
    DACL_SECURITY_INFORMATION, GetFileSecurityW, OWNER_SECURITY_INFORMATION, SetFileSecurityW,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::Threading::WaitForSingleObject;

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
    let ours = tempfile::NamedTempFile::new()?;
    if folder.is_symlink() || owner(folder)? != owner(ours.path())? {
        return Ok(false);
    }
    // This list inherits nothing. It gives all rights to the owner of the folder and of its contents.
    let (list, mut descriptor) = (windows_sys::w!("D:P(A;OICI;FA;;;OW)"), ptr::null_mut());
    // SAFETY: both strings end in a zero, and the descriptor is freed after its only use.
    unsafe {
        let convert = ConvertStringSecurityDescriptorToSecurityDescriptorW;
        checked(convert(list, SDDL_REVISION_1, &raw mut descriptor, ptr::null_mut()))?;
        let is_set = SetFileSecurityW(wide(folder).as_ptr(), DACL_SECURITY_INFORMATION, descriptor);
        let result = checked(is_set);
        LocalFree(descriptor);
        result.map(|()| true)
    }
}

/// Returns a security descriptor that names only the owner of a file or folder.
fn owner(path: &Path) -> io::Result<[u32; 64]> {
    let (mut descriptor, mut needed) = ([0; 64], 0);
    // SAFETY: the path ends in a zero, and the size is that of the buffer.
    checked(unsafe {
        GetFileSecurityW(
            wide(path).as_ptr(),
            OWNER_SECURITY_INFORMATION,
            descriptor.as_mut_ptr().cast(),
            size_of_val(&descriptor) as u32,
            &raw mut needed,
        )
    })?;
    // The first word holds flags, which say how the file got its permissions.
    descriptor[0] = 0;
    Ok(descriptor)
}

fn wide(path: &Path) -> Vec<u16> {
    path.as_os_str().encode_wide().chain([0]).collect()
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
