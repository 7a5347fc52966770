//! Names that tell people apart, in a table and as files.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use super::printable;

/// Numbers the names that repeat, even in another letter case or Unicode form.
pub fn distinct(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut taken = HashSet::new();
    let number_if_taken = |name: String| {
        let mut candidate = name.clone();
        let mut number = 1;
        while !taken.insert(folded(&candidate)) {
            number += 1;
            candidate = format!("{name} ({number})");
        }
        candidate
    };
    names.into_iter().map(number_if_taken).collect()
}

/// A name without its differences of letter case and Unicode form.
fn folded(name: &str) -> String {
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
