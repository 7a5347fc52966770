//! Starting processes, and making sure that none outlives the referee.
#![allow(unsafe_code)]

use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};
use std::{fmt, io, thread};

use rustix::io::FdFlags;
use rustix::process::{
    self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, WaitOptions, getpid,
};

use super::commands::Inherited;
use super::usage;
use crate::os::threads::lock;

/// How long to wait for a process that SIGKILL does not end.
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
    mark: u64,
}

/// How a process ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Status(i32),
    Signal(i32),
}

impl Exit {
    pub fn hit_file_limit(self) -> bool {
        self == Exit::Signal(libc::SIGXFSZ) || self == Exit::Status(128 + libc::SIGXFSZ)
    }

    /// Whether a signal to stop ended it, or a runtime that passes one on as a status.
    pub fn was_requested(self) -> bool {
        let stops = [libc::SIGHUP, libc::SIGINT, libc::SIGTERM];
        stops.iter().any(|&stop| self == Exit::Signal(stop) || self == Exit::Status(128 + stop))
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Exit::Status(status) => write!(f, "exited with status {status}"),
            Exit::Signal(signal) => match signal_hook::low_level::signal_name(signal) {
                Some(name) => write!(f, "was killed by signal {signal} ({name})"),
                None => write!(f, "was killed by signal {signal}"),
            },
        }
    }
}

impl Group {
    /// Starts a command in a process group of its own, out of the terminal's reach. It
    /// inherits the descriptors that are `passed`, under the same numbers.
    pub fn spawn(mut command: Command, passed: Vec<Inherited>) -> io::Result<Group> {
        static MARKS: AtomicU64 = AtomicU64::new(1 << 20);
        let (referee, mark) = (getpid(), MARKS.fetch_add(1, Ordering::Relaxed));
        command.process_group(0);
        // SAFETY: `prepare` only makes system calls, which is safe after a fork.
        unsafe { command.pre_exec(move || prepare(referee, mark, &passed)) };
        let (reply, spawned) = channel();
        spawner()?.send((command, reply)).map_err(io::Error::other)?;
        Ok(Group { leader: spawned.recv().map_err(io::Error::other)??, mark })
    }

    /// How the leader ended, if it has. It stays unreaped, so its id stays ours.
    pub fn exit(&self) -> Option<Exit> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status = process::waitid(WaitId::Pid(self.leader), options).ok()??;
        status.exit_status().map(Exit::Status).or(status.terminating_signal().map(Exit::Signal))
    }

    /// The leader and all that it started, parents first, even those that have detached themselves.
    pub fn members(&self) -> Vec<Pid> {
        let ours = |&orphan: &Pid| {
            process::getpgid(Some(orphan)) == Ok(self.leader) || mark_of(orphan) == Some(self.mark)
        };
        [self.leader]
            .into_iter()
            .chain(orphans().into_iter().filter(ours))
            .flat_map(usage::family)
            .collect()
    }

    /// Whether all its processes are waiting for something.
    pub fn is_idle(&self) -> bool {
        // Children come first, since one that ends wakes its parent.
        !usage::family(self.leader).into_iter().rev().any(usage::is_busy)
    }
}

/// A group is marked by its limit on file locks, which Linux has long ignored, and which a
/// process passes on to all that it starts, whatever session or parent they take.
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

/// What bots have started and left behind. Linux hands such processes to our main
/// thread, whereas the bots themselves belong to the [`spawner`].
fn orphans() -> Vec<Pid> {
    let mut orphans = usage::children_of_main_thread();
    orphans.retain(|pid| INHERITED.get().is_some_and(|inherited| !inherited.contains(pid)));
    orphans
}

/// Clears away the orphans that have ended, which would otherwise use up process ids.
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

/// Ends every process that a bot left behind, removes their scratch folders, and ends the referee.
pub fn exit(status: u8) -> ! {
    // Holding the lock to the end keeps anything new from starting.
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
    super::scratch::remove_all_scratch();
    std::process::exit(status.into())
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
fn prepare(referee: Pid, mark: u64, passed: &[Inherited]) -> io::Result<()> {
    passed.iter().try_for_each(|fd| rustix::io::fcntl_setfd(&fd.0, FdFlags::empty()))?;
    // Dumping core would make each crash slow, and litter the user's folder.
    let cores = process::getrlimit(Resource::Core);
    process::setrlimit(Resource::Core, Rlimit { current: Some(0), ..cores })?;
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

/// Kills a group, and those of its family that may have left it.
fn kill(leader: Pid, family: &[Pid]) {
    let _ = process::kill_process_group(leader, Signal::KILL);
    for &member in family {
        let _ = process::kill_process(member, Signal::KILL);
    }
}

/// Waits for the killed, parents first, since their children then become ours.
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
