//! Serialises paths and arguments as strings. Invalid Unicode is converted lossily.

use std::ffi::OsString;
use std::path::{MAIN_SEPARATOR, PathBuf};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A value that holds paths or arguments, and its stored form.
pub trait AsText {
    type Text: Serialize;

    fn to_text(&self) -> Self::Text;
}

/// Paths are stored with forward slashes, which every platform accepts.
impl AsText for PathBuf {
    type Text = String;

    fn to_text(&self) -> String {
        self.to_string_lossy().replace(MAIN_SEPARATOR, "/")
    }
}

impl AsText for OsString {
    type Text = String;

    fn to_text(&self) -> String {
        let text = self.to_string_lossy();
        text.strip_prefix(&format!(".{MAIN_SEPARATOR}"))
            .map_or(text.to_string(), |rest| format!("./{rest}"))
    }
}

impl<T: AsText> AsText for Vec<T> {
    type Text = Vec<T::Text>;

    fn to_text(&self) -> Self::Text {
        self.iter().map(T::to_text).collect()
    }
}

impl<T: AsText> AsText for Option<T> {
    type Text = Option<T::Text>;

    fn to_text(&self) -> Self::Text {
        self.as_ref().map(T::to_text)
    }
}

pub fn serialize<T: AsText, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
    value.to_text().serialize(serializer)
}

/// Serde reads a path from a string by itself, but not an argument.
pub fn deserialize<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Vec<OsString>, D::Error> {
    Ok(Vec::<String>::deserialize(deserializer)?.into_iter().map(Into::into).collect())
}
