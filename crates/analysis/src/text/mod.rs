//! Formatting of text and numbers for people to read.

pub mod lazy;
pub mod moves;
pub mod names;

use std::borrow::Cow;
use std::fmt::Write;

use crate::stats::{Estimate, Interval};

/// Why a file cannot be read as text.
pub const NOT_UTF8: &str = "the text is not UTF-8, and has no byte-order mark to tell its \
encoding\nhelp: save the file as UTF-8";

/// Escapes characters that could control a terminal: control codes, line breaks and bidirectional
/// overrides. All untrusted text passes through this function.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(steers) {
        return text.into();
    }
    let mut safe = String::new();
    for c in text.chars() {
        if steers(c) { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    safe.into()
}

/// Like [`printable`], but keeps line breaks, and makes spaces of tabs.
pub fn printable_lines(text: &str) -> String {
    let lines = text.lines().map(|line| printable(&line.replace('\t', "    ")).into_owned());
    lines.collect::<Vec<_>>().join("\n")
}

/// The maximum width of terminal output, in columns.
pub const WIDTH: usize = 80;

/// Wraps a paragraph that begins with `lead`; later lines hang below its text.
pub fn wrap(lead: &str, text: &str) -> String {
    let hang = " ".repeat(textwrap::core::display_width(lead));
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(lead)
        .subsequent_indent(&hang)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&printable(text), options) + "\n"
}

/// The first 160 characters of untrusted text, escaped and in backticks, for use in a message.
pub fn quoted(text: &str) -> String {
    let start: String = text.chars().take(160).collect();
    format!("`{}{}`", printable(&start), if start.len() < text.len() { "…" } else { "" })
}

/// `1234567` as `1,234,567`.
pub fn count(number: u64) -> String {
    let digits = number.to_string();
    let mut grouped = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// `1 game`, `2 games`.
pub fn plural(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// Points to two decimals, without zeros at the end: `60`, `33.33`.
pub fn points(points: f64) -> String {
    format!("{points:.2}").trim_end_matches('0').trim_end_matches('.').into()
}

/// A rate in percent, without the `%` sign. Only exactly 0 and 1 print as `0.0` and `100.0`.
pub fn percentage(rate: f64) -> String {
    match format!("{:.1}", rate * 100.0) {
        text if text == "0.0" && rate > 0.0 => "<0.1".into(),
        text if text == "100.0" && rate < 1.0 => ">99.9".into(),
        text => text,
    }
}

/// A rate in percent.
pub fn percent(rate: f64) -> String {
    percentage(rate) + "%"
}

/// A computed probability, with enough digits to distinguish it from 0 and 1, and also as a
/// fraction if it is a simple one: `77.8% (7/9)`, `99.9962%`.
pub fn probability(rate: f64) -> String {
    let margin = rate.min(1.0 - rate);
    if rate <= 0.0 || 1.0 - rate < 1e-14 {
        return format!("{:.0}%", rate * 100.0);
    } else if margin < 1e-9 {
        return if rate < 0.5 { "<0.0000001%" } else { ">99.9999999%" }.into();
    }
    let digits = (-1.0 - margin.log10().floor()).max(1.0) as usize;
    let is_whole = |number: f64| (number - number.round()).abs() < 1e-12;
    let below = (2..100).map(f64::from).find(|below| is_whole(rate * below));
    let fraction = below.map(|below| format!(" ({:.0}/{below})", rate * below));
    format!("{:.digits$}%{}", rate * 100.0, fraction.unwrap_or_default())
}

/// `57.9–61.5%`.
pub fn range(Interval { low, high }: Interval) -> String {
    format!("{}–{}", percentage(low), percent(high))
}

/// Formats an exact estimate with [`probability`]. A sampled one gets its interval, and never a
/// fraction: `20.3% (17.1–23.9%)`.
pub fn estimate(figure: Estimate) -> String {
    figure.interval.map_or_else(|| probability(figure.value), |_| percent_with_interval(figure))
}

/// An estimate in percent, with its interval if it is sampled and the ends print differently.
pub fn percent_with_interval(Estimate { value, interval }: Estimate) -> String {
    let interval = interval.filter(|it| percentage(it.low) != percentage(it.high));
    percent(value) + &interval.map(|it| format!(" ({})", range(it))).unwrap_or_default()
}

/// A span of time, to about three digits.
pub fn seconds(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|(size, _)| seconds >= *size).unwrap_or((1e-9, "ns"));
    let amount = seconds / size;
    format!("{amount:.*} {unit}", usize::from(amount < 10.0))
}

/// A duration in the syntax of the command-line flags, such as `500ms` or `2m`.
pub fn duration(time: std::time::Duration) -> String {
    humantime::format_duration(time).to_string()
}

/// `a`, `a or b`, `a, b or c`.
pub fn list(items: impl IntoIterator<Item = impl ToString>, joint: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {joint} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// `3,5,7` or `3-5-7`.
pub fn join(numbers: &[u32], joint: &str) -> String {
    numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(joint)
}

/// A [`list`] of the first `most` items, and how many others there are.
pub fn list_some(
    items: impl ExactSizeIterator<Item = impl ToString>,
    most: usize,
    joint: &str,
) -> String {
    let rest = items.len().saturating_sub(most) as u64;
    let named = items.take(most).map(|item| item.to_string());
    list(named.chain((rest > 0).then(|| plural(rest, "other"))), joint)
}

/// The entry of `known` that `word` most likely misspells, if any is similar enough.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(200).collect();
    let likeness = |other: &str| strsim::jaro_winkler(&word, &other.to_lowercase());
    let best = known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    best.filter(|best| likeness(best) > 0.8)
}

/// Advice for a word that is not in `known`: the closest match, or else up to 20 valid words.
pub fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    match nearest(word, known.iter().copied()) {
        Some(nearest) => format!("did you mean {}?", quoted(nearest)),
        None => format!("use {}", list(known.iter().take(20).map(|word| quoted(word)), "or")),
    }
}

/// Quotes a word for the platform's shell, if necessary.
pub fn shell_word(word: &str) -> String {
    if cfg!(windows) {
        // Both cmd and PowerShell take double quotes, and neither gives a backslash a meaning.
        let is_plain = |c: char| c.is_alphanumeric() || r"\/:.-_=+".contains(c);
        let is_plain = !word.is_empty() && word.chars().all(is_plain);
        return if is_plain { word.into() } else { format!("\"{}\"", word.replace('"', "\"\"")) };
    }
    let quoted = shlex::Quoter::new().allow_nul(true).quote(word);
    quoted.expect("only a zero byte is ever refused").into_owned()
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().fold(String::new(), |mut text, byte| {
        let _ = write!(text, "{byte:02x}");
        text
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn near_certainty_is_not_rounded_to_certainty() {
        let shown = [0.0, 1e-6, 7.0 / 9.0, 0.999962, 1.0].map(percent);
        assert_eq!(shown, ["0.0%", "<0.1%", "77.8%", ">99.9%", "100.0%"]);
    }

    #[test]
    fn codes_that_steer_a_terminal_are_spelt_out() {
        assert_eq!(printable("石\x1b[2J\u{9b}\u{202e}\n"), r"石\u{1b}[2J\u{9b}\u{202e}\n");
    }
}
