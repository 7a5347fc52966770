//! Starting processes, and making sure that none outlives the referee.

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};
use std::{io, thread};

use rustix::io::Errno;
use rustix::process::{
    self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, WaitOptions, getpid,
};

use super::files::own_program;
use super::usage::{self, MemoryWatch};
use crate::sys::threads::lock;
use crate::sys::types::{Activity, Exit};

/// How long to wait for a process to die after SIGKILL.
const PATIENCE: Duration = Duration::from_secs(2);

type Order = (Command, Sender<io::Result<Pid>>);

/// The leaders of the groups that are running.
static LEADERS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
/// The children that we had before the first bot, such as a shell's `>(tee log)`.
static INHERITED: OnceLock<Vec<Pid>> = OnceLock::new();
static SPAWNER: Mutex<Option<Sender<Order>>> = Mutex::new(None);

/// A process and all that it starts. Dropping it kills them.
pub struct Group {
    leader: Pid,
    mark: Option<u64>,
}

pub fn hit_file_limit(exit: Exit) -> bool {
    is_by_signal(exit, libc::SIGXFSZ)
}

/// Whether the process was terminated by SIGHUP, SIGINT or SIGTERM.
pub fn was_requested(exit: Exit) -> bool {
    [libc::SIGHUP, libc::SIGINT, libc::SIGTERM].into_iter().any(|stop| is_by_signal(exit, stop))
}

/// Whether `signal` caused the exit. A shell or runtime may report it as status 128 + `signal`.
fn is_by_signal(exit: Exit, signal: i32) -> bool {
    exit == Exit::Killed(signal) || exit == Exit::Status(128 + signal)
}

/// Describes the death of a process with [`Exit::Killed`].
pub fn cause_of_death(signal: i32) -> String {
    match signal_hook::low_level::signal_name(signal) {
        Some(name) => format!("was killed by signal {signal} ({name})"),
        None => format!("was killed by signal {signal}"),
    }
}

impl Group {
    /// Starts a command in its own process group, so that Ctrl-C at the terminal does not reach it.
    pub fn spawn(mut command: Command) -> io::Result<Group> {
        static MARKS: AtomicU64 = AtomicU64::new(1 << 20);
        let (referee, mark) = (getpid(), MARKS.fetch_add(1, Ordering::Relaxed));
        // SAFETY: `prepare` only makes system calls, which is safe after a fork.
        unsafe { command.pre_exec(move || prepare(referee, mark)) };
        Group::start(command, Some(mark))
    }

    /// Starts a command that itself ends with the referee, and keeps its descendants in its group.
    /// It needs no preparation, which saves copying the referee's address space.
    pub fn spawn_supervisor(command: Command) -> io::Result<Group> {
        Group::start(command, None)
    }

    fn start(mut command: Command, mark: Option<u64>) -> io::Result<Group> {
        command.process_group(0);
        let (reply, spawned) = channel();
        spawner()?.send((command, reply)).map_err(io::Error::other)?;
        Ok(Group { leader: spawned.recv().map_err(io::Error::other)??, mark })
    }

    /// The leader's exit status, if it has exited. It is not reaped, so its pid cannot be reused.
    pub fn exit(&self) -> Option<Exit> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status = process::waitid(WaitId::Pid(self.leader), options).ok()??;
        status.exit_status().map(Exit::Status).or(status.terminating_signal().map(Exit::Killed))
    }

    /// The leader and all that it started, parents first, even those that have detached themselves.
    fn members(&self) -> Vec<Pid> {
        let ours = |&orphan: &Pid| {
            process::getpgid(Some(orphan)) == Ok(self.leader)
                || self.mark.is_some() && mark_of(orphan) == self.mark
        };
        [self.leader]
            .into_iter()
            .chain(orphans().into_iter().filter(ours))
            .flat_map(usage::family)
            .collect()
    }

    pub fn activity(&self) -> Activity {
        usage::activity(&usage::family(self.leader))
    }

    pub fn exceeds(&self, memory: &mut MemoryWatch) -> bool {
        memory.is_exceeded(|| self.members())
    }

    /// Whether all its processes are waiting for something.
    pub fn is_idle(&self) -> bool {
        // Children come first, since one that ends wakes its parent.
        !usage::family(self.leader).into_iter().rev().any(usage::is_busy)
    }
}

