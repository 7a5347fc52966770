//! Names that tell people apart, in a table and as files.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use super::printable;

/// Numbers the names that repeat, even in another letter case or Unicode form.
pub fn distinct(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut taken = HashSet::new();
    let settle = |name: String| {
        let mut tries =
            [name.clone()].into_iter().chain((2..).map(|number| format!("{name} ({number})")));
        tries
            .find(|name| taken.insert(name.to_uppercase().to_lowercase().nfc().collect::<String>()))
            .expect("numbers never run out")
    };
    names.into_iter().map(settle).collect()
}

/// A name that any system accepts for a file.
pub fn for_file(name: &str) -> String {
    let safe: String =
        printable(name).chars().map(|c| if r#"/\:*?"<>|"#.contains(c) { '_' } else { c }).collect();
    let short: String =
        safe.char_indices().take_while(|(at, _)| *at < 150).map(|(_, c)| c).collect();
    Some(short.trim_matches(['.', ' ']).to_owned())
        .filter(|name| !name.is_empty())
        .unwrap_or("_".into())
}
