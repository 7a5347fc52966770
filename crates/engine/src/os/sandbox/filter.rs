//! The system calls that a confined program is refused, and those that its keeper decides on.

#![allow(unsafe_code)]

use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

use anyhow::{Context, Result};
use libc::{self as c, c_int, c_long, c_ulong};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, apply_filter,
};

/// The last call that this file knows of. Later ones seem not to exist.
const LAST_KNOWN: u32 = 451;

#[rustfmt::skip]
const REFUSED: &[c_long] = &[
    // The network, and other ways to reach a process.
    c::SYS_socket, c::SYS_connect, c::SYS_bind, c::SYS_ptrace, c::SYS_process_vm_readv,
    c::SYS_process_vm_writev, c::SYS_process_madvise, c::SYS_process_mrelease, c::SYS_kcmp,
    c::SYS_pidfd_getfd, c::SYS_migrate_pages, c::SYS_move_pages, c::SYS_ioprio_set,
    // What outlasts a process, or is shared with others.
    c::SYS_shmget, c::SYS_shmat, c::SYS_shmctl, c::SYS_semget, c::SYS_semop, c::SYS_semtimedop,
    c::SYS_semctl, c::SYS_msgget, c::SYS_msgsnd, c::SYS_msgrcv, c::SYS_msgctl, c::SYS_mq_open,
    c::SYS_mq_unlink, c::SYS_keyctl, c::SYS_add_key, c::SYS_request_key,
    // Leaving the process group, or the sandbox's view of things.
    c::SYS_setsid, c::SYS_setpgid, c::SYS_unshare, c::SYS_setns, c::SYS_open_by_handle_at,
    // Changes to files that Landlock does not see.
    c::SYS_truncate, c::SYS_fchown, c::SYS_fchownat,
    #[cfg(target_arch = "x86_64")] c::SYS_chown,
    #[cfg(target_arch = "x86_64")] c::SYS_lchown,
    #[cfg(target_arch = "x86_64")] c::SYS_utime,
    #[cfg(target_arch = "x86_64")] c::SYS_utimes,
    #[cfg(target_arch = "x86_64")] c::SYS_futimesat,
    // Watching others.
    c::SYS_inotify_add_watch, c::SYS_fanotify_init, c::SYS_perf_event_open, c::SYS_bpf,
    c::SYS_userfaultfd, c::SYS_syslog,
];

/// Programs do without these, or fall back on calls whose arguments a filter can see.
const ABSENT: &[c_long] = &[
    c::SYS_io_uring_setup,
    c::SYS_io_uring_enter,
    c::SYS_io_uring_register,
    c::SYS_openat2,
    c::SYS_clone3,
    c::SYS_pidfd_send_signal,
];

const UNSUPPORTED: &[c_long] = &[
    c::SYS_fallocate,
    c::SYS_setxattr,
    c::SYS_lsetxattr,
    c::SYS_fsetxattr,
    c::SYS_removexattr,
    c::SYS_lremovexattr,
    c::SYS_fremovexattr,
];

pub const STARTS: &[c_long] = &[
    c::SYS_clone,
    #[cfg(target_arch = "x86_64")]
    c::SYS_fork,
    #[cfg(target_arch = "x86_64")]
    c::SYS_vfork,
];
/// Their first argument is a process.
pub const SIGNALS: &[c_long] =
    &[c::SYS_kill, c::SYS_tkill, c::SYS_tgkill, c::SYS_rt_sigqueueinfo, c::SYS_rt_tgsigqueueinfo];
/// Likewise, where 0 is the caller.
pub const TUNINGS: &[c_long] = &[
    c::SYS_prlimit64,
    c::SYS_sched_setaffinity,
    c::SYS_sched_setscheduler,
    c::SYS_sched_setparam,
    c::SYS_sched_setattr,
];
const FILE_CHANGES: &[c_long] = &[
    c::SYS_fchmod,
    c::SYS_fchmodat,
    c::SYS_utimensat,
    #[cfg(target_arch = "x86_64")]
    c::SYS_chmod,
];

/// Calls, each with the cases that a filter matches; with none, it matches all.
type Calls = Vec<(c_long, Vec<SeccompRule>)>;

fn always(calls: &[c_long]) -> Calls {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}

/// The case that an argument stands in a relation to each of some values.
fn when(argument: u8, relation: SeccompCmpOp, values: &[u64]) -> SeccompRule {
    let condition =
        |&value| SeccompCondition::new(argument, SeccompCmpArgLen::Dword, relation.clone(), value);
    let conditions = values.iter().map(condition).collect::<Result<_, _>>();
    conditions.and_then(SeccompRule::new).expect("the case is valid")
}

fn compile(calls: Calls, action: SeccompAction) -> Result<BpfProgram> {
    let processor = std::env::consts::ARCH
        .try_into()
        .context("seccomp filters are not written for this processor")?;
    Ok(SeccompFilter::new(calls.into_iter().collect(), SeccompAction::Allow, action, processor)?
        .try_into()?)
}

