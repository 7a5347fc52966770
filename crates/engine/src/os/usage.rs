//! What processes use. Memory and descendants come from `/proc`; where that is
//! missing, a process seems to have neither.

use std::fs;
use std::path::Path;

use rustix::process::{Pid, Resource, getrlimit};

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

/// The bytes that a process has resident.
pub fn resident(pid: Pid) -> u64 {
    let statm = fs::read_to_string(format!("/proc/{}/statm", pid.as_raw_nonzero()));
    let pages = statm.ok().and_then(|text| text.split(' ').nth(1)?.parse().ok());
    pages.unwrap_or(0) * rustix::param::page_size() as u64
}

/// Like [`resident`], but with each shared page divided among those who share it. Slow.
pub fn proportional(pid: Pid) -> u64 {
    let rollup = fs::read_to_string(format!("/proc/{}/smaps_rollup", pid.as_raw_nonzero()));
    let kib =
        |text: String| text.split_once("\nPss:")?.1.split_whitespace().next()?.parse::<u64>().ok();
    rollup.ok().and_then(kib).map_or_else(|| resident(pid), |kib| kib << 10)
}

/// How many more file descriptors the referee may open.
pub fn free_descriptors() -> usize {
    let limit = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
    let open = fs::read_dir("/dev/fd").map_or(16, Iterator::count);
    usize::try_from(limit).unwrap_or(usize::MAX).saturating_sub(open)
}

/// How many cores the referee may use.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
