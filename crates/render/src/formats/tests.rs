//! Tests that apply to every format.

use std::cell::Cell;

use super::dispatch::{to_string, write};
use super::text::Headings;
use crate::document::{Document, ListItem, OutputFormat, Sheet, SheetCell, Table};

const TEXT_FORMATS: [OutputFormat; 4] =
    [OutputFormat::Text, OutputFormat::Markdown, OutputFormat::Html, OutputFormat::Csv];

fn quoting(text: &str) -> Document<'_> {
    let document = Document::new(move |body| {
        body.title(text);
        body.paragraph(text);
        body.entry(ListItem::new(text));
        body.table(Table::captioned(text).text([text]).rows([vec![text.into()]]));
        body.verbatim(text);
    });
    document.with_sheet(move |_| Sheet::new([text], [vec![SheetCell::text(text)]]))
}

#[test]
fn any_text_can_be_written_in_every_format() {
    let long = "W🪨".repeat(12_000);
    for text in [
        "",
        " ",
        "\0\x1b[2J\r\u{85}\u{202e}",
        "\u{fffe}\u{ffff}\u{10ffff}",
        "_x0000_ _x石石",
        "12",
        &long,
    ] {
        for format in TEXT_FORMATS {
            let written = to_string(quoting(text), format).unwrap();
            assert!(!written.contains(|c: char| c.is_control() && c != '\n'), "{format:?}");
        }
    }
}

#[test]
fn a_list_is_made_only_as_far_as_it_is_read() {
    for format in [OutputFormat::Text, OutputFormat::Markdown] {
        let made = Cell::new(0);
        let document = Document::new(|body| {
            body.each(0..1_000_000, |body, number: u32| {
                made.set(number);
                body.entry(ListItem::new(number.to_string()));
            });
        });
        assert!(write(document, format, Headings::Plain, &mut &mut [0; 100][..]).is_err());
        assert!(made.get() < 10_000, "{format:?}");
    }
}
