//! A confined program's processes and threads: which are its own, and how many it may have.

use std::path::Path;

use rustix::io::Errno;
use rustix::process::{Pid, getpid};

use crate::os::usage;

const MOST_PROCESSES: usize = 64;
const MOST_THREADS: usize = 256;
// Numeric libraries and compilers also start some for each core.
const PROCESSES_PER_CORE: usize = 2;
const THREADS_PER_CORE: usize = 4;

pub enum Task {
    Process,
    Thread,
}

/// How many more processes and threads can surely start before they must be counted again.
///
/// Counting is slow, and the kernel begins a `fork` anew if a signal came meanwhile. If each
/// attempt were counted, a program with a fast timer would never get through.
#[derive(Default)]
pub struct Headroom {
    processes: usize,
    threads: usize,
}

impl Headroom {
    /// Makes room for one more task, or fails as the kernel does at a limit.
    pub fn admit(&mut self, task: Task) -> Result<(), Errno> {
        let processes = match task {
            Task::Process => 1,
            Task::Thread => 0,
        };
        let fits = |room: &Headroom| room.threads > 0 && room.processes >= processes;
        if !fits(self) {
            *self = Headroom::count();
        }
        if !fits(self) {
            return Err(Errno::AGAIN);
        }
        self.processes -= processes;
        self.threads -= 1;
        Ok(())
    }

    fn count() -> Headroom {
        let cores = usage::cores();
        let processes = processes();
        let threads = processes.iter().copied().flat_map(usage::threads).count();
        Headroom {
            processes: (MOST_PROCESSES + PROCESSES_PER_CORE * cores)
                .saturating_sub(processes.len()),
            threads: (MOST_THREADS + THREADS_PER_CORE * cores).saturating_sub(threads),
        }
    }
}

/// The confined program's processes, which are all the descendants of its keeper.
pub fn processes() -> Vec<Pid> {
    usage::family(getpid()).split_off(1)
}

/// Fails unless an id is that of one of the program's own processes or threads.
pub fn check_own(id: i32) -> Result<(), Errno> {
    if processes().into_iter().flat_map(usage::threads).any(|own| own == id) {
        Ok(())
    } else if id > 0 && !Path::new(&format!("/proc/{id}")).exists() {
        Err(Errno::SRCH)
    } else {
        Err(Errno::PERM)
    }
}
