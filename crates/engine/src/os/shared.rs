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
    /// A file of this many zeroed words, with no name. It is sealed against resizing, by
    /// which the other process could make our next access fatal.
    #[cfg(target_os = "linux")]
    pub fn create(words: usize) -> io::Result<File> {
        use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};
        let flags = MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING;
        let file = File::from(memfd_create("ishitori", flags)?);
        file.set_len((words * size_of::<u32>()) as u64)?;
        fcntl_add_seals(&file, SealFlags::SHRINK | SealFlags::GROW | SealFlags::SEAL)?;
        Ok(file)
    }

    #[cfg(not(target_os = "linux"))]
    pub fn create(words: usize) -> io::Result<File> {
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

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn the_file_cannot_be_resized() {
        let file = Shared::create(1024).unwrap();
        assert!(file.set_len(0).is_err() && file.set_len(1 << 20).is_err());
        assert_eq!(Shared::map(&file).unwrap().words().len(), 1024);
    }
}
