//! Starting processes in Job Objects, so that none outlives the referee.

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, Once};
use std::time::{Duration, Instant};
use std::{mem, ptr, thread};

use windows_sys::Win32::Foundation::{self as codes, HANDLE};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::{self as jobs, JOBOBJECTINFOCLASS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, GetCurrentProcess,
};

use super::usage::MemoryWatch;
use crate::sys::threads::lock;
use crate::sys::types::{Activity, Exit};

/// How long to wait for a killed process to release its files.
const PATIENCE: Duration = Duration::from_secs(2);
/// How many processes of one bot are counted towards its memory.
const MOST_MEMBERS: usize = 1024;

/// The jobs of the groups that are running.
static JOBS: Mutex<Vec<Arc<Job>>> = Mutex::new(Vec::new());

#[link(name = "ntdll")]
unsafe extern "system" {
    /// Rust's `Child` does not give the handle of the thread that `ResumeThread` would need.
    fn NtResumeProcess(process: HANDLE) -> i32;
}

/// A Job Object. Its processes are killed when it is closed, which happens however we exit.
struct Job(OwnedHandle);

impl Job {
    fn holding(process: HANDLE) -> io::Result<Job> {
        // SAFETY: the new handle is checked and then owned, and `size` is the size of `limits`.
        unsafe {
            let handle = jobs::CreateJobObjectW(ptr::null(), ptr::null());
            require(!handle.is_null())?;
            let job = Job(OwnedHandle::from_raw_handle(handle));
            let mut limits: jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION = mem::zeroed();
            limits.BasicLimitInformation.LimitFlags = jobs::JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
                | jobs::JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
            let (class, size) =
                (jobs::JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
            require(
                jobs::SetInformationJobObject(handle, class, (&raw const limits).cast(), size) != 0,
            )?;
            require(jobs::AssignProcessToJobObject(handle, process) != 0)?;
            Ok(job)
        }
    }

    /// Queries the job. `T` must be the plain-data struct for `class`; it stays zeroed on failure.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS) -> T {
        // SAFETY: the caller has chosen the type that goes with the class.
        unsafe {
            let mut found: T = mem::zeroed();
            jobs::QueryInformationJobObject(
                self.0.as_raw_handle(),
                class,
                (&raw mut found).cast(),
                size_of::<T>() as u32,
                ptr::null_mut(),
            );
            found
        }
    }

    fn accounts(&self) -> jobs::JOBOBJECT_BASIC_ACCOUNTING_INFORMATION {
        // SAFETY: the return type is the struct for this information class.
        unsafe { self.query(jobs::JobObjectBasicAccountingInformation) }
    }

    fn process_ids(&self) -> Vec<u32> {
        #[repr(C)]
        struct List {
            _assigned: u32,
            listed: u32,
            ids: [usize; MOST_MEMBERS],
        }
        // SAFETY: `List` has the layout of JOBOBJECT_BASIC_PROCESS_ID_LIST, with room for its ids.
        let list: List = unsafe { self.query(jobs::JobObjectBasicProcessIdList) };
        list.ids.iter().take(list.listed as usize).map(|&id| id as u32).collect()
    }

    fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { jobs::TerminateJobObject(self.0.as_raw_handle(), 1) };
        let began = Instant::now();
        while self.accounts().ActiveProcesses > 0 && began.elapsed() < PATIENCE {
            thread::sleep(Duration::from_millis(1));
        }
    }
}

