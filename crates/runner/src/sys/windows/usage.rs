//! The resource usage of processes.

use std::mem;
use std::os::windows::io::{FromRawHandle, OwnedHandle};

use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION};

/// Checks the processes of a job against a limit on resident memory. The job's own limit is not
/// used, since it counts committed but untouched memory, and makes an allocation fail silently.
pub struct MemoryWatch {
    pub most: u64,
}

impl MemoryWatch {
    pub fn new(most: u64) -> MemoryWatch {
        MemoryWatch { most }
    }

    pub(super) fn is_exceeded(&self, process_ids: &[u32]) -> bool {
        process_ids.iter().copied().map(resident).sum::<u64>() > self.most
    }
}

fn resident(process_id: u32) -> u64 {
    // SAFETY: the handle is checked and then owned, and the counters have the size that is stated.
    unsafe {
        let process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, process_id);
        if process.is_null() {
            return 0;
        }
        let _owner = OwnedHandle::from_raw_handle(process);
        let mut counters: PROCESS_MEMORY_COUNTERS = mem::zeroed();
        GetProcessMemoryInfo(process, &raw mut counters, size_of_val(&counters) as u32);
        counters.WorkingSetSize as u64
    }
}

/// A process may have 2^24 handles.
pub fn free_descriptors() -> usize {
    1 << 24
}
