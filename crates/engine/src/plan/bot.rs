//! An entrant.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use ishitori_strategies::Builtin;
use serde::{Deserialize, Serialize};

use crate::text;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bot {
    pub name: String,
    #[serde(flatten)]
    pub source: BotSource,
    /// Where it runs, and where its paths start. Empty for the current folder.
    pub dir: Word,
    pub options: serde_json::Map<String, serde_json::Value>,
    /// The SHA-256 of its files, taken when a run is recorded.
    pub fingerprint: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BotSource {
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

impl Bot {
    pub fn label(&self) -> String {
        format!("bot {}", text::quoted(&self.name))
    }

    pub fn builtin(&self) -> Option<Builtin> {
        match &self.source {
            BotSource::Builtin(name) => Builtin::named(name),
            _ => None,
        }
    }
}