fn refused() -> Calls {
    use SeccompCmpOp::{Eq, MaskedEq, Ne};
    // Opening a file to read it can still empty it.
    let empties = |flags| {
        [c::O_RDONLY, c::O_ACCMODE]
            .map(|mode| {
                when(flags, MaskedEq((c::O_TRUNC | 3) as u64), &[(c::O_TRUNC | mode & 3) as u64])
            })
            .to_vec()
    };
    let is_any = |argument, values: &[c_int]| {
        values.iter().map(|&value| when(argument, Eq, &[value as u64])).collect()
    };
    let set_owner_ex = 15;
    let mut calls = always(REFUSED);
    calls.extend([
        (c::SYS_openat, empties(2)),
        #[cfg(target_arch = "x86_64")]
        (c::SYS_open, empties(1)),
        // A pair of datagram sockets can send to any address.
        (
            c::SYS_socketpair,
            [c::SOCK_DGRAM, c::SOCK_RAW]
                .iter()
                .map(|&kind| when(1, MaskedEq(0xf), &[kind as u64]))
                .chain([when(0, Ne, &[c::AF_UNIX as u64])])
                .collect(),
        ),
        // The owner of a descriptor is sent signals.
        (c::SYS_fcntl, is_any(1, &[c::F_SETOWN, set_owner_ex, c::F_SETLEASE, c::F_NOTIFY])),
        // It would hide its open files from the keeper.
        (c::SYS_prctl, is_any(0, &[c::PR_SET_DUMPABLE])),
    ]);
    calls
}

/// Confines the calling process and all that it starts. The keeper's notices come from the
/// descriptor that this gives.
pub fn install() -> Result<OwnedFd> {
    let harmless = [
        c::TCGETS,
        c::TCGETS2,
        c::TIOCGWINSZ,
        c::TIOCGPGRP,
        c::FIONREAD,
        c::FIONBIO,
        c::FIOCLEX,
        c::FIONCLEX,
    ]
    .map(|request| u64::from(request as u32));
    let other_controls = vec![(c::SYS_ioctl, vec![when(1, SeccompCmpOp::Ne, &harmless)])];
    for (calls, errno) in [
        (refused(), c::EPERM),
        (always(ABSENT), c::ENOSYS),
        (always(UNSUPPORTED), c::EOPNOTSUPP),
        (other_controls, c::ENOTTY),
    ] {
        apply_filter(&compile(calls, SeccompAction::Errno(errno as u32))?)
            .context("the kernel has no seccomp filters")?;
    }
    // The library knows no ranges. This also refuses the x32 table, whose numbers are large.
    let step = |code: u32, jf, k| seccompiler::sock_filter { code: code as u16, jt: 0, jf, k };
    apply_filter(&[
        step(c::BPF_LD | c::BPF_W | c::BPF_ABS, 0, 0),
        step(c::BPF_JMP | c::BPF_JGT | c::BPF_K, 1, LAST_KNOWN),
        step(c::BPF_RET | c::BPF_K, 0, c::SECCOMP_RET_ERRNO | c::ENOSYS as u32),
        step(c::BPF_RET | c::BPF_K, 0, c::SECCOMP_RET_ALLOW),
    ])?;

    let mut asked = always(&[STARTS, SIGNALS, FILE_CHANGES, &[c::SYS_setpriority]].concat());
    asked.extend(TUNINGS.iter().map(|&call| (call, vec![when(0, SeccompCmpOp::Ne, &[0])])));
    // Nor does it know notices, so they take the place of tracing.
    let mut program = compile(asked, SeccompAction::Trace(0))?;
    let traces = program.iter_mut().filter(|step| {
        u32::from(step.code) == c::BPF_RET | c::BPF_K && step.k == c::SECCOMP_RET_TRACE
    });
    traces.for_each(|step| step.k = c::SECCOMP_RET_USER_NOTIF);
    // Before Linux 5.19, a signal can interrupt a call while the keeper decides on it.
    let listener = listen(&program, c::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV)
        .or_else(|_| listen(&program, 0));
    listener.context("seccomp's notices are not to be had here")
}

fn listen(program: &BpfProgram, flags: c_ulong) -> io::Result<OwnedFd> {
    let program =
        c::sock_fprog { len: program.len() as u16, filter: program.as_ptr().cast_mut().cast() };
    // SAFETY: the kernel copies the program, and gives a new descriptor.
    unsafe {
        match c::syscall(
            c::SYS_seccomp,
            c::SECCOMP_SET_MODE_FILTER,
            c::SECCOMP_FILTER_FLAG_NEW_LISTENER | flags,
            &raw const program,
        ) {
            ..0 => Err(io::Error::last_os_error()),
            listener => Ok(OwnedFd::from_raw_fd(listener as i32)),
        }
    }
}
