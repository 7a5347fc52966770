//! The file through which a host gets its questions and gives its answers.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Acquire;

use ishitori_analysis::asking::MOVE_WORDS;

use super::interface::Batch;
use crate::process::Process;
use crate::sys::mapping::Mapping;
use crate::sys::scratch::{self, Scratch};
use crate::sys::{files, users};

// The offsets of the file's sections, in 32-bit words.
/// How many questions of the batch have been answered.
pub const COUNT: usize = 0;
/// A heap and a take for each question.
pub const MOVES: usize = 1;
/// For each question, 1 if the bot drew random numbers, or read its seed or the last move.
pub const DRAWS: usize = MOVES + MOVE_WORDS * Batch::MOST_QUESTIONS;
pub const QUESTIONS: usize = DRAWS + Batch::MOST_QUESTIONS;
const END: usize = QUESTIONS + Batch::MOST_WORDS;
const WORD: usize = size_of::<u32>();

pub struct SharedFile {
    /// `None` for an untrusted bot, which could crash the referee by truncating a mapped file.
    mapping: Option<Mapping>,
    file: File,
    /// The words that were last read, if the file is not mapped.
    copy: Vec<AtomicU32>,
    folder: Scratch,
}

impl SharedFile {
    /// Creates the file, and also returns its path. It is filled with zeros rather than left
    /// sparse, so that a full disk is an error here and not a crash later.
    pub fn create(process: &Process) -> io::Result<(SharedFile, PathBuf)> {
        let is_confined = process.surroundings.is_confined;
        let folder =
            process.scratch().filter(|_| is_confined).map_or_else(Scratch::new, Scratch::within)?;
        let path = folder.path().join("shared");
        let mut file = File::create_new(&path)?;
        file.write_all(&vec![0; END * WORD])?;
        let user = process.surroundings.user;
        user.map(|user| users::give_folder(folder.path(), user)).transpose()?;
        let mapping = (!is_confined && user.is_none()).then(|| Mapping::new(&file)).transpose()?;
        Ok((SharedFile { mapping, file, copy: Vec::new(), folder }, path))
    }

    /// Removes the file's name, which is not needed once the host has opened it. On systems that
    /// cannot remove an open file, it is removed on drop instead.
    pub fn unlink(&self) {
        scratch::remove(self.folder.path());
    }

    pub fn mapped_questions(&mut self) -> Option<&mut [u32]> {
        Some(&mut self.mapping.as_mut()?.words_mut()[QUESTIONS..])
    }

    pub fn write_questions(&self, words: &[u32]) -> io::Result<()> {
        files::write_at(&self.file, bytemuck::cast_slice(words), (QUESTIONS * WORD) as u64)
    }

    /// How many questions of the batch the host has answered.
    pub fn count(&mut self) -> io::Result<usize> {
        Ok(self.read(COUNT, 1)?[0].load(Acquire) as usize)
    }

    pub fn read(&mut self, start: usize, length: usize) -> io::Result<&[AtomicU32]> {
        if let Some(mapping) = &self.mapping {
            return Ok(&mapping.words()[start..][..length]);
        }
        let mut words = vec![0_u32; length];
        files::read_at(&self.file, bytemuck::cast_slice_mut(&mut words), (start * WORD) as u64)?;
        self.copy = words.into_iter().map(AtomicU32::new).collect();
        Ok(&self.copy)
    }
}
