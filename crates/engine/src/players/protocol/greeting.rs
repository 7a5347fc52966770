//! The first line each way. A host is greeted as a program is, with some more fields.

use std::path::PathBuf;

use ishitori_analysis::asking::{Fault, FaultKind, Refusal, Startup};
use ishitori_analysis::plan::GameSettings;
use ishitori_analysis::variants::AnyRules;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::messages::{garbled, read_object};

pub const VERSION: u32 = 1;

/// The referee's first line.
#[derive(Serialize, Deserialize)]
pub struct Hello {
    pub protocol: u32,
    #[serde(flatten)]
    pub rules: AnyRules,
    pub move_time_ms: u32,
    pub options: Map<String, Value>,
    /// Only the host of a function gets it.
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

/// What the host of a function is to do.
#[derive(Clone, Serialize, Deserialize)]
pub struct HostJob {
    /// The source of the chance that the bot draws while it starts.
    pub start_seed: u64,
    /// The function or the method that the user has named.
    pub function: Option<String>,
    /// Whether `choose` will do.
    pub may_be_usual: bool,
    /// Whether to find out [`Seen::may_be_program`].
    pub may_be_program: bool,
}

/// What a host has seen of a script while it loaded it.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Seen {
    /// The function that it has found.
    pub function: Option<String>,
    pub lacks_function: Option<bool>,
    /// Whether the script has what the line protocol needs, so that it is worth a rehearsal.
    pub may_be_program: Option<bool>,
    /// What the script's author should know of how it was loaded.
    pub notes: Vec<String>,
    /// The bot's own modules.
    pub files: Vec<PathBuf>,
    /// Whether the host tells for each move if it drew chance.
    pub shows_its_chance: bool,
    /// Whether the host tells when the function first looks at the last move.
    pub reports_last_move: bool,
    /// Whether each question is to say how much may be taken from each heap.
    pub wants_take_limits: bool,
    /// The options that the function can take. `None` if it can take any.
    pub option_names: Option<Vec<String>>,
}

/// A bot's answer to [`Hello`].
pub struct Greeting {
    pub startup: Startup<Wants>,
    pub seen: Option<Seen>,
}

/// What a bot has asked to be sent with each position.
#[derive(Clone, Copy, Default)]
pub struct Wants {
    pub last_move: bool,
}

pub fn read(line: &[u8]) -> Result<Greeting, Fault> {
    let fields: Map<String, Value> = read_object(line)?;
    let text = |key| match fields.get(key)? {
        Value::Null => None,
        Value::String(text) => Some(text.clone()),
        other => Some(other.to_string()),
    };
    let startup = match (fields.get("ready").and_then(Value::as_bool), text("error")) {
        (_, Some(detail)) => Startup::Failed(Fault {
            kind: FaultKind::Crash,
            detail,
            hint: text("hint"),
            stderr: text("stderr").unwrap_or_default(),
            line: fields.get("line").and_then(|line| Box::deserialize(line).ok()),
            student_hint: text("student_hint"),
        }),
        (Some(true), _) => {
            let wanted = fields.get("wants").and_then(Value::as_array);
            let last_move = wanted.is_some_and(|wanted| wanted.contains(&"last_move".into()));
            Startup::Ready(Wants { last_move })
        }
        (Some(false), _) => Startup::Declined(Refusal {
            reason: text("reason").unwrap_or("it declined these rules".into()),
            hint: text("hint"),
            student_hint: text("student_hint"),
        }),
        (None, _) => {
            return Err(garbled(line, "does not say whether it is ready")
                .hint(r#"answer the first line, which holds the rules, with {"ready":true}"#));
        }
    };
    let seen = fields.get("seen").and_then(|seen| Seen::deserialize(seen).ok());
    Ok(Greeting { startup, seen })
}