/// Reads a process's group mark, which is stored in `RLIMIT_LOCKS`. Linux has long ignored that
/// limit, and all descendants inherit it, even if they change session or parent.
#[cfg(target_os = "linux")]
fn mark_of(pid: Pid) -> Option<u64> {
    let mut limit = libc::rlimit64 { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: without a new limit, the call only fills in the old one.
    let status = unsafe {
        libc::prlimit64(
            pid.as_raw_nonzero().get(),
            libc::RLIMIT_LOCKS,
            std::ptr::null(),
            &raw mut limit,
        )
    };
    (status == 0).then_some(limit.rlim_cur)
}

#[cfg(not(target_os = "linux"))]
fn mark_of(_: Pid) -> Option<u64> {
    None
}

/// The orphaned descendants of bots. Linux reparents them to our main thread, whereas the bots
/// themselves are children of the [`spawner`] thread.
fn orphans() -> Vec<Pid> {
    let mut orphans = usage::children_of_main_thread();
    orphans.retain(|pid| INHERITED.get().is_some_and(|inherited| !inherited.contains(pid)));
    orphans
}

/// Reaps the orphans that have exited, which would otherwise use up process ids.
pub fn reap_orphans() {
    for orphan in orphans() {
        let _ = process::waitpid(Some(orphan), WaitOptions::NOHANG);
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let family = self.members();
        kill(self.leader, &family);
        lock(&LEADERS).retain(|&leader| leader != self.leader);
        reap(self.leader, &family);
    }
}

/// Kills every process of every bot. No new process can start until the result is dropped.
pub fn kill_all() -> impl Sized {
    let leaders = lock(&LEADERS);
    leaders.iter().for_each(|&leader| kill(leader, &[leader]));
    let began = Instant::now();
    while let Some(inherited) = INHERITED.get() {
        let mut strays = usage::children(getpid());
        strays.retain(|pid| !inherited.contains(pid));
        if strays.is_empty() || began.elapsed() > PATIENCE {
            break;
        }
        strays.iter().for_each(|&stray| kill(stray, &[stray]));
        strays.iter().for_each(|&stray| reap(stray, &[stray]));
    }
    leaders
}

/// The one thread that starts every process. The parent-death signal comes when
/// the *thread* that forked ends, so that thread must live as long as we do.
fn spawner() -> io::Result<Sender<Order>> {
    let mut spawner = lock(&SPAWNER);
    if let Some(sender) = &*spawner {
        return Ok(sender.clone());
    }
    INHERITED.get_or_init(|| usage::children(getpid()));
    // Orphans of our bots then come to us, and not to init.
    #[cfg(target_os = "linux")]
    process::set_child_subreaper(Some(getpid()))?;
    let (sender, orders) = channel::<Order>();
    thread::Builder::new().spawn(move || {
        for (mut command, reply) in orders {
            let mut leaders = lock(&LEADERS);
            let spawned = command.spawn().map(|child| Pid::from_child(&child));
            leaders.extend(spawned.iter());
            drop((leaders, command));
            let _ = reply.send(spawned);
        }
    })?;
    Ok(spawner.insert(sender).clone())
}

/// Runs in the child, between fork and exec.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
fn prepare(referee: Pid, mark: u64) -> io::Result<()> {
    disable_core_dumps()?;
    #[cfg(target_os = "linux")]
    {
        let locks = process::getrlimit(Resource::Locks);
        let _ = process::setrlimit(Resource::Locks, Rlimit { current: Some(mark), ..locks });
        process::set_parent_process_death_signal(Some(Signal::KILL))?;
    }
    if process::getppid() != Some(referee) {
        return Err(io::ErrorKind::BrokenPipe.into());
    }
    Ok(())
}

/// Dumping core would make each crash slow, and litter the user's folder.
pub fn disable_core_dumps() -> io::Result<()> {
    let cores = process::getrlimit(Resource::Core);
    Ok(process::setrlimit(Resource::Core, Rlimit { current: Some(0), ..cores })?)
}

/// Kills a process group, and also each of `family`, which may have left the group.
fn kill(leader: Pid, family: &[Pid]) {
    let _ = process::kill_process_group(leader, Signal::KILL);
    for &member in family {
        let _ = process::kill_process(member, Signal::KILL);
    }
}

/// Reaps the killed processes, parents first, since their children are then reparented to us.
fn reap(leader: Pid, family: &[Pid]) {
    let began = Instant::now();
    let until_gone = |wait: &dyn Fn() -> rustix::io::Result<bool>| {
        while let Ok(reaped) = wait() {
            if began.elapsed() > PATIENCE {
                return;
            } else if !reaped {
                thread::sleep(Duration::from_micros(100));
            }
        }
    };
    for &member in family {
        until_gone(&|| process::waitpid(Some(member), WaitOptions::NOHANG).map(|w| w.is_some()));
    }
    until_gone(&|| process::waitpgid(leader, WaitOptions::NOHANG).map(|w| w.is_some()));
}

/// A command for `program`. If that is the referee itself, `ps` shows it as `referee`.
pub fn command(program: &Path) -> Command {
    let mut command = Command::new(program);
    if own_program().is_ok_and(|own| own == program) {
        command.arg0("referee");
    }
    command
}

/// Whether a start failed for lack of descriptors, memory or processes.
pub fn is_lack_of_resources(error: &io::Error) -> bool {
    matches!(
        Errno::from_io_error(error),
        Some(Errno::MFILE | Errno::NFILE | Errno::NOMEM | Errno::AGAIN)
    )
}

/// Whether a start failed because the file is not a valid program.
pub fn is_invalid_program(error: &io::Error) -> bool {
    Errno::from_io_error(error) == Some(Errno::NOEXEC)
}
