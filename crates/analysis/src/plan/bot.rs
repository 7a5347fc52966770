//! An entrant.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use ishitori_strategies::Builtin;
use serde::{Deserialize, Serialize};

use crate::asking::AnyTableBot;
use crate::text;

#[derive(Clone, Serialize, Deserialize)]
pub struct Bot {
    pub name: String,
    #[serde(flatten)]
    pub source: BotSource,
    /// Where it runs, and where its paths start. Empty for the current folder.
    pub dir: Word,
    pub options: serde_json::Map<String, serde_json::Value>,
    /// The SHA-256 of its files, taken when a run is recorded.
    pub fingerprint: Option<String>,
    /// Likewise, by name, that of each other file that its code imports or names.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, String>,
    /// The function of a source file, if it is not `choose`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    /// Whether the entrant is not this bot, but the opponent who knows its mistakes.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub exploit: bool,
    /// If it is confined: what it may read beside its own files.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sandbox: Option<Vec<Word>>,
    /// Which words of its command are files with a hash in `files`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hashed_words: Option<Vec<usize>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sweep: Option<Sweep>,
    /// Its answers at every position, to be played in its place.
    #[serde(skip)]
    pub recorded: Option<AnyTableBot>,
    /// The fingerprints that it had before it made one of the files that its command names.
    #[serde(skip)]
    pub earlier_fingerprints: Vec<String>,
    #[serde(skip)]
    pub admission: Admission,
}

/// What marks a bot as one setting of another's options.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sweep {
    /// The other's name.
    pub of: String,
    /// The options that vary.
    pub keys: Vec<String>,
}

/// How a bot came to be entered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Admission {
    #[default]
    Named,
    /// It lay in a folder of bots.
    Found,
    /// It lay there and may be no bot at all, so its failure to start stops nothing.
    Tentative,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BotSource {
    /// By name, so that a record opens even if it names a later release's.
    Builtin(String),
    /// A path, or the bare name of a crate whose library is beside the referee.
    Library(Word),
    /// A program and its arguments.
    Command(Vec<Word>),
    /// A source file, a Cargo package, or a folder that holds a bot.
    Source(Word),
}

/// A path or an argument. It need not be Unicode, though it is stored as such.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
        self.0.as_os_str().as_encoded_bytes().contains(&b'/')
    }

    /// Whether, as a library, it names a crate and not a file.
    pub fn is_crate_name(&self) -> bool {
        !self.has_slash() && self.0.extension().is_none()
    }
}

impl Bot {
    pub fn new(name: impl Into<String>, source: BotSource, dir: &Path) -> Bot {
        Bot {
            name: name.into(),
            source,
            dir: dir.into(),
            options: Default::default(),
            fingerprint: None,
            files: BTreeMap::new(),
            function: None,
            exploit: false,
            recorded: None,
            sandbox: None,
            hashed_words: None,
            sweep: None,
            earlier_fingerprints: Vec::new(),
            admission: Admission::Named,
        }
    }

    pub fn label(&self) -> String {
        format!("bot {}", text::quoted(&self.name))
    }

    pub fn has_process(&self) -> bool {
        !self.exploit && self.recorded.is_none() && self.builtin().is_none()
    }

    pub fn builtin(&self) -> Option<Builtin> {
        match &self.source {
            BotSource::Builtin(name) if !self.exploit => Builtin::named(name),
            _ => None,
        }
    }
}
