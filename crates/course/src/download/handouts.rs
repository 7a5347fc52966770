//! The teacher's own files. A copy of one in a download never counts as a student's work.

use std::path::Path;

use ishitori_runner::listing::{file_name, text_of};

use super::archive::{Archive, ArchiveMember, Kind};

/// The assignment's file, its adapter and the course's sheet.
#[derive(Default)]
pub struct Handouts(Vec<Handout>);

struct Handout {
    name: String,
    text: String,
}

impl Handouts {
    /// The reason reported when a copy of a handout is left out.
    pub(super) const REASON: &str = "it is one of the teacher's own files";

    pub fn read<'a>(files: impl IntoIterator<Item = &'a Path>) -> Handouts {
        let read = |file| Handout { name: file_name(file), text: text_of(file) };
        Handouts(files.into_iter().map(read).collect())
    }

    /// Whether an entry has the same name and text as a handout, ignoring line endings.
    pub(super) fn include(&self, archive: &mut Archive, entry: &ArchiveMember) -> bool {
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
