//! The files and folders at one level of a download, each with all that lies within it.

use std::collections::BTreeMap;

use regex_lite::Regex;

use super::super::archive::{Entry, Kind, is_archive};
use super::super::bots;

pub struct Top<'a> {
    pub name: &'a str,
    pub is_folder: bool,
    /// How many folders lie around it.
    pub depth: usize,
    /// The file, or everything in the folder.
    pub entries: Vec<&'a Entry>,
}

impl<'a> Top<'a> {
    /// What lies at a depth, in order of name, but for what is litter as a whole.
    pub fn all(entries: impl IntoIterator<Item = &'a Entry>, depth: usize) -> Vec<Top<'a>> {
        let mut tops = BTreeMap::new();
        for entry in entries {
            let Some(name) = entry.path.get(depth) else { continue };
            if entry.litter.is_some_and(|litter| litter.length <= depth + 1) {
                continue;
            }
            let is_folder = entry.path.len() > depth + 1 || entry.kind == Kind::Folder;
            let new = || Top { name, is_folder, depth, entries: Vec::new() };
            tops.entry((name, is_folder)).or_insert_with(new).entries.push(entry);
        }
        tops.into_values().collect()
    }

    pub fn children(&self) -> Vec<Top<'a>> {
        Top::all(self.entries.iter().copied(), self.depth + 1)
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

/// A pattern for names, which is written in the source.
pub fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}
