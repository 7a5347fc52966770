//! A document's sheet as an Excel workbook.
//!
//! This is not in render, since no dependency of that crate may be built without optimisation; see
//! the release profile in the workspace's Cargo.toml.

use anyhow::Result;
use ishitori_analysis::text::printable;
use ishitori_render::{Document, OutputFormat, SheetCell};
use rust_xlsxwriter::{Format, Workbook};

/// The most UTF-16 code units that a workbook's cell holds.
const LONGEST_TEXT: usize = 32_767;
/// In pixels.
const WIDEST_COLUMN: u16 = 400;

pub fn to_bytes(document: Document) -> Result<Vec<u8>> {
    let sheet = document.into_sheet(OutputFormat::Xlsx)?;
    let bold = Format::new().set_bold();
    let plain = Format::new().set_num_format("@");
    let percent = Format::new().set_num_format("0.0%");
    let mut book = Workbook::new();
    let tab = book.add_worksheet();
    for (column, title) in (0..).zip(&sheet.titles) {
        tab.write_string_with_format(0, column, cell_text(title), &bold)?;
    }
    for (row, cells) in (1..).zip(&sheet.rows) {
        for (column, cell) in (0..).zip(cells) {
            match cell {
                SheetCell::Empty => continue,
                SheetCell::Text(text) => {
                    tab.write_string_with_format(row, column, cell_text(text), &plain)?
                }
                SheetCell::Number(number) => tab.write_number(row, column, *number)?,
                SheetCell::Rate(rate) => {
                    tab.write_number_with_format(row, column, *rate, &percent)?
                }
                SheetCell::Truth(truth) => tab.write_boolean(row, column, *truth)?,
            };
        }
    }
    tab.set_freeze_panes(1, 0)?.autofit_to_max_width(WIDEST_COLUMN);
    Ok(book.save_to_buffer()?)
}

/// Escapes and truncates text to fit a cell. XML forbids U+FFFE and U+FFFF as well as control
/// codes, so they are escaped in the same way.
fn cell_text(text: &str) -> String {
    let spelt = printable(text).replace('\u{fffe}', r"\u{fffe}").replace('\u{ffff}', r"\u{ffff}");
    let mut units = 0;
    let fits = |c: &char| {
        units += c.len_utf16();
        units <= LONGEST_TEXT
    };
    spelt.chars().take_while(fits).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_holds_only_characters_that_xml_allows() {
        // The production `Char` of XML 1.0. Rust has no surrogates to leave out.
        let is_allowed = |c| matches!(c, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..);
        let all: Vec<char> = ('\0'..=char::MAX).collect();
        for some in all.chunks(1000) {
            assert!(cell_text(&String::from_iter(some)).chars().all(is_allowed));
        }
        assert_eq!(cell_text("a\u{ffff}\u{fffe}石"), r"a\u{ffff}\u{fffe}石");
    }

    #[test]
    fn long_text_is_cut_by_the_length_that_excel_counts() {
        assert_eq!(cell_text(&"🪨".repeat(LONGEST_TEXT)).chars().count(), LONGEST_TEXT / 2);
    }
}
