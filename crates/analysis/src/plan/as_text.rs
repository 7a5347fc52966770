//! Storing paths and arguments as text. One that is not Unicode is stored as it is displayed.

use std::ffi::OsStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A value that holds paths or arguments, and its stored form.
pub trait AsText {
    type Text: Serialize + for<'a> Deserialize<'a>;

    fn to_text(&self) -> Self::Text;
    fn from_text(text: Self::Text) -> Self;
}

macro_rules! impl_for_os_text {
    ($($name:ty),*) => {$(
        impl AsText for $name {
            type Text = String;

            fn to_text(&self) -> String {
                OsStr::new(self).to_string_lossy().into_owned()
            }

            fn from_text(text: String) -> Self {
                text.into()
            }
        }
    )*};
}

impl_for_os_text!(std::path::PathBuf, std::ffi::OsString);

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
