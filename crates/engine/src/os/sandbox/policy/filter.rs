//! The seccomp filters, which refuse some system calls and hand others to the keeper.

use anyhow::{Context, Result};
use libc::{self as c, c_int, c_long};
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
};

use super::calls::{
    ABSENT, FILE_CHANGES, LAST_KNOWN, REFUSED, SIGNALS, STARTS, TUNINGS, UNSUPPORTED,
};
use crate::os::sandbox::invocation::NO_SECCOMP;

/// The libc crate lacks this command of `fcntl`.
const F_SETOWN_EX: c_int = 15;
/// The bits of `open`'s flags that choose reading or writing. Musl's `O_ACCMODE` has more.
const ACCESS_MODE: c_int = 3;
/// The bits of a socket's type that are not flags.
const SOCKET_KIND: c_int = 0xf;

/// Calls, each with the cases that a filter matches; with none, it matches all.
type Calls = Vec<(c_long, Vec<SeccompRule>)>;

/// Confines the calling process and all that it starts. Its keeper must be tracing it.
pub fn confine() -> Result<()> {
    install(&compile(refused(), failure(c::EPERM))?)?;
    install(&compile(always(ABSENT), failure(c::ENOSYS))?)?;
    install(&compile(always(UNSUPPORTED), failure(c::EOPNOTSUPP))?)?;
    install(&compile(device_controls(), failure(c::ENOTTY))?)?;
    install(&hide_unknown_calls())?;
    install(&compile(left_to_keeper(), SeccompAction::Trace(0))?)
}

/// Makes the calling process, and all that it starts, stop for the keeper at each call that
/// may open a regular file for reading.
pub fn trap_opens() -> Result<()> {
    let mut opens = opens_where(|flags| {
        let with_mode = |mode| when_masked(flags, ACCESS_MODE | c::O_DIRECTORY | c::O_PATH, mode);
        vec![with_mode(c::O_RDONLY), with_mode(c::O_RDWR)]
    });
    // A filter cannot see the flags of this call.
    opens.extend(always(&[c::SYS_openat2]));
    install(&spare_foreign_calls(compile(opens, SeccompAction::Trace(0))?))?;
    // A ring opens files with no call to trap. Some versions of Node use one where they can.
    let rings = always(&[c::SYS_io_uring_setup]);
    install(&spare_foreign_calls(compile(rings, failure(c::ENOSYS))?))
}

fn refused() -> Calls {
    // Opening a file to read it can still empty it.
    let emptying_opens = opens_where(|flags| {
        let empties = |mode| when_masked(flags, c::O_TRUNC | ACCESS_MODE, c::O_TRUNC | mode);
        vec![empties(c::O_RDONLY), empties(ACCESS_MODE)]
    });
    // A pair of datagram sockets can send to any address.
    let open_ended_pairs = vec![
        when_masked(1, SOCKET_KIND, c::SOCK_DGRAM),
        when_masked(1, SOCKET_KIND, c::SOCK_RAW),
        when(0, Ne, &[c::AF_UNIX as u64]),
    ];
    // These commands have signals sent to a descriptor's owner, who may be any process.
    let signalling_commands = [c::F_SETOWN, F_SETOWN_EX, c::F_SETLEASE, c::F_NOTIFY];
    let listener = c::SECCOMP_FILTER_FLAG_NEW_LISTENER as c_int;

    let mut calls = always(REFUSED);
    calls.extend(emptying_opens);
    calls.extend([
        (c::SYS_socketpair, open_ended_pairs),
        (c::SYS_fcntl, when_any(1, &signalling_commands)),
        // A process that is not dumpable hides its open files from the keeper.
        (c::SYS_prctl, when_any(0, &[c::PR_SET_DUMPABLE])),
        // A filter's listener outranks a tracer, and could approve calls in the keeper's place.
        (c::SYS_seccomp, vec![when_masked(1, listener, listener)]),
    ]);
    calls
}

/// Every `ioctl` but the few that ordinary programs make on pipes and terminals.
fn device_controls() -> Calls {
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
    vec![(c::SYS_ioctl, vec![when(1, Ne, &harmless)])]
}

fn left_to_keeper() -> Calls {
    let mut calls = always(&[STARTS, SIGNALS, FILE_CHANGES, &[c::SYS_setpriority]].concat());
    calls.extend(TUNINGS.iter().map(|&call| (call, vec![when(0, Ne, &[0])])));
    calls
}

/// A filter under which calls past [`LAST_KNOWN`] seem not to exist. That covers the x32
/// table, whose numbers are large. It is written out because seccompiler knows no ranges.
fn hide_unknown_calls() -> BpfProgram {
    let step = |code: u32, k| sock_filter { code: code as u16, jt: 0, jf: 0, k };
    let load_call_number = step(c::BPF_LD | c::BPF_W | c::BPF_ABS, 0);
    let skip_if_known =
        sock_filter { jf: 1, ..step(c::BPF_JMP | c::BPF_JGT | c::BPF_K, LAST_KNOWN) };
    let refuse = step(c::BPF_RET | c::BPF_K, c::SECCOMP_RET_ERRNO | c::ENOSYS as u32);
    let allow = step(c::BPF_RET | c::BPF_K, c::SECCOMP_RET_ALLOW);
    vec![load_call_number, skip_if_known, refuse, allow]
}

/// Seccompiler's filters kill a 32-bit program at its first call. This lets its calls pass.
fn spare_foreign_calls(mut filter: BpfProgram) -> BpfProgram {
    for step in &mut filter {
        let is_return = u32::from(step.code) == c::BPF_RET | c::BPF_K;
        if is_return && step.k == c::SECCOMP_RET_KILL_PROCESS {
            step.k = c::SECCOMP_RET_ALLOW;
        }
    }
    filter
}

fn always(calls: &[c_long]) -> Calls {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}

/// `open` and `openat`. `cases` is told which of the call's arguments holds the flags.
fn opens_where(cases: impl Fn(u8) -> Vec<SeccompRule>) -> Calls {
    vec![
        (c::SYS_openat, cases(2)),
        #[cfg(target_arch = "x86_64")]
        (c::SYS_open, cases(1)),
    ]
}

/// The case that an argument stands in a relation to each of some values.
fn when(argument: u8, relation: SeccompCmpOp, values: &[u64]) -> SeccompRule {
    let condition =
        |&value| SeccompCondition::new(argument, SeccompCmpArgLen::Dword, relation.clone(), value);
    let conditions = values.iter().map(condition).collect::<Result<_, _>>();
    conditions.and_then(SeccompRule::new).expect("the case is valid")
}

/// The case that the bits of an argument under `mask` equal `value`.
fn when_masked(argument: u8, mask: c_int, value: c_int) -> SeccompRule {
    when(argument, MaskedEq(mask as u64), &[value as u64])
}

/// The cases that an argument equals one of some values.
fn when_any(argument: u8, values: &[c_int]) -> Vec<SeccompRule> {
    values.iter().map(|&value| when(argument, Eq, &[value as u64])).collect()
}

fn failure(errno: c_int) -> SeccompAction {
    SeccompAction::Errno(errno as u32)
}

fn compile(calls: Calls, action: SeccompAction) -> Result<BpfProgram> {
    let processor = std::env::consts::ARCH
        .try_into()
        .context("seccomp filters are not written for this processor")?;
    Ok(SeccompFilter::new(calls.into_iter().collect(), SeccompAction::Allow, action, processor)?
        .try_into()?)
}

fn install(filter: &BpfProgram) -> Result<()> {
    seccompiler::apply_filter(filter).map_err(|error| anyhow::anyhow!("{NO_SECCOMP}: {error}"))
}
