//! A file of 32-bit words that two processes share.
#![allow(unsafe_code)]

use std::fs::File;
use std::sync::atomic::AtomicU32;
use std::{io, slice};

use memmap2::MmapRaw;

pub struct Mapping(MmapRaw);

impl Mapping {
    /// Maps a file. On Unix, this process gets SIGBUS if the other one then truncates the file.
    pub fn new(file: &File) -> io::Result<Mapping> {
        MmapRaw::map_raw(file).map(Mapping)
    }

    pub fn words(&self) -> &[AtomicU32] {
        // SAFETY: the mapping is page-aligned, every bit pattern is a valid word, and atomics allow
        // access from another process.
        unsafe { slice::from_raw_parts(self.0.as_ptr().cast(), self.0.len() / size_of::<u32>()) }
    }

    /// The words, to be filled while the other process waits.
    pub fn words_mut(&mut self) -> &mut [u32] {
        // SAFETY: as above. Any bits that a faulty process writes meanwhile are still valid words.
        unsafe { slice::from_raw_parts_mut(self.0.as_mut_ptr().cast(), self.words().len()) }
    }
}
