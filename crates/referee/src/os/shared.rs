//! Memory that the referee shares with the host of a library.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::sync::atomic::AtomicU32;

use memmap2::MmapRaw;

/// A shared mapping. The other process may write anything at any time, so it is
/// only ever seen as atomic words.
pub struct Shared(MmapRaw);

impl Shared {
    /// A file of this many zeroed words, with no name.
    pub fn create(words: usize) -> io::Result<File> {
        #[cfg(target_os = "linux")]
        let file =
            File::from(rustix::fs::memfd_create("ishitori", rustix::fs::MemfdFlags::CLOEXEC)?);
        #[cfg(not(target_os = "linux"))]
        let file = tempfile::tempfile()?;
        file.set_len((words * size_of::<u32>()) as u64)?;
        Ok(file)
    }

    pub fn map(file: &File) -> io::Result<Shared> {
        MmapRaw::map_raw(file).map(Shared)
    }

    pub fn words(&self) -> &[AtomicU32] {
        // SAFETY: the mapping is page-aligned and lives as long as `self`, every bit
        // pattern is a valid word, and atomics allow writes from elsewhere.
        unsafe {
            std::slice::from_raw_parts(self.0.as_ptr().cast(), self.0.len() / size_of::<u32>())
        }
    }
}
