//! Serialises paths and arguments as strings. Invalid Unicode is converted lossily.

use std::ffi::OsString;
use std::path::{MAIN_SEPARATOR, PathBuf};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A value that holds paths or arguments, and its stored form.
pub trait AsText {
    type Text: Serialize + for<'a> Deserialize<'a>;

    fn to_text(&self) -> Self::Text;
    fn from_text(text: Self::Text) -> Self;
}

/// Paths are stored with forward slashes, which every platform accepts.
impl AsText for PathBuf {
    type Text = String;

    fn to_text(&self) -> String {
        self.to_string_lossy().replace(MAIN_SEPARATOR, "/")
    }

    fn from_text(text: String) -> Self {
        text.into()
    }
}

impl AsText for OsString {
    type Text = String;

    fn to_text(&self) -> String {
        let text = self.to_string_lossy();
        text.strip_prefix(&format!(".{MAIN_SEPARATOR}"))
            .map_or(text.to_string(), |rest| format!("./{rest}"))
    }

    fn from_text(text: String) -> Self {
        text.into()
    }
}

impl<T: AsText> AsText for Vec<T> {
    type Text = Vec<T::Text>;

    fn to_text(&self) -> Self::Text {
        self.iter().map(T::to_text).collect()
    }

    fn from_text(texts: Self::Text) -> Self {
        texts.into_iter().map(T::from_text).collect()
    }
}

impl<T: AsText> AsText for Option<T> {
    type Text = Option<T::Text>;

    fn to_text(&self) -> Self::Text {
        self.as_ref().map(T::to_text)
    }

    fn from_text(text: Self::Text) -> Self {
        text.map(T::from_text)
    }
}

pub fn serialize<T: AsText, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
    value.to_text().serialize(serializer)
}

pub fn deserialize<'a, T: AsText, D: Deserializer<'a>>(deserializer: D) -> Result<T, D::Error> {
    T::Text::deserialize(deserializer).map(T::from_text)
}
