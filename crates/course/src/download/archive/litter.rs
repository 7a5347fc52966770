//! Detects files that tools leave among a student's work, such as caches and virtual environments.

use std::collections::HashSet;

use super::entry::{ArchiveMember, JunkMark};

const NAMES: [&str; 6] =
    ["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git", "__pycache__"];
const USUAL_ENVIRONMENTS: [&str; 2] = [".venv", "venv"];

/// The file that marks a Python virtual environment, whatever its folder is called.
const ENVIRONMENT_MARK: &str = "pyvenv.cfg";
/// The file that marks a folder of build results, such as Cargo's `target`.
const CACHE_MARK: &str = "CACHEDIR.TAG";
/// The files and folders that make up a virtual environment. `python -m venv .` puts them beside
/// the student's own files, so the rest of that folder is kept.
const ENVIRONMENT_PARTS: [&str; 11] = [
    ENVIRONMENT_MARK,
    CACHE_MARK,
    "bin",
    "etc",
    "include",
    "Include",
    "lib",
    "Lib",
    "lib64",
    "Scripts",
    "share",
];

/// Why `path` is ignored, if a tool generated it or one of its parent folders.
/// `holds(folder, name)` tells whether a folder contains a file of that name.
pub fn of_path(path: &[String], holds: impl Fn(&[String], &str) -> bool) -> Option<JunkMark> {
    (1..=path.len()).find_map(|length| {
        let name = path[length - 1].as_str();
        let is_environment = USUAL_ENVIRONMENTS.contains(&name)
            || ENVIRONMENT_PARTS.contains(&name) && holds(&path[..length - 1], ENVIRONMENT_MARK);
        let reason = if NAMES.contains(&name) || name.starts_with("._") {
            "a tool or an operating system made it"
        } else if is_environment {
            JunkMark::OF_ENVIRONMENT
        } else if holds(&path[..length], CACHE_MARK) && !holds(&path[..length], ENVIRONMENT_MARK) {
            "it is a cache of build results"
        } else {
            return None;
        };
        Some(JunkMark { length, reason })
    })
}

/// Sets the `litter` field of each entry. `entries` must be the archive's complete list.
pub fn mark(entries: &mut [ArchiveMember]) {
    let folders_with = |mark: &str| -> HashSet<Vec<String>> {
        let marks = entries.iter().filter_map(|entry| entry.path.split_last());
        marks.filter(|(name, _)| *name == mark).map(|(_, folder)| folder.to_vec()).collect()
    };
    let environments = folders_with(ENVIRONMENT_MARK);
    let caches = folders_with(CACHE_MARK);
    for entry in entries {
        entry.litter = of_path(&entry.path, |folder, mark| match mark {
            ENVIRONMENT_MARK => environments.contains(folder),
            _ => caches.contains(folder),
        });
    }
}
