//! Decides on the system calls that a seccomp filter cannot judge: a filter sees only numbers, not
//! which process or file they refer to.

use std::path::Path;

use libc::{c_int, c_long};
use rustix::io::Errno;
use rustix::process::Pid;

use super::calls::{SIGNALS, STARTS, TUNINGS};
use super::file_changes::{FileChanger, Target};
use super::tasks::{self, Headroom, Task};

/// The flags of `clone` that make a namespace, or a child that the supervisor would not trace.
const ESCAPING_FLAGS: c_int = libc::CLONE_NEWNS
    | libc::CLONE_NEWCGROUP
    | libc::CLONE_NEWUTS
    | libc::CLONE_NEWIPC
    | libc::CLONE_NEWUSER
    | libc::CLONE_NEWPID
    | libc::CLONE_NEWNET
    | libc::CLONE_UNTRACED;

/// A system call at which a thread has stopped.
pub struct Call {
    pub caller: Pid,
    pub number: c_long,
    pub args: [u64; 4],
}

/// How an allowed system call is completed.
pub enum Approval {
    /// The kernel carries it out.
    Proceed,
    /// The supervisor has carried it out.
    Done,
}

/// Decides on the calls of one confined program and its children.
pub struct Decider<'a> {
    scratch: &'a Path,
    headroom: Headroom,
}

impl Decider<'_> {
    pub fn new(scratch: &Path) -> Decider<'_> {
        Decider { scratch, headroom: Headroom::default() }
    }

    /// Allows a call, or returns the errno with which it is to fail.
    pub fn decide(&mut self, call: &Call) -> Result<Approval, Errno> {
        let [first, second, ..] = call.args;
        match call.number {
            libc::SYS_clone => self.check_clone(first as c_int)?,
            libc::SYS_setpriority => check_setpriority(first, second as i32)?,
            number if STARTS.contains(&number) => self.headroom.admit(Task::Process)?,
            number if SIGNALS.contains(&number) || TUNINGS.contains(&number) => {
                tasks::check_own(first as i32)?;
            }
            _ => return self.change_file(call).map(|()| Approval::Done),
        }
        Ok(Approval::Proceed)
    }

    fn check_clone(&mut self, flags: c_int) -> Result<(), Errno> {
        if flags & ESCAPING_FLAGS != 0 {
            return Err(Errno::PERM);
        }
        let is_thread = flags & libc::CLONE_THREAD != 0;
        self.headroom.admit(if is_thread { Task::Thread } else { Task::Process })
    }

    fn change_file(&self, call: &Call) -> Result<(), Errno> {
        let changer = FileChanger { caller: call.caller, scratch: self.scratch };
        let target = |descriptor: u64, path| Target { descriptor: descriptor as i32, path };
        match (call.number, call.args) {
            (libc::SYS_fchmod, [file, mode, ..]) => changer.set_mode(target(file, 0), mode),
            (libc::SYS_fchmodat, [folder, path, mode, _]) => {
                changer.set_mode(target(folder, path), mode)
            }
            #[cfg(target_arch = "x86_64")]
            (libc::SYS_chmod, [path, mode, ..]) => {
                changer.set_mode(Target { descriptor: libc::AT_FDCWD, path }, mode)
            }
            (libc::SYS_utimensat, [folder, path, times, flags]) => {
                changer.set_times(target(folder, path), times, flags)
            }
            _ => Err(Errno::PERM),
        }
    }
}

/// A priority may be set for one of the bot's own processes, but not for a group or a user.
fn check_setpriority(kind_of_target: u64, id: i32) -> Result<(), Errno> {
    const PROCESS: u64 = 0;
    const CALLER: i32 = 0;
    match kind_of_target {
        PROCESS if id == CALLER => Ok(()),
        PROCESS => tasks::check_own(id),
        _ => Err(Errno::PERM),
    }
}