fn require(has_succeeded: bool) -> io::Result<()> {
    if has_succeeded { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// A process and all that it starts. Dropping it kills them.
pub struct Group {
    leader: Mutex<Child>,
    job: Arc<Job>,
}

impl Group {
    /// Starts a command that Ctrl-C does not reach. It stays suspended until it is in its job.
    pub fn spawn(mut command: Command) -> io::Result<Group> {
        static PREPARED: Once = Once::new();
        // SAFETY: neither call takes a pointer.
        PREPARED.call_once(|| unsafe {
            // Children inherit this, so a missing DLL or a crash opens no dialog.
            SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
            // Put the referee in a job too, which covers a child until it gets a job of its own.
            mem::forget(Job::holding(GetCurrentProcess()));
        });
        let mut all = lock(&JOBS);
        let mut leader =
            command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        let job =
            Arc::new(Job::holding(leader.as_raw_handle()).inspect_err(|_| drop(leader.kill()))?);
        // SAFETY: the handle is open.
        require(unsafe { NtResumeProcess(leader.as_raw_handle()) } >= 0)?;
        all.push(job.clone());
        Ok(Group { leader: Mutex::new(leader), job })
    }

    pub fn spawn_supervisor(command: Command) -> io::Result<Group> {
        Group::spawn(command)
    }

    pub fn exit(&self) -> Option<Exit> {
        let code = lock(&self.leader).try_wait().ok()??.code()?;
        let is_exception = matches!(code as u32 >> 28, 0x8 | 0xC | 0xE);
        Some(if is_exception { Exit::Killed(code) } else { Exit::Status(code) })
    }

    /// `is_runnable` is always false: a job does not report whether its threads wait for a core.
    pub fn activity(&self) -> Activity {
        let accounts = self.job.accounts();
        let ticks = (accounts.TotalUserTime + accounts.TotalKernelTime) as u64;
        Activity { is_runnable: false, cpu_time: Duration::from_nanos(100 * ticks) }
    }

    pub fn exceeds(&self, memory: &mut MemoryWatch) -> bool {
        memory.is_exceeded(&self.job.process_ids())
    }

    /// Always true: a job does not report the state of its threads.
    pub fn is_idle(&self) -> bool {
        true
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.job.kill();
        lock(&JOBS).retain(|job| !Arc::ptr_eq(job, &self.job));
    }
}

pub fn kill_all() -> impl Sized {
    let all = lock(&JOBS);
    all.iter().for_each(|job| job.kill());
    all
}

/// Does nothing: Windows has no zombie processes.
pub fn reap_orphans() {}

pub fn hit_file_limit(_: Exit) -> bool {
    false
}

pub fn was_requested(exit: Exit) -> bool {
    exit == Exit::Killed(codes::STATUS_CONTROL_C_EXIT)
}

pub fn cause_of_death(code: i32) -> String {
    let cause = match code {
        codes::STATUS_ACCESS_VIOLATION => "an access violation",
        codes::STATUS_STACK_OVERFLOW => "a stack overflow",
        codes::STATUS_INTEGER_DIVIDE_BY_ZERO => "a division by zero",
        codes::STATUS_STACK_BUFFER_OVERRUN => "an abort",
        codes::STATUS_DLL_NOT_FOUND => "a missing DLL",
        _ => "an exception",
    };
    format!("was killed by {cause} ({code:#X})")
}

/// A command for `program`, which is looked up as a shell would, so it may be a batch file.
pub fn command(program: &Path) -> Command {
    let mut command = Command::new(which::which_global(program).unwrap_or(program.into()));
    // Python would otherwise read and write its pipes in the system's code page.
    command.env("PYTHONIOENCODING", "utf-8");
    command
}

pub fn is_lack_of_resources(error: &io::Error) -> bool {
    let lacks = [
        codes::ERROR_NOT_ENOUGH_MEMORY,
        codes::ERROR_OUTOFMEMORY,
        codes::ERROR_NO_SYSTEM_RESOURCES,
        codes::ERROR_COMMITMENT_LIMIT,
    ];
    error.raw_os_error().is_some_and(|code| lacks.contains(&(code as u32)))
}

pub fn is_invalid_program(error: &io::Error) -> bool {
    let flaws = [codes::ERROR_BAD_EXE_FORMAT, codes::ERROR_EXE_MACHINE_TYPE_MISMATCH];
    error.raw_os_error().is_some_and(|code| flaws.contains(&(code as u32)))
}
