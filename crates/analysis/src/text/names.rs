//! Unique student names, for use in tables and as file names.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use super::printable;

/// The names in use, compared without regard to letter case or Unicode normalisation.
pub struct Taken(HashSet<String>);

impl Taken {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a String>) -> Taken {
        Taken(names.into_iter().map(|name| folded(name)).collect())
    }

    /// Reserves and returns a name, appending a number if the name is already in use.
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

/// A name after case folding and Unicode normalisation (NFC).
pub fn folded(name: &str) -> String {
    name.to_uppercase().to_lowercase().nfc().collect()
}

/// The case-folded words of a name, sorted, so that `Lee, Ann` equals `Ann Lee`.
pub fn sorted_words(name: &str) -> Vec<String> {
    let words = name.split(|c: char| c.is_whitespace() || c == ',' || c == '_');
    let mut words = Vec::from_iter(words.filter(|word| !word.is_empty()).map(folded));
    words.sort();
    words
}

/// A short name that any system accepts for a file.
pub fn for_file(name: &str) -> String {
    let safe = printable(name);
    let short: String =
        safe.char_indices().take_while(|(at, _)| *at < 150).map(|(_, c)| c).collect();
    for_windows(short.trim_matches(['.', ' ']))
}

/// A file name that Windows accepts. Windows reserves device names such as `NUL`, with any suffix.
pub fn for_windows(name: &str) -> String {
    let is_forbidden = |c: char| c < ' ' || r#"/\:*?"<>|"#.contains(c);
    let safe = name.trim_end_matches(['.', ' ']).replace(is_forbidden, "_");
    let stem = safe.split('.').next().unwrap_or_default().trim_end().to_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    let is_port = port
        .is_some_and(|number| number.chars().count() == 1 && number.chars().all(char::is_numeric));
    let is_device =
        is_port || ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&stem.as_str());
    if is_device || safe.is_empty() { format!("_{safe}") } else { safe }
}
