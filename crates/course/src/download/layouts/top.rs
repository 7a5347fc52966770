//! The files and folders at one depth of a download, each with its contents.

use std::collections::BTreeMap;

use regex_lite::Regex;

use crate::download::archive::{ArchiveMember, Kind, is_archive};
use crate::download::bots;

pub struct DownloadItem<'a> {
    pub name: &'a str,
    pub is_folder: bool,
    /// The number of folders above it in the download.
    pub depth: usize,
    /// The file, or everything in the folder.
    pub entries: Vec<&'a ArchiveMember>,
}

impl<'a> DownloadItem<'a> {
    /// The files and folders at `depth`, sorted by name, except those that are ignored entirely.
    pub fn all(
        entries: impl IntoIterator<Item = &'a ArchiveMember>,
        depth: usize,
    ) -> Vec<DownloadItem<'a>> {
        let mut tops = BTreeMap::new();
        for entry in entries {
            let Some(name) = entry.path.get(depth) else { continue };
            if entry.litter.is_some_and(|litter| litter.length <= depth + 1) {
                continue;
            }
            let is_folder = entry.path.len() > depth + 1 || entry.kind == Kind::Folder;
            let new = || DownloadItem { name, is_folder, depth, entries: Vec::new() };
            tops.entry((name, is_folder)).or_insert_with(new).entries.push(entry);
        }
        tops.into_values().collect()
    }

    pub fn children(&self) -> Vec<DownloadItem<'a>> {
        DownloadItem::all(self.entries.iter().copied(), self.depth + 1)
    }

    /// Its path in the download.
    pub fn shown(&self) -> String {
        self.entries[0].shown_to(self.depth + 1)
    }

    pub fn is_hidden(&self) -> bool {
        self.name.starts_with('.')
    }

    /// Whether it is, or holds, a file that could be a bot or have one inside.
    pub fn may_hold_bot(&self) -> bool {
        let files = self.entries.iter().filter(|entry| entry.litter.is_none());
        files
            .filter(|entry| entry.kind != Kind::Folder)
            .filter_map(|entry| entry.path.last())
            .any(|name| bots::can_be_bot(name) || is_archive(name))
    }
}

/// Compiles a hard-coded regular expression.
pub fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}
