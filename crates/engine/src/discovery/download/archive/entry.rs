//! One file or folder of an archive.

use anyhow::{Result, ensure};

/// How many entries any archive may have.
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

/// Why an entry is no student's work.
#[derive(Clone, Copy, Debug)]
pub struct Litter {
    /// How many names of the entry's path lead to the outermost file or folder that is litter.
    pub length: usize,
    pub reason: &'static str,
}

impl Litter {
    pub(super) const OF_ENVIRONMENT: &str = "it belongs to a virtual environment";
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// The names from the archive's top. There is at least one, and `..` may be among them.
    pub path: Vec<String>,
    pub kind: Kind,
    /// The size that the archive claims.
    pub size: u64,
    pub executable: bool,
    pub litter: Option<Litter>,
    /// Where the archive finds the content: an index, or an offset in a tar.
    pub(super) location: u64,
}

impl Entry {
    /// The same content under another path.
    pub fn moved(&self, path: Vec<String>) -> Entry {
        Entry { path, litter: None, ..*self }
    }

    pub fn is_of_environment(&self) -> bool {
        self.litter.is_some_and(|litter| litter.reason == Litter::OF_ENVIRONMENT)
    }

    /// The first `length` names of the path, with a slash at the end if they lead to a folder.
    pub fn shown_to(&self, length: usize) -> String {
        let is_folder = length < self.path.len() || self.kind == Kind::Folder;
        self.path[..length].join("/") + if is_folder { "/" } else { "" }
    }

    pub fn shown(&self) -> String {
        self.shown_to(self.path.len())
    }
}
