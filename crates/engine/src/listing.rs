//! The files that an author has put in a folder, as against those that tools leave there.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::os::files;

/// How much of a file is read as text.
const LONGEST_TEXT: u64 = 4 << 20;
/// How many entries of a folder are looked at, and how deep.
pub const MOST_FILES: usize = 10_000;
pub const DEEPEST: usize = 12;

/// A file's suffix, in lower case.
pub fn suffix(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The last part of a path, as text.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether a word of a command is a path, and not a name to look up.
pub fn has_slash(word: impl AsRef<OsStr>) -> bool {
    word.as_ref().as_encoded_bytes().contains(&b'/')
}

/// A file as text, or nothing if it cannot be read.
pub fn text_of(file: &Path) -> String {
    let bytes = files::start_of(file, LONGEST_TEXT).unwrap_or_default();
    encoding_rs::UTF_8.decode(&bytes).0.into_owned()
}

/// Whether tools put a file or a folder there, and no author.
pub fn is_litter(path: &Path) -> bool {
    let name = file_name(path);
    name.starts_with('.')
        || ["__pycache__", "__MACOSX", "node_modules"].contains(&name.as_str())
        || ["pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"].iter().any(|mark| path.join(mark).exists())
}

/// What an author has put in a folder, in order of name. Only the `wanted` are looked up on
/// the disk, since each of a thousand bots may ask about the folder that they share.
pub fn entries(dir: &Path, wanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let all = fs::read_dir(dir).into_iter().flatten().flatten().take(MOST_FILES);
    let mut entries: Vec<PathBuf> =
        all.map(|entry| entry.path()).filter(|path| wanted(path) && !is_litter(path)).collect();
    entries.sort();
    entries
}

/// The files that an author has put in a folder or below it.
pub fn files_within(root: &Path) -> Vec<PathBuf> {
    let walk = WalkDir::new(root).max_depth(DEEPEST).sort_by_file_name().into_iter();
    let walk = walk.filter_entry(|entry| entry.depth() == 0 || !is_litter(entry.path()));
    walk.flatten()
        .take(MOST_FILES)
        .map(|entry| entry.into_path())
        .filter(|path| path.is_file())
        .collect()
}
