//! How a bot is loaded and called: its entry file, function and kind.

use serde::{Deserialize, Serialize};

use crate::text::{printable, quoted};

/// The entry point that the referee chose for a bot. The fields are serialised as JSON.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Entry {
    /// The file that was loaded, run or built: by its name, or its path within the bot's folder.
    pub file: Option<String>,
    pub function: Option<String>,
    /// The values that the function is called with, as in `pick(max_take, stones)`.
    #[serde(default)]
    pub call: Option<String>,
    /// `None` if the bot failed before its kind was known.
    pub kind: Option<EntryKind>,
    /// The name of the adapter's file, which then holds the function.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub adapter: Option<String>,
    /// Further notes for the bot's author on how the entry point was chosen.
    pub notes: Vec<String>,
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
    /// Such as "the function `choose(heaps)` of `bot.py`". `None` for a bot that has no file.
    pub fn in_words(&self) -> Option<String> {
        let file = self.file.as_deref().map(quoted);
        let function = self
            .call
            .as_deref()
            .or(self.function.as_deref())
            .map(|call| format!("`{}`", printable(call)));
        Some(match (&self.adapter, function, self.kind) {
            (Some(adapter), function, _) => {
                let program = file.unwrap_or("its folder".into());
                let function = function.map(|call| format!(" and its {call}")).unwrap_or_default();
                format!("{program}, through the adapter {}{function}", quoted(adapter))
            }
            (None, Some(function), _) => format!("the function {function} of {}", file?),
            (None, None, Some(kind)) => format!("{}, as a {kind}", file?),
            (None, None, None) => file?,
        })
    }
}
