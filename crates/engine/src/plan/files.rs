//! Where an entrant's code is, and its fingerprint.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::{Bot, BotSource, Word};
use crate::os::files::on_path;
use crate::text;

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

impl Bot {
    /// The file that one of its words names.
    pub fn path(&self, word: &Word) -> PathBuf {
        let path = self.dir.0.join(&word.0);
        std::path::absolute(&path).unwrap_or(path)
    }

    pub fn library_path(&self, library: &Word) -> PathBuf {
        if !library.is_crate_name() {
            return self.path(library);
        }
        let file = library_file(&library.text());
        std::env::current_exe().unwrap_or_default().with_file_name(file)
    }

    /// Its library, or the files that its command names, but for an interpreter
    /// found on the PATH.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = match &self.source {
            BotSource::Builtin(_) => Vec::new(),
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

    /// The SHA-256 of its [`files`](Self::files), one after another.
    pub fn hash_files(&self) -> io::Result<Option<String>> {
        let (files, mut hash, mut block) = (self.files(), Sha256::new(), vec![0; 1 << 16]);
        for file in &files {
            let mut file = File::open(file)?;
            while let read @ 1.. = file.read(&mut block)? {
                hash.update(&block[..read]);
            }
        }
        Ok((!files.is_empty()).then(|| text::hex(&hash.finalize())))
    }
}
