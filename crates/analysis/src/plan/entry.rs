//! What the referee has entered for a bot.

use serde::{Deserialize, Serialize};

use crate::text::quoted;

/// The file, the function and the kind that were decided on. The fields are its JSON.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Entry {
    /// The file that was loaded, run or built: by its name, or its path within the bot's folder.
    pub file: Option<String>,
    pub function: Option<String>,
    /// `None` if the bot failed before that was known.
    pub kind: Option<EntryKind>,
    /// The name of the adapter's file, which then holds the function.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub adapter: Option<String>,
    /// What else the bot's author should know of how it was entered.
    pub notes: Vec<String>,
    /// What the referee's flags can do about those notes. A student is not told.
    #[serde(skip)]
    pub advice: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum EntryKind {
    Function,
    Program,
    Library,
    Builtin,
}

impl Entry {
    /// Such as "the function `choose` of `bot.py`". `None` for a bot that has no file.
    pub fn in_words(&self) -> Option<String> {
        let file = self.file.as_deref().map(quoted);
        let function = self.function.as_deref().map(quoted);
        Some(match (&self.adapter, function, self.kind) {
            (Some(adapter), ..) => {
                let program = file.unwrap_or("its folder".into());
                format!("{program}, through the adapter {}", quoted(adapter))
            }
            (None, Some(function), _) => format!("the function {function} of {}", file?),
            (None, None, Some(kind)) => format!("{}, as a {kind}", file?),
            (None, None, None) => file?,
        })
    }
}
