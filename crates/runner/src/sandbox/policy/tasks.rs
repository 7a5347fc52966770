//! A confined program's processes and threads: which are its own, and how many it may have.

use std::path::Path;

use rustix::io::Errno;
use rustix::process::{Pid, getpid};

use crate::sys::usage;

const MOST_PROCESSES: usize = 64;
const MOST_THREADS: usize = 256;
// Extra allowance per core, since numeric libraries and compilers start workers for each core.
const PROCESSES_PER_CORE: usize = 2;
const THREADS_PER_CORE: usize = 4;

pub enum Task {
    Process,
    Thread,
}

/// How many more processes and threads can surely start before they must be counted again.
///
/// Counting is slow, and the kernel restarts a `fork` if a signal arrives meanwhile. If every
/// attempt caused a recount, a program with a fast timer would never complete a `fork`.
#[derive(Default)]
pub struct Headroom {
    processes: usize,
    threads: usize,
}

impl Headroom {
    /// Reserves room for one more task, or fails with `EAGAIN`, as the kernel does at a limit.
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
        let cores = crate::sys::threads::cores();
        let processes = processes();
        let threads = processes.iter().copied().flat_map(usage::threads).count();
        Headroom {
            processes: (MOST_PROCESSES + PROCESSES_PER_CORE * cores)
                .saturating_sub(processes.len()),
            threads: (MOST_THREADS + THREADS_PER_CORE * cores).saturating_sub(threads),
        }
    }
}

/// The confined program's processes, which are all the descendants of its supervisor.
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
