//! The seccomp filters, which refuse some system calls and hand others to the supervisor.

use anyhow::{Context, Result};
use libc::{self as c, c_int, c_long};
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
    sock_filter,
};

use super::calls::{
    ABSENT, FILE_CHANGES, LAST_KNOWN, REFUSED, SIGNALS, STARTS, TUNINGS, UNSUPPORTED,
};
use crate::sandbox::confinement::NO_SECCOMP;

/// The libc crate lacks this command of `fcntl`.
const F_SETOWN_EX: c_int = 15;
/// The bits of `open`'s flags that choose reading or writing. Musl's `O_ACCMODE` has more.
const ACCESS_MODE: c_int = 3;
/// The bits of a socket's type that are not flags.
const SOCKET_KIND: c_int = 0xf;

/// System calls, each with the argument rules to match. A call with no rules always matches.
type Calls = Vec<(c_long, Vec<SeccompRule>)>;

/// Confines the calling process and all that it starts. Its supervisor must be tracing it.
pub fn confine() -> Result<()> {
    install(&compile(refused(), failure(c::EPERM))?)?;
    install(&compile(always(ABSENT), failure(c::ENOSYS))?)?;
    install(&compile(always(UNSUPPORTED), failure(c::EOPNOTSUPP))?)?;
    install(&compile(device_controls(), failure(c::ENOTTY))?)?;
    install(&hide_unknown_calls())?;
    install(&compile(left_to_supervisor(), SeccompAction::Trace(0))?)
}

fn refused() -> Calls {
    // `O_TRUNC` truncates a file even if it is opened read-only.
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
        // A process that is not dumpable hides its open files from the supervisor.
        (c::SYS_prctl, when_any(0, &[c::PR_SET_DUMPABLE])),
        // A filter's listener outranks a tracer, and could approve calls in the supervisor's place.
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

fn left_to_supervisor() -> Calls {
    let mut calls = always(&[STARTS, SIGNALS, FILE_CHANGES, &[c::SYS_setpriority]].concat());
    calls.extend(TUNINGS.iter().map(|&call| (call, vec![when(0, Ne, &[0])])));
    calls
}

/// A filter that fails calls past [`LAST_KNOWN`] with `ENOSYS`. That covers the x32 ABI, whose
/// numbers are large. It is raw BPF because seccompiler does not support ranges of calls.
fn hide_unknown_calls() -> BpfProgram {
    let step = |code: u32, k| sock_filter { code: code as u16, jt: 0, jf: 0, k };
    let load_call_number = step(c::BPF_LD | c::BPF_W | c::BPF_ABS, 0);
    let skip_if_known =
        sock_filter { jf: 1, ..step(c::BPF_JMP | c::BPF_JGT | c::BPF_K, LAST_KNOWN) };
    let refuse = step(c::BPF_RET | c::BPF_K, c::SECCOMP_RET_ERRNO | c::ENOSYS as u32);
    let allow = step(c::BPF_RET | c::BPF_K, c::SECCOMP_RET_ALLOW);
    vec![load_call_number, skip_if_known, refuse, allow]
}

fn always(calls: &[c_long]) -> Calls {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}

/// Rules for `open` and `openat`. `cases` receives the index of the flags argument.
fn opens_where(cases: impl Fn(u8) -> Vec<SeccompRule>) -> Calls {
    vec![
        (c::SYS_openat, cases(2)),
        #[cfg(target_arch = "x86_64")]
        (c::SYS_open, cases(1)),
    ]
}

/// A rule that matches if `relation` holds between an argument and every one of `values`.
fn when(argument: u8, relation: SeccompCmpOp, values: &[u64]) -> SeccompRule {
    let condition =
        |&value| SeccompCondition::new(argument, SeccompCmpArgLen::Dword, relation.clone(), value);
    let conditions = values.iter().map(condition).collect::<Result<_, _>>();
    conditions.and_then(SeccompRule::new).expect("the case is valid")
}

/// A rule that matches if `argument & mask == value`.
fn when_masked(argument: u8, mask: c_int, value: c_int) -> SeccompRule {
    when(argument, MaskedEq(mask as u64), &[value as u64])
}

/// Rules that match if an argument equals any of `values`.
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
