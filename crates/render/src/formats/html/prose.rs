//! Converts sentences to HTML. All of the referee's own text reaches a page through this module.
//!
//! What a message puts between backticks becomes code, and a position such as 3-5-7 stays on one
//! line. Everything else is escaped, so no user text can inject markup.

use std::collections::BTreeSet;
use std::ops::Range;

use askama::filters::{Escaper, Html};
use ishitori_analysis::text::printable;

/// A longer position may not fit on a phone's line, and so may break.
const LONGEST_UNBROKEN: usize = 24;

#[derive(Default)]
pub struct Prose {
    /// Names that contain literal backticks, which must not start or end a code span.
    names: BTreeSet<String>,
}

impl Prose {
    /// Makes later sentences show these names as they were typed.
    pub fn keep_as_typed(&mut self, names: &[String]) {
        let with_backticks = names.iter().filter(|name| name.contains('`'));
        self.names.extend(with_backticks.map(|name| printable(name).into_owned()));
    }

    pub fn markup(&self, text: &str) -> String {
        let text = printable(text);
        let mut markup = String::new();
        let mut done = 0;
        for code in self.code_spans(&text) {
            add_words(&mut markup, &text[done..code.start - 1]);
            add_element(&mut markup, "<code>", &text[code.clone()], "</code>");
            done = code.end + 1;
        }
        add_words(&mut markup, &text[done..]);
        markup
    }

    /// What lies between each pair of backticks. A backtick inside a word is literal text.
    fn code_spans(&self, text: &str) -> Vec<Range<usize>> {
        let names = self.names.iter().flat_map(|name| text.match_indices(name));
        let names: Vec<Range<usize>> = names.map(|(at, name)| at..at + name.len()).collect();
        let mut spans = Vec::new();
        let mut start = None;
        for (at, _) in text.match_indices('`') {
            if names.iter().any(|name| name.contains(&at)) {
                continue;
            }
            match start {
                None if !text[..at].ends_with(char::is_alphanumeric) => start = Some(at + 1),
                Some(from) if !text[at + 1..].starts_with(char::is_alphanumeric) => {
                    spans.push(from..at);
                    start = None;
                }
                _ => {}
            }
        }
        spans
    }
}

/// Appends escaped text, preventing line breaks within positions such as 3-5-7.
fn add_words(markup: &mut String, mut text: &str) {
    let is_of_position = |c: char| c.is_ascii_digit() || c == '-';
    while let Some(start) = text.find(|c: char| c.is_ascii_digit()) {
        let (before, rest) = text.split_at(start);
        let run = rest.split(|c| !is_of_position(c)).next().unwrap_or(rest).trim_end_matches('-');
        add_escaped(markup, before);
        if run.contains('-') && run.len() <= LONGEST_UNBROKEN {
            add_element(markup, r#"<span class="position">"#, run, "</span>");
        } else {
            add_escaped(markup, run);
        }
        text = &rest[run.len()..];
    }
    add_escaped(markup, text);
}

fn add_element(markup: &mut String, open: &str, text: &str, close: &str) {
    *markup += open;
    add_escaped(markup, text);
    *markup += close;
}

fn add_escaped(markup: &mut String, text: &str) {
    Html.write_escaped_str(markup, text).expect("a string takes any text");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backticks_become_code_and_positions_stay_whole() {
        let markup = Prose::default().markup("At 3-5-7, `<b>` took -1 in 2 games.");
        let expected = "At <span class=\"position\">3-5-7</span>, <code>&#60;b&#62;</code> took \
                        -1 in 2 games.";
        assert_eq!(markup, expected);
    }

    #[test]
    fn other_peoples_backticks_stay_text() {
        let mut prose = Prose::default();
        assert_eq!(prose.markup("O`Neil sent `O`Neil.py`"), "O`Neil sent <code>O`Neil.py</code>");
        assert_eq!(prose.markup("one ` alone"), "one ` alone");
        prose.keep_as_typed(&["`me`".into()]);
        assert_eq!(prose.markup("`me` has no `choose`"), "`me` has no <code>choose</code>");
    }
}
