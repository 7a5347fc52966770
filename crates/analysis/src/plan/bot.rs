//! An entrant.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use ishitori_strategies::Builtin;
use serde::{Deserialize, Serialize};

use super::as_text;
use crate::asking::AnyTableBot;
use crate::text;

#[derive(Clone, Serialize, Deserialize)]
pub struct Bot {
    pub name: String,
    #[serde(flatten)]
    pub source: BotSource,
    /// Where it runs, and where its paths start. Empty for the current folder.
    #[serde(with = "as_text")]
    pub dir: PathBuf,
    pub options: serde_json::Map<String, serde_json::Value>,
    /// The SHA-256 of its entry and its adapter, or of the files that its command names. It is
    /// taken when a run is recorded.
    pub fingerprint: Option<String>,
    /// The SHA-256 of each other file that it or its build has read, by its path from `folder`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, String>,
    /// The function or `Class.method` of a source file, if it is not `choose`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    /// Whether a source that lacks that function may be a bot in the usual way.
    #[serde(skip)]
    pub function_is_optional: bool,
    /// What a script is declared to be. Without it, that is observed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<ScriptKind>,
    /// The function bot that calls the source's code, as a path from the current folder.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "as_text")]
    pub adapter: Option<PathBuf>,
    /// Whether the entrant is not this bot, but the opponent who knows its mistakes.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub exploit: bool,
    /// If it is confined: what it may read beside its own files.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "as_text")]
    pub sandbox: Option<Vec<PathBuf>>,
    /// Which words of its command are files with a hash in `files`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hashed_words: Option<Vec<usize>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sweep: Option<Sweep>,
    /// Its answers at every position, to be played in its place.
    #[serde(skip)]
    pub recorded: Option<AnyTableBot>,
    /// Other fingerprints that a record may have for the same code: by an earlier release's
    /// method, or from before it made one of the files that its command names.
    #[serde(skip)]
    pub earlier_fingerprints: Vec<String>,
    #[serde(skip)]
    pub admission: Admission,
    /// Where the paths of `files` start. A bot that was read from a record has none.
    #[serde(skip)]
    pub folder: Option<PathBuf>,
    /// The source of the chance that a function draws while it starts.
    #[serde(skip)]
    pub start_seed: u64,
    /// Whether each of its processes runs in a copy of its folder, which it may write to.
    #[serde(skip)]
    pub runs_in_copy: bool,
}

/// How a script is asked for its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum ScriptKind {
    /// It is loaded, and one of its functions is called.
    Function,
    /// It is run, and speaks the line protocol.
    Program,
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
    Library(#[serde(with = "as_text")] PathBuf),
    /// A program and its arguments.
    Command(#[serde(with = "as_text")] Vec<OsString>),
    /// A source file, a Cargo package, or a folder that holds a bot.
    Source(#[serde(with = "as_text")] PathBuf),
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
            function_is_optional: false,
            kind: None,
            adapter: None,
            exploit: false,
            recorded: None,
            sandbox: None,
            hashed_words: None,
            sweep: None,
            earlier_fingerprints: Vec::new(),
            admission: Admission::Named,
            folder: None,
            start_seed: 0,
            runs_in_copy: false,
        }
    }

    /// The same bot, drawing its chance at start-up from a run's seed.
    pub fn seeded(&self, start_seed: u64) -> Bot {
        Bot { start_seed, ..self.clone() }
    }

    /// Asks a source for an assignment's function, unless it has been entered by another.
    pub fn ask_for(&mut self, function: Option<&str>) {
        if matches!(self.source, BotSource::Source(_)) && self.function.is_none() {
            self.function = function.map(String::from);
            self.function_is_optional = true;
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
