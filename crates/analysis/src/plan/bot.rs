//! A bot as its user has declared it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use ishitori_strategies::Builtin;
use serde::{Deserialize, Serialize};

use super::as_text;
use crate::text;

#[derive(Clone, Serialize, Deserialize)]
pub struct BotSpec {
    pub name: String,
    #[serde(flatten)]
    pub source: BotSource,
    /// The bot's working directory and the base of its relative paths. Empty for the current
    /// folder.
    #[serde(serialize_with = "as_text::serialize")]
    pub dir: PathBuf,
    pub options: serde_json::Map<String, serde_json::Value>,
    /// The function or `Class.method` of a source file, if it is not `choose`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    /// Whether a source that lacks `function` falls back to the default detection of a bot.
    #[serde(skip)]
    pub function_is_optional: bool,
    /// The declared kind of a script. If `None`, a script that has the function is called as one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<ScriptKind>,
    /// The adapter, a function bot that calls the source's code. Relative to the current folder.
    #[serde(
        default,
        skip_serializing_if = "Option::is_none",
        serialize_with = "as_text::serialize"
    )]
    pub adapter: Option<PathBuf>,
    /// The path of the entry file within the bot's folder, if declared.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub entry: Option<String>,
    /// Whether to enter, instead of this bot, an opponent that exploits its mistakes.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub exploit: bool,
    /// If the bot is sandboxed, the paths that it may read besides its own files.
    #[serde(
        default,
        skip_serializing_if = "Option::is_none",
        serialize_with = "as_text::serialize"
    )]
    pub sandbox: Option<Vec<PathBuf>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sweep: Option<Sweep>,
    #[serde(skip)]
    pub admission: Admission,
    /// The RNG seed for a function bot's start-up code.
    #[serde(skip)]
    pub start_seed: u64,
    /// Whether each of the bot's processes runs in a writable copy of its folder.
    #[serde(skip)]
    pub runs_in_copy: bool,
    /// The unprivileged user that the bot runs as, instead of in a sandbox.
    #[serde(skip)]
    pub user: Option<UserIds>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UserIds {
    pub user: u32,
    pub group: u32,
}

/// How a script is asked for its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum ScriptKind {
    /// The script is loaded, and one of its functions is called.
    Function,
    /// The script runs as a program and speaks the line protocol.
    Program,
}

/// Marks a bot as one setting in a parameter sweep over another bot's options.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sweep {
    /// The name of the bot being swept.
    pub of: String,
    /// The options that vary.
    pub keys: Vec<String>,
}

/// Whether a bot was named explicitly or discovered in a folder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Admission {
    #[default]
    Named,
    /// Discovered in a folder of bots.
    Found,
    /// Discovered in a folder but possibly not a bot, so a failure to start does not stop the run.
    Tentative,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BotSource {
    /// Stored by name, so that a record still opens if it names a built-in from a later release.
    Builtin(String),
    /// A path, or the bare name of a crate whose library is beside the referee.
    Library(#[serde(serialize_with = "as_text::serialize")] PathBuf),
    /// A program and its arguments.
    Command(#[serde(with = "as_text")] Vec<OsString>),
    /// A source file, a Cargo package, or a folder that holds a bot.
    Source(#[serde(serialize_with = "as_text::serialize")] PathBuf),
}

impl BotSpec {
    pub fn new(name: impl Into<String>, source: BotSource, dir: &Path) -> BotSpec {
        BotSpec {
            name: name.into(),
            source,
            dir: dir.into(),
            options: Default::default(),
            function: None,
            function_is_optional: false,
            kind: None,
            adapter: None,
            entry: None,
            exploit: false,
            sandbox: None,
            sweep: None,
            admission: Admission::Named,
            start_seed: 0,
            runs_in_copy: false,
            user: None,
        }
    }

    /// The same bot, with a run's seed for its start-up.
    pub fn seeded(&self, start_seed: u64) -> BotSpec {
        BotSpec { start_seed, ..self.clone() }
    }

    /// The declared script kind. Naming a function or an adapter implies a function bot.
    pub fn declared_kind(&self) -> Option<ScriptKind> {
        let names_function = self.function.is_some() && !self.function_is_optional;
        (names_function || self.adapter.is_some()).then_some(ScriptKind::Function).or(self.kind)
    }

    pub fn label(&self) -> String {
        format!("bot {}", text::quoted(&self.name))
    }

    pub fn has_process(&self) -> bool {
        !self.exploit && self.builtin().is_none()
    }

    pub fn builtin(&self) -> Option<Builtin> {
        self.source.builtin().filter(|_| !self.exploit)
    }
}

impl BotSource {
    pub fn builtin(&self) -> Option<Builtin> {
        if let BotSource::Builtin(name) = self { Builtin::named(name) } else { None }
    }
}
