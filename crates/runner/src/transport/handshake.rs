//! The handshake: the first line in each direction. A host's has more fields than a program's.

use std::path::PathBuf;

use ishitori_analysis::asking::{Fault, FaultKind, HostedFault, Refusal, Startup};
use ishitori_analysis::calls::Functions;
use ishitori_analysis::plan::GameSettings;
use ishitori_analysis::variants::Rules;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::messages::{garbled, read_object};

pub const VERSION: u32 = 1;

/// The referee's first line.
#[derive(Clone, Serialize, Deserialize)]
pub struct Hello {
    pub protocol: u32,
    #[serde(flatten)]
    pub rules: Rules,
    pub move_time_ms: u32,
    pub options: Map<String, Value>,
    /// Sent only to a host, never to a program.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub host: Option<HostJob>,
}

impl Hello {
    pub fn new(
        settings: &GameSettings,
        options: &Map<String, Value>,
        host: Option<HostJob>,
    ) -> Hello {
        Hello {
            protocol: VERSION,
            rules: settings.rules.clone(),
            move_time_ms: settings.move_time_ms,
            options: options.clone(),
            host,
        }
    }
}

/// What a host is to do.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct HostJob {
    /// The file for the questions and the answers.
    pub shared_file: PathBuf,
    /// The seed of the random numbers that the bot draws while it starts.
    pub start_seed: u64,
    /// The names of the functions to look up.
    pub functions: Vec<String>,
    /// Whether it is to fork a spare process, if it can.
    pub forks_spare: bool,
}

/// What a host has found out about a script by loading it.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct LoadReport {
    /// `None` if the script has failed to load.
    pub functions: Option<Functions>,
    /// What the script's author should know of how it was loaded.
    pub notes: Vec<String>,
    /// The bot's own modules.
    pub files: Vec<PathBuf>,
    /// The names of the values that the bot's setup function takes.
    pub setup_parameters: Vec<String>,
    pub has_spare: bool,
}

impl LoadReport {
    pub fn lacks_function(&self) -> bool {
        self.functions.as_ref().is_some_and(|functions| functions.signatures.is_empty())
    }
}

/// A line that a host may send before, or instead of, its handshake reply.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Notice {
    /// The host is about to run this part of the bot, such as a notebook cell. `None` when done.
    Loading(Option<String>),
    /// The interpreter lacks a package that the host needs.
    Lacks(MissingPackage),
}

#[derive(Deserialize, Debug, thiserror::Error)]
#[error("a notebook needs {package}, which {python} does not have\nhelp: install it with `{python} -m pip install {}`", package.to_lowercase())]
pub struct MissingPackage {
    package: String,
    python: String,
}

/// A bot's answer to [`Hello`].
pub struct HandshakeReply {
    /// When ready, holds whether the bot wants the opponent's last move.
    pub startup: Startup<bool>,
    pub report: LoadReport,
}

pub fn read(line: &[u8]) -> Result<HandshakeReply, Fault> {
    let fields: Map<String, Value> = read_object(line)?;
    let text = |key| match fields.get(key)? {
        Value::Null => None,
        Value::String(text) => Some(text.clone()),
        other => Some(other.to_string()),
    };
    let report = fields.get("seen").and_then(|seen| LoadReport::deserialize(seen).ok());
    let report = report.unwrap_or_default();
    if let Some(Ok(fault)) = fields.get("fault").map(HostedFault::deserialize) {
        return Ok(HandshakeReply { startup: Startup::Failed(fault.into()), report });
    }
    let startup = match (fields.get("ready").and_then(Value::as_bool), text("error")) {
        (_, Some(detail)) => {
            Startup::Failed(Fault { hint: text("hint"), ..Fault::new(FaultKind::Crash, detail) })
        }
        (Some(true), _) => {
            let wanted = fields.get("wants").and_then(Value::as_array);
            Startup::Ready(wanted.is_some_and(|wanted| wanted.contains(&"last_move".into())))
        }
        (Some(false), _) => Startup::Declined(Refusal {
            hint: text("hint"),
            ..Refusal::new(text("reason").unwrap_or("it declined these rules".into()))
        }),
        (None, _) => {
            return Err(garbled(line, "does not say whether it is ready")
                .hint(r#"answer the first line, which holds the rules, with {"ready":true}"#));
        }
    };
    Ok(HandshakeReply { startup, report })
}
