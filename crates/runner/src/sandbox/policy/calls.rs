//! The system calls that get special treatment, by kind.

use libc::{self as c, c_long};

/// The highest system call number that this policy knows. Higher ones fail with `ENOSYS`.
pub const LAST_KNOWN: u32 = 451;

/// Calls that fail with `EPERM`.
#[rustfmt::skip]
pub const REFUSED: &[c_long] = &[
    // The network, and other ways to reach a process.
    c::SYS_socket, c::SYS_connect, c::SYS_bind, c::SYS_ptrace, c::SYS_process_vm_readv,
    c::SYS_process_vm_writev, c::SYS_process_madvise, c::SYS_process_mrelease, c::SYS_kcmp,
    c::SYS_pidfd_getfd, c::SYS_migrate_pages, c::SYS_move_pages, c::SYS_ioprio_set,
    // System V IPC, message queues and keyrings, which outlive a process or are shared.
    c::SYS_shmget, c::SYS_shmat, c::SYS_shmctl, c::SYS_semget, c::SYS_semop, c::SYS_semtimedop,
    c::SYS_semctl, c::SYS_msgget, c::SYS_msgsnd, c::SYS_msgrcv, c::SYS_msgctl, c::SYS_mq_open,
    c::SYS_mq_unlink, c::SYS_keyctl, c::SYS_add_key, c::SYS_request_key,
    // Leaving the process group, changing namespaces, or opening a file without a path.
    c::SYS_setsid, c::SYS_setpgid, c::SYS_unshare, c::SYS_setns, c::SYS_open_by_handle_at,
    // Changes to files that Landlock does not see.
    c::SYS_truncate, c::SYS_fchown, c::SYS_fchownat,
    #[cfg(target_arch = "x86_64")] c::SYS_chown,
    #[cfg(target_arch = "x86_64")] c::SYS_lchown,
    #[cfg(target_arch = "x86_64")] c::SYS_utime,
    #[cfg(target_arch = "x86_64")] c::SYS_utimes,
    #[cfg(target_arch = "x86_64")] c::SYS_futimesat,
    // Observing other processes or the kernel.
    c::SYS_inotify_add_watch, c::SYS_fanotify_init, c::SYS_perf_event_open, c::SYS_bpf,
    c::SYS_userfaultfd, c::SYS_syslog,
];

/// Calls that fail with `ENOSYS`. Programs do without them, or fall back on calls whose arguments a
/// filter can see.
pub const ABSENT: &[c_long] = &[
    c::SYS_io_uring_setup,
    c::SYS_io_uring_enter,
    c::SYS_io_uring_register,
    c::SYS_openat2,
    c::SYS_clone3,
    c::SYS_pidfd_send_signal,
];

/// Calls that fail with `EOPNOTSUPP`, as if the file system did not support them.
pub const UNSUPPORTED: &[c_long] = &[
    c::SYS_fallocate,
    c::SYS_setxattr,
    c::SYS_lsetxattr,
    c::SYS_fsetxattr,
    c::SYS_removexattr,
    c::SYS_lremovexattr,
    c::SYS_fremovexattr,
];

/// Calls that start a process or a thread.
pub const STARTS: &[c_long] = &[
    c::SYS_clone,
    #[cfg(target_arch = "x86_64")]
    c::SYS_fork,
    #[cfg(target_arch = "x86_64")]
    c::SYS_vfork,
];

/// Calls that signal the process or thread in their first argument.
pub const SIGNALS: &[c_long] =
    &[c::SYS_kill, c::SYS_tkill, c::SYS_tgkill, c::SYS_rt_sigqueueinfo, c::SYS_rt_tgsigqueueinfo];

/// Calls that set the limits or scheduling of the process in their first argument (0: the caller).
pub const TUNINGS: &[c_long] = &[
    c::SYS_prlimit64,
    c::SYS_sched_setaffinity,
    c::SYS_sched_setscheduler,
    c::SYS_sched_setparam,
    c::SYS_sched_setattr,
];

/// Calls that change a file's mode or times, which Landlock does not see.
pub const FILE_CHANGES: &[c_long] = &[
    c::SYS_fchmod,
    c::SYS_fchmodat,
    c::SYS_utimensat,
    #[cfg(target_arch = "x86_64")]
    c::SYS_chmod,
];
