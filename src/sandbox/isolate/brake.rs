//! Halting a thread for good, on Windows.
//!
//! A thread that was halted inside the system's allocator, say, would keep a lock that the whole
//! kernel needs. So it is halted only while it runs the cell's own code. It never runs again, and
//! nothing that it has borrowed is ever freed.

#![allow(unsafe_code, reason = "the standard library can't halt a thread")]

use std::cell::RefCell;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{Arc, LazyLock, Once};
use std::thread::{self, JoinHandle};
use std::{io, mem, ptr};

use windows_sys::Win32::Foundation::{EXCEPTION_SINGLE_STEP, EXCEPTION_STACK_OVERFLOW};
use windows_sys::Win32::System::Diagnostics::Debug::{
    AddVectoredExceptionHandler, CONTEXT, CONTEXT_CONTROL_AMD64, EXCEPTION_CONTINUE_EXECUTION,
    EXCEPTION_CONTINUE_SEARCH, EXCEPTION_POINTERS, GetThreadContext,
};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleA;
use windows_sys::Win32::System::Memory::{MEMORY_BASIC_INFORMATION, VirtualQuery};
use windows_sys::Win32::System::Threading::{
    GetCurrentThreadId, INFINITE, OpenThread, ResumeThread, SetThreadStackGuarantee, Sleep,
    SuspendThread, THREAD_GET_CONTEXT, THREAD_SUSPEND_RESUME,
};

/// What is left of the stack when Windows says that it has overflowed.
const SPARE_STACK_BYTES: u32 = 128 << 10;
/// Makes the processor raise an exception after one instruction.
const TRAP_FLAG: u32 = 1 << 8;

/// The libraries in which a thread may be halted: this one, and C's, which fills and copies memory.
static SAFE_LIBRARIES: LazyLock<[usize; 3]> = LazyLock::new(|| {
    // SAFETY: each name ends in a zero.
    let [msvc, gnu] = [c"vcruntime140.dll", c"msvcrt.dll"]
        .map(|name| unsafe { GetModuleHandleA(name.as_ptr().cast()) }.addr());
    [library_at((&raw const SAFE_LIBRARIES).addr()), msvc, gnu]
});

thread_local! {
    static BRAKE: RefCell<Option<Arc<Brake>>> = const { RefCell::new(None) };
}

#[derive(Default)]
pub struct Brake {
    /// Each `record` starts a thread and waits for it, so only the latest is running.
    running: AtomicU32,
    is_out_of_stack: AtomicBool,
}

impl Brake {
    pub fn spawn(work: impl FnOnce() + Send + 'static) -> (Arc<Self>, JoinHandle<()>) {
        static HANDLER: Once = Once::new();
        HANDLER.call_once(|| {
            LazyLock::force(&SAFE_LIBRARIES);
            // SAFETY: the handler stays valid, since evcxr never unloads a cell.
            unsafe { AddVectoredExceptionHandler(1, Some(on_exception)) };
        });
        let brake = Arc::<Self>::default();
        let fitted = brake.clone();
        let worker = thread::spawn(move || {
            BRAKE.set(Some(fitted));
            work();
        });
        (brake, worker)
    }

    pub fn is_out_of_stack(&self) -> bool {
        self.is_out_of_stack.load(SeqCst)
    }

    /// Fails if the thread is in the system's code at this moment.
    pub fn try_to_halt(&self) -> bool {
        #[repr(align(16))]
        struct Aligned(CONTEXT);

        let id = self.running.load(SeqCst);
        // SAFETY: the result is null, or a handle that we now own.
        let thread = unsafe {
            let rights = THREAD_SUSPEND_RESUME | THREAD_GET_CONTEXT;
            HandleOrNull::from_raw_handle(OpenThread(rights, 0, id))
        };
        let Ok(thread) = OwnedHandle::try_from(thread) else { return false };
        // While we hold these, the thread doesn't.
        let _locks = (io::stdout().lock(), io::stderr().lock());
        let mut state = Aligned(CONTEXT::default());
        state.0.ContextFlags = CONTEXT_CONTROL_AMD64;
        // SAFETY: the handle is open, and nothing here allocates or locks while the thread is held.
        unsafe {
            SuspendThread(thread.as_raw_handle());
            let is_halted = GetThreadContext(thread.as_raw_handle(), &raw mut state.0) != 0
                && self.running.load(SeqCst) == id
                && may_halt(&state.0);
            if !is_halted {
                ResumeThread(thread.as_raw_handle());
            }
            is_halted
        }
    }
}

/// Work for a thread that this one will wait for, which puts that thread under the same brake.
pub fn passed_on<T>(work: impl FnOnce() -> T + Send) -> impl FnOnce() -> T + Send {
    struct Waiting(Arc<Brake>, u32);
    impl Drop for Waiting {
        fn drop(&mut self) {
            self.0.running.store(self.1, SeqCst);
        }
    }

    let brake = BRAKE.with_borrow(Clone::clone);
    move || {
        let _waiting = brake.map(|brake| {
            BRAKE.set(Some(brake.clone()));
            // SAFETY: these concern only this thread.
            let id = unsafe {
                SetThreadStackGuarantee(&mut { SPARE_STACK_BYTES });
                GetCurrentThreadId()
            };
            let earlier = brake.running.swap(id, SeqCst);
            Waiting(brake, earlier)
        });
        work()
    }
}

/// After an overflow, lets the thread go on an instruction at a time until it may be halted.
unsafe extern "system" fn on_exception(exception: *mut EXCEPTION_POINTERS) -> i32 {
    // SAFETY: Windows gives a handler valid pointers.
    let (code, state) = unsafe {
        ((*(*exception).ExceptionRecord).ExceptionCode, &mut *(*exception).ContextRecord)
    };
    let brake = || BRAKE.try_with(|brake| brake.borrow().clone()).ok().flatten();
    let is_ours = [EXCEPTION_STACK_OVERFLOW, EXCEPTION_SINGLE_STEP].contains(&code);
    let Some(brake) = is_ours.then(brake).flatten() else { return EXCEPTION_CONTINUE_SEARCH };
    brake.is_out_of_stack.store(true, SeqCst);
    if may_halt(state) {
        // SAFETY: this takes a plain value.
        unsafe { Sleep(INFINITE) };
    }
    state.EFlags |= TRAP_FLAG;
    EXCEPTION_CONTINUE_EXECUTION
}

fn may_halt(state: &CONTEXT) -> bool {
    let library = library_at(state.Rip as usize);
    library != 0 && SAFE_LIBRARIES.contains(&library)
}

/// The start of the library that is loaded at an address, or 0.
fn library_at(address: usize) -> usize {
    let mut region = MEMORY_BASIC_INFORMATION::default();
    // SAFETY: the address is only looked up, and the size is that of the structure.
    unsafe {
        VirtualQuery(ptr::without_provenance(address), &raw mut region, mem::size_of_val(&region))
    };
    region.AllocationBase.addr()
}
