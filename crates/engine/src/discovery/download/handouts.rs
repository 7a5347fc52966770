//! The teacher's own files, which are nobody's work wherever a copy of one turns up.

use std::path::Path;

use super::archive::{Archive, Entry, Kind};
use crate::listing::{file_name, text_of};

/// The assignment's file, its adapter and the course's sheet.
#[derive(Default)]
pub struct Handouts(Vec<Handout>);

struct Handout {
    name: String,
    text: String,
}

impl Handouts {
    /// Why a copy of one is left out.
    pub(super) const REASON: &str = "it is one of the teacher's own files";

    pub fn read<'a>(files: impl IntoIterator<Item = &'a Path>) -> Handouts {
        let read = |file| Handout { name: file_name(file), text: text_of(file) };
        Handouts(files.into_iter().map(read).collect())
    }

    /// Whether an entry has the name and the lines of one. Its line breaks may be another system's.
    pub(super) fn include(&self, archive: &mut Archive, entry: &Entry) -> bool {
        let is_copy = |handout: &Handout| {
            entry.kind == Kind::File
                && entry.path.last() == Some(&handout.name)
                && entry.size <= 2 * handout.text.len() as u64
                && archive
                    .text(entry, entry.size)
                    .is_ok_and(|text| text.lines().eq(handout.text.lines()))
        };
        self.0.iter().any(is_copy)
    }
}
