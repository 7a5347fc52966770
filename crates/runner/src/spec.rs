//! Resolves the paths in a [`BotSpec`], the user's declaration of a bot.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};

use ishitori_analysis::plan::{BotSource, BotSpec};

use crate::listing::{file_name, has_slash};
use crate::sys::files::on_path;

/// Whether a file's name marks it as a shared library.
pub fn is_library_file(path: &Path) -> bool {
    let name = file_name(path).to_lowercase();
    let unversioned = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    [".so", ".dylib", ".dll"].iter().any(|suffix| unversioned.ends_with(suffix))
}

/// Whether a bot's `library` names a crate, and not a file.
pub fn is_crate_name(library: &Path) -> bool {
    !has_slash(library) && library.extension().is_none()
}

/// The name of the file that Cargo builds for a crate's library.
pub fn library_file(name: &str) -> String {
    format!("{DLL_PREFIX}{}{DLL_SUFFIX}", name.replace('-', "_"))
}

/// Finds the files that a bot names.
pub trait BotPaths {
    /// The absolute form of a path that is relative to the bot's `dir`.
    fn path(&self, written: impl AsRef<Path>) -> PathBuf;

    fn library_path(&self, library: &Path) -> PathBuf;

    /// The bot's library, or the files that its command names, except an interpreter on the PATH.
    fn named_files(&self) -> Vec<PathBuf>;
}

impl BotPaths for BotSpec {
    fn path(&self, written: impl AsRef<Path>) -> PathBuf {
        let path = self.dir.join(written);
        std::path::absolute(&path).unwrap_or(path)
    }

    fn library_path(&self, library: &Path) -> PathBuf {
        if !is_crate_name(library) {
            return self.path(library);
        }
        let file = library_file(&library.to_string_lossy());
        std::env::current_exe().unwrap_or_default().with_file_name(file)
    }

    fn named_files(&self) -> Vec<PathBuf> {
        let mut files = match &self.source {
            BotSource::Builtin(_) | BotSource::Source(_) => Vec::new(),
            BotSource::Library(library) => vec![self.library_path(library)],
            BotSource::Command(words) => {
                let first_path = usize::from(!has_slash(&words[0]));
                words[first_path..].iter().map(|word| self.path(word)).collect()
            }
        };
        files.retain(|file| file.is_file());
        if let [program, _, ..] = &files[..]
            && on_path(program.file_name().unwrap_or_default()).contains(program)
        {
            files.remove(0);
        }
        files
    }
}

/// A function's name without its parameter list: `f(a, b)` gives `f`.
pub fn bare_function_name(function: &str) -> &str {
    function.split('(').next().unwrap_or(function).trim_end()
}
