//! Names that tell people apart, in a table and as files.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use super::printable;

/// The names that are in use, in any letter case or Unicode form.
pub struct Taken(HashSet<String>);

impl Taken {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a String>) -> Taken {
        Taken(names.into_iter().map(|name| folded(name)).collect())
    }

    /// Takes a name, with a number after it if it is in use already.
    pub fn claim(&mut self, name: String) -> String {
        let mut candidate = name.clone();
        let mut number = 1;
        while !self.0.insert(folded(&candidate)) {
            number += 1;
            candidate = format!("{name} ({number})");
        }
        candidate
    }
}

/// A name without its differences of letter case and Unicode form.
pub fn folded(name: &str) -> String {
    name.to_uppercase().to_lowercase().nfc().collect()
}

/// A name that any system accepts for a file.
pub fn for_file(name: &str) -> String {
    let is_forbidden = |c| r#"/\:*?"<>|"#.contains(c);
    let safe = printable(name).replace(is_forbidden, "_");
    let short: String =
        safe.char_indices().take_while(|(at, _)| *at < 150).map(|(_, c)| c).collect();
    match short.trim_matches(['.', ' ']) {
        "" => "_".into(),
        trimmed => trimmed.into(),
    }
}
