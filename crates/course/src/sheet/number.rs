//! Numbers as a teacher's sheet writes them.

#[derive(Clone, Copy, PartialEq)]
pub struct Number {
    pub value: f64,
    /// A point or a comma, if it has decimals.
    pub decimal_mark: Option<char>,
}

impl Number {
    /// Reads `10`, `12,5` or `1,000.00`. The last mark is the decimal one, so `20.000` is 20.
    pub fn read(text: &str) -> Option<Number> {
        let text = text.replace([' ', '\u{a0}', '\u{202f}', '\'', '’'], "");
        if !text.chars().all(|c| c.is_ascii_digit() || c == '.' || c == ',') {
            return None;
        }
        let Some(at) = text.rfind(['.', ',']) else {
            return Some(Number { value: text.parse().ok()?, decimal_mark: None });
        };
        let mark = char::from(text.as_bytes()[at]);
        let whole = &text[..at];
        let decimals = &text[at + 1..];
        if whole.contains(mark) {
            return None;
        }
        let value = format!("{}.{decimals}", whole.replace(['.', ','], "")).parse().ok()?;
        Some(Number { value, decimal_mark: Some(mark) })
    }
}

/// Formats a grade with two decimals, as Moodle and Canvas do.
pub fn write(value: f64, decimal_mark: char) -> String {
    format!("{value:.2}").replace('.', &decimal_mark.to_string())
}
