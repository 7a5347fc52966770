//! The resource usage of processes. Memory and descendants come from `/proc`; where that is
//! missing, a process seems to have neither.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Resource, getrlimit};

use crate::sys::types::Activity;

/// The direct children of a process.
pub fn children(pid: Pid) -> Vec<Pid> {
    let tasks = fs::read_dir(format!("/proc/{}/task", pid.as_raw_nonzero()));
    tasks.into_iter().flatten().flatten().flat_map(|task| children_of_task(&task.path())).collect()
}

pub fn children_of_main_thread() -> Vec<Pid> {
    children_of_task(format!("/proc/self/task/{}", std::process::id()).as_ref())
}

fn children_of_task(task: &Path) -> Vec<Pid> {
    let list = fs::read_to_string(task.join("children")).unwrap_or_default();
    list.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}

/// A process and its descendants, parents first.
pub fn family(pid: Pid) -> Vec<Pid> {
    let (mut family, mut next) = (vec![pid], 0);
    while let Some(&member) = family.get(next) {
        family.extend(children(member));
        next += 1;
    }
    family
}

/// The resident set size (RSS) of a process, in bytes.
fn resident(pid: Pid) -> u64 {
    let statm = fs::read_to_string(format!("/proc/{}/statm", pid.as_raw_nonzero()));
    let pages = statm.ok().and_then(|text| text.split(' ').nth(1)?.parse().ok());
    pages.unwrap_or(0) * rustix::param::page_size() as u64
}

/// The proportional set size (PSS): like [`resident`], but each shared page is divided among the
/// processes that share it. Slow.
fn proportional(pid: Pid) -> u64 {
    let rollup = fs::read_to_string(format!("/proc/{}/smaps_rollup", pid.as_raw_nonzero()));
    let kib =
        |text: String| text.split_once("\nPss:")?.1.split_whitespace().next()?.parse::<u64>().ok();
    rollup.ok().and_then(kib).map_or_else(|| resident(pid), |kib| kib << 10)
}

/// The ids of a process's threads.
pub fn threads(pid: Pid) -> Vec<i32> {
    let tasks = fs::read_dir(format!("/proc/{}/task", pid.as_raw_nonzero()))
        .into_iter()
        .flatten()
        .flatten();
    tasks.filter_map(|task| task.file_name().to_str()?.parse().ok()).collect()
}

/// Whether a process's main thread is running, in uninterruptible sleep, or in a ptrace stop.
pub fn is_busy(pid: Pid) -> bool {
    let stat =
        fs::read_to_string(format!("/proc/{}/stat", pid.as_raw_nonzero())).unwrap_or_default();
    stat.rsplit_once(") ").is_some_and(|(_, state)| state.starts_with(['R', 'D', 't']))
}

pub fn activity(members: &[Pid]) -> Activity {
    // The fields that follow the command's name, of which the first is the state.
    let fields = |path: String| {
        let stat = fs::read_to_string(path).unwrap_or_default();
        stat.rsplit_once(") ").map(|(_, fields)| fields.to_owned()).unwrap_or_default()
    };
    let mut is_runnable = false;
    let mut ticks = 0;
    for &member in members {
        let pid = member.as_raw_nonzero();
        let is_running =
            |thread| fields(format!("/proc/{pid}/task/{thread}/stat")).starts_with('R');
        is_runnable = is_runnable || threads(member).into_iter().any(is_running);
        // These four are utime, stime, cutime and cstime.
        let own = fields(format!("/proc/{pid}/stat"));
        ticks += own.split(' ').skip(11).take(4).flat_map(str::parse::<u64>).sum::<u64>();
    }
    let seconds = ticks as f64 / rustix::param::clock_ticks_per_second() as f64;
    Activity { is_runnable, cpu_time: Duration::from_secs_f64(seconds) }
}

/// Checks processes against a memory limit, throttled so that checks take a small share of time.
pub struct MemoryWatch {
    pub most: u64,
    /// When the quick (RSS) sum and the slow (PSS) sum may next be computed.
    due: [Instant; 2],
    /// The RSS sum up to which, going by the last PSS sum, the processes are within the limit.
    allowed: u64,
}

impl MemoryWatch {
    /// After a check, pause for this multiple of the time that it took.
    const REST: u32 = 20;

    pub fn new(most: u64) -> MemoryWatch {
        MemoryWatch { most, due: [Instant::now(); 2], allowed: most }
    }

    pub fn is_exceeded(&mut self, members: impl FnOnce() -> Vec<Pid>) -> bool {
        let began = Instant::now();
        if began < self.due[0] {
            return false;
        }
        let rest =
            |began: Instant, longest| Instant::now() + (began.elapsed() * Self::REST).min(longest);
        let members = members();
        // The quick sum counts a page once for each process that shares it.
        let quick: u64 = members.iter().copied().map(resident).sum();
        self.due[0] = rest(began, Duration::from_millis(100));
        if quick <= self.most || members.len() == 1 {
            return quick > self.most;
        } else if quick <= self.allowed && began < self.due[1] {
            return false;
        }
        let slow: u64 = members.iter().copied().map(proportional).sum();
        self.due[1] = rest(began, Duration::from_secs(5));
        self.allowed = quick + self.most.saturating_sub(slow);
        slow > self.most
    }
}

/// How many more file descriptors the referee may open.
pub fn free_descriptors() -> usize {
    let limit = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
    let open = fs::read_dir("/dev/fd").map_or(16, Iterator::count);
    usize::try_from(limit).unwrap_or(usize::MAX).saturating_sub(open)
}
