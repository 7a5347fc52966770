//! An entrant, and where its code is.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use ishitori_strategies::Builtin;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::text::{self, shell_word};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bot {
    pub name: String,
    #[serde(flatten)]
    pub source: Source,
    /// Where it runs, and where its paths start. Empty for the current folder.
    pub dir: Word,
    pub options: serde_json::Map<String, serde_json::Value>,
    /// The SHA-256 of its files, taken when a run is recorded.
    pub fingerprint: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    /// By name, so that a record opens even if it names a later release's.
    Builtin(String),
    /// A path, or the bare name of a crate whose library is beside the referee.
    Library(Word),
    /// A program and its arguments.
    Command(Vec<Word>),
}

/// A path or an argument. It need not be Unicode, though it is stored as such.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "PathBuf", into = "String")]
pub struct Word(pub PathBuf);

impl<T: AsRef<OsStr>> From<T> for Word {
    fn from(word: T) -> Word {
        Word(PathBuf::from(&word))
    }
}

impl From<Word> for String {
    fn from(word: Word) -> String {
        word.text()
    }
}

impl Word {
    pub fn text(&self) -> String {
        self.0.to_string_lossy().into_owned()
    }

    pub fn has_slash(&self) -> bool {
        self.0.as_os_str().as_bytes().contains(&b'/')
    }

    /// Whether, as a library, it names a crate and not a file.
    pub fn is_crate_name(&self) -> bool {
        !self.has_slash() && self.0.extension().is_none()
    }
}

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

/// The files of this name on the PATH.
pub fn on_path(name: &OsStr) -> Vec<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path).map(|dir| dir.join(name)).filter(|file| file.is_file()).collect()
}

impl Bot {
    pub fn label(&self) -> String {
        format!("bot {}", text::quoted(&self.name))
    }

    pub fn builtin(&self) -> Option<Builtin> {
        match &self.source {
            Source::Builtin(name) => Builtin::named(name),
            _ => None,
        }
    }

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
            Source::Builtin(_) => Vec::new(),
            Source::Library(library) => vec![self.library_path(library)],
            Source::Command(words) => {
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

    /// A shell command that runs `referee VERB` on this bot, to which flags may be added.
    pub fn shell_command(&self, verb: &str) -> String {
        let spec = match &self.source {
            Source::Builtin(name) => format!("builtin:{name}"),
            Source::Library(library) => format!("lib:{}", library.text()),
            Source::Command(words) => {
                let words: Vec<String> =
                    words.iter().map(|word| shell_word(&word.text())).collect();
                format!("cmd:{}", words.join(" "))
            }
        };
        let mut command = format!("referee {verb} {}", shell_word(&spec));
        if !self.dir.text().is_empty() && self.builtin().is_none() {
            command += &format!(" --dir {}", shell_word(&self.dir.text()));
        }
        if !self.options.is_empty() {
            let options = serde_json::Value::from(self.options.clone());
            command += &format!(" --options {}", shell_word(&options.to_string()));
        }
        command
    }
}
