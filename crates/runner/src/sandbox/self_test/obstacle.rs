//! Why the sandbox does not work on a system, and what the user can do about it.

#![allow(unsafe_code)]

use std::fs;

use rustix::io::Errno;

use crate::sandbox::confinement::{NO_LANDLOCK, NO_SECCOMP, NO_TRACING};

/// The fixed build date that gVisor reports in /proc/version.
const GVISOR_BUILD: &str = "#1 SMP Sun Jan 10 15:06:54 PST 2016";
const NEEDS: &str = "it needs Linux 5.15 or later, with Landlock, seccomp and ptrace; a virtual \
                     machine with a current Linux has them";
const CONTAINER_HELP: &str = "let the container's seccomp profile allow landlock_create_ruleset, \
                              landlock_add_rule, landlock_restrict_self, seccomp and ptrace, as \
                              Docker's default does from 20.10.18 on; or run the referee outside \
                              the container";

/// Facts about the system that help to explain a failed self-test.
#[derive(Default)]
pub struct System {
    /// The text of /proc/version.
    kernel: String,
    /// The error from querying the Landlock ABI version, if that fails.
    landlock_error: Option<Errno>,
    /// Yama's setting, or 0 without Yama.
    ptrace_scope: u32,
    /// Whether the referee itself runs under a seccomp filter, as in most containers.
    is_filtered: bool,
    /// Whether the referee itself is traced.
    is_traced: bool,
}

impl System {
    pub fn inspect() -> System {
        let read = |path| fs::read_to_string(path).unwrap_or_default();
        let status = read("/proc/self/status");
        let is_set = |field| {
            let value = status.lines().find_map(|line| line.strip_prefix(field));
            value.is_some_and(|value| value.trim() != "0")
        };
        System {
            kernel: read("/proc/version"),
            landlock_error: landlock_error(),
            ptrace_scope: read("/proc/sys/kernel/yama/ptrace_scope").trim().parse().unwrap_or(0),
            is_filtered: is_set("Seccomp:"),
            is_traced: is_set("TracerPid:"),
        }
    }
}

#[cfg(target_os = "linux")]
fn landlock_error() -> Option<Errno> {
    const ASK_VERSION: u32 = 1;
    // SAFETY: with this flag the call accesses no memory, and creates no file descriptor.
    let version =
        unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0_usize, 0_usize, ASK_VERSION) };
    Errno::from_io_error(&std::io::Error::last_os_error()).filter(|_| version < 0)
}

#[cfg(not(target_os = "linux"))]
fn landlock_error() -> Option<Errno> {
    None
}

pub struct Obstacle {
    pub cause: String,
    pub help: &'static str,
}

impl Obstacle {
    /// Explains the message with which the probe, or its supervisor, has failed.
    pub fn behind(failure: &str, system: &System) -> Obstacle {
        if failure.starts_with(NO_LANDLOCK) {
            Obstacle::to_landlock(system)
        } else if failure.starts_with(NO_TRACING) {
            Obstacle::to_tracing(failure, system)
        } else if failure.starts_with(NO_SECCOMP) && system.is_filtered {
            Obstacle { cause: failure.into(), help: CONTAINER_HELP }
        } else {
            Obstacle { cause: failure.into(), help: NEEDS }
        }
    }

    fn to_landlock(system: &System) -> Obstacle {
        let because = |detail, help| Obstacle { cause: format!("{NO_LANDLOCK}{detail}"), help };
        let kernel = system.kernel.to_lowercase();
        if kernel.contains("gvisor") || system.kernel.contains(GVISOR_BUILD) {
            return because(
                ": it is gVisor, on which some hosted notebooks and graders run",
                "run the referee on Linux itself: on your own machine, in a virtual machine, or \
                 in a container whose runtime is not gVisor",
            );
        }
        match system.landlock_error {
            Some(Errno::OPNOTSUPP) => because(
                " switched on",
                "add `landlock` to the list after `lsm=` on the kernel's command line, and reboot",
            ),
            Some(Errno::PERM | Errno::ACCESS) => because(
                " for this process: a seccomp profile, such as a container's, refuses its calls",
                CONTAINER_HELP,
            ),
            _ if kernel.contains("microsoft") && !is_wsl_with_landlock(&kernel) => because(
                ": WSL has it only in WSL 2, from kernel 5.15.57.1 on",
                "in Windows, run `wsl --update` and then `wsl --shutdown`; a distribution on \
                 WSL 1 also needs `wsl --set-version NAME 2`",
            ),
            // A seccomp profile may fail unknown calls with `ENOSYS`, just as an old kernel does.
            _ if system.is_filtered => because(
                ", or a container's seccomp profile hides it",
                "use a host with Linux 5.15 or later and Landlock, and a profile that allows the \
                 landlock_* calls, as Docker's default does from 20.10.18 on",
            ),
            _ => because("", NEEDS),
        }
    }

