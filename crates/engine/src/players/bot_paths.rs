//! Where an entrant's code is.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};

use ishitori_analysis::plan::{Bot, BotSource, Word};

use crate::os::files::on_path;

/// Whether a file's name marks it as a shared library.
pub fn is_library_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let unversioned = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    [".so", ".dylib", ".dll"].iter().any(|suffix| unversioned.ends_with(suffix))
}

/// The name of the file that Cargo builds for a crate's library.
pub fn library_file(name: &str) -> String {
    format!("{DLL_PREFIX}{}{DLL_SUFFIX}", name.replace('-', "_"))
}

/// Finds the files that a bot's entry names.
pub trait BotPaths {
    fn path(&self, word: &Word) -> PathBuf;
    fn library_path(&self, library: &Word) -> PathBuf;
    fn named_files(&self) -> Vec<PathBuf>;
}

impl BotPaths for Bot {
    /// The file that one of its words names.
    fn path(&self, word: &Word) -> PathBuf {
        let path = self.dir.0.join(&word.0);
        std::path::absolute(&path).unwrap_or(path)
    }

    fn library_path(&self, library: &Word) -> PathBuf {
        if !library.is_crate_name() {
            return self.path(library);
        }
        let file = library_file(&library.text());
        std::env::current_exe().unwrap_or_default().with_file_name(file)
    }

    /// Its library, or the files that its command names, but for an interpreter
    /// found on the PATH.
    fn named_files(&self) -> Vec<PathBuf> {
        let mut files = match &self.source {
            BotSource::Builtin(_) | BotSource::Source(_) => Vec::new(),
            BotSource::Library(library) => vec![self.library_path(library)],
            BotSource::Command(words) => {
                let named =
                    words.iter().enumerate().filter(|(at, word)| *at > 0 || word.has_slash());
                named.map(|(_, word)| self.path(word)).collect()
            }
        };
        files.retain(|file| file.is_file());
        if files.len() > 1 && on_path(files[0].file_name().unwrap_or_default()).contains(&files[0])
        {
            files.remove(0);
        }
        files
    }
}
