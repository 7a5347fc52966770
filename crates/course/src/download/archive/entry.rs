//! One file or folder of an archive.

use anyhow::{Result, ensure};

const MOST_ENTRIES: usize = 1_000_000;

pub fn ensure_few_enough(entries: usize) -> Result<()> {
    ensure!(entries <= MOST_ENTRIES, "it has more than the limit of {MOST_ENTRIES} entries");
    Ok(())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    /// A link or a device.
    Other,
}

/// Marks an entry that is not a student's work, such as `.DS_Store`, and gives the reason.
#[derive(Clone, Copy, Debug)]
pub struct JunkMark {
    /// The number of leading path components that name the outermost ignored file or folder.
    pub length: usize,
    pub reason: &'static str,
}

impl JunkMark {
    pub(super) const OF_ENVIRONMENT: &str = "it belongs to a virtual environment";
}

#[derive(Clone, Debug)]
pub struct ArchiveMember {
    /// The path components from the archive's root. There is at least one, and any may be `..`.
    pub path: Vec<String>,
    pub kind: Kind,
    /// The size that the archive claims.
    pub size: u64,
    pub executable: bool,
    pub litter: Option<JunkMark>,
    /// Where the archive finds the content: an index, or an offset in a tar.
    pub(super) location: u64,
}

impl ArchiveMember {
    /// The same content under another path.
    pub fn moved(&self, path: Vec<String>) -> ArchiveMember {
        ArchiveMember { path, litter: None, ..*self }
    }

    pub fn is_of_environment(&self) -> bool {
        self.litter.is_some_and(|litter| litter.reason == JunkMark::OF_ENVIRONMENT)
    }

    /// The first `length` components of the path, with a trailing slash if they name a folder.
    pub fn shown_to(&self, length: usize) -> String {
        let is_folder = length < self.path.len() || self.kind == Kind::Folder;
        self.path[..length].join("/") + if is_folder { "/" } else { "" }
    }

    pub fn shown(&self) -> String {
        self.shown_to(self.path.len())
    }
}