    fn to_tracing(failure: &str, system: &System) -> Obstacle {
        let because = |detail, help| Obstacle { cause: format!("{NO_TRACING}: {detail}"), help };
        match system.ptrace_scope {
            3.. => because(
                "Yama's ptrace_scope is 3, which forbids all tracing",
                "set kernel.yama.ptrace_scope to 1 in /etc/sysctl.d and reboot, since 3 cannot be \
                 lowered while the system runs",
            ),
            _ if system.is_traced => because(
                "a debugger or a tracer has attached to them first",
                "run the referee without `strace -f` or its like",
            ),
            2 => because(
                "Yama's ptrace_scope is 2, which leaves tracing to administrators",
                "run `sudo sysctl kernel.yama.ptrace_scope=1` on the host, or give the referee \
                 CAP_SYS_PTRACE (in Docker, `--cap-add SYS_PTRACE`)",
            ),
            _ if system.is_filtered => because(
                "ptrace is refused, probably by a container's seccomp profile",
                CONTAINER_HELP,
            ),
            _ => Obstacle {
                cause: failure.into(),
                help: "a security module such as SELinux or AppArmor may forbid ptrace; let the \
                       referee trace its own children",
            },
        }
    }
}

/// Whether the text of /proc/version shows a release in which WSL has Landlock.
fn is_wsl_with_landlock(kernel: &str) -> bool {
    let release = kernel.split_whitespace().nth(2).unwrap_or_default();
    let numbers: Vec<u32> = release.split(['.', '-']).map_while(|part| part.parse().ok()).collect();
    numbers >= vec![5, 15, 57]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn explains(failure: &str, system: System, cause: &str, help: &str) {
        let obstacle = Obstacle::behind(failure, &system);
        assert!(obstacle.cause.contains(cause), "{}", obstacle.cause);
        assert!(obstacle.help.contains(help), "{}", obstacle.help);
    }

    #[test]
    fn a_kernel_without_landlock_is_named() {
        let kernel = |version: &str| System {
            kernel: format!("Linux version {version}"),
            landlock_error: Some(Errno::NOSYS),
            ..System::default()
        };
        explains(NO_LANDLOCK, kernel(&format!("4.4.0 {GVISOR_BUILD}")), "gVisor", "virtual");
        explains(NO_LANDLOCK, kernel("5.10.102.1-microsoft-standard-WSL2"), "WSL", "wsl --update");
        explains(NO_LANDLOCK, kernel("4.4.0-19041-Microsoft"), "WSL", "--set-version");
        explains(NO_LANDLOCK, kernel("5.4.0-42-generic"), "no Landlock", "Linux 5.15");
        let container = System { is_filtered: true, ..kernel("6.6.87.2-microsoft-standard-WSL2") };
        explains(NO_LANDLOCK, container, "container", "20.10.18");
    }

    #[test]
    fn what_forbids_tracing_is_named() {
        let yama = |ptrace_scope| System { ptrace_scope, is_filtered: true, ..System::default() };
        explains(NO_TRACING, yama(1), "container", "ptrace");
        explains(NO_TRACING, yama(2), "ptrace_scope is 2", "sysctl");
        explains(NO_TRACING, yama(3), "ptrace_scope is 3", "reboot");
        explains(NO_TRACING, System { is_traced: true, ..yama(1) }, "debugger", "strace");
    }
}
