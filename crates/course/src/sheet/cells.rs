//! A CSV file in which some cells can be changed, while all the others stay as they are.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::{Result, ensure};
use csv_core::ReadFieldResult;
use encoding_rs::Encoding;

const BYTE_ORDER_MARK: &str = "\u{feff}";
const SEPARATORS: [u8; 3] = [b'\t', b';', b','];

pub struct Cells {
    text: String,
    had_mark: bool,
    separator: u8,
    /// The first row has the column titles.
    pub rows: Vec<Row>,
}

pub struct Row {
    cells: csv::StringRecord,
    /// The row's byte range in the text, excluding the surrounding line breaks.
    span: Range<usize>,
    /// Its first line, counted from 1.
    pub line: usize,
}

impl Row {
    /// A cell without the space around it. Past the row's end, cells are empty.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default().trim()
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(str::trim)
    }

    /// The first column that has this text, in any letter case.
    pub fn column_of(&self, title: &str) -> Option<usize> {
        self.cells().position(|cell| cell.eq_ignore_ascii_case(title))
    }
}

impl Cells {
    /// `fallback` is the encoding of a file that is not UTF-8 and has no byte-order mark.
    pub fn parse(bytes: &[u8], fallback: Option<&'static Encoding>) -> Result<Cells> {
        let encoding = fallback.filter(|_| str::from_utf8(bytes).is_err());
        let (text, _, has_errors) = encoding.unwrap_or(encoding_rs::UTF_8).decode(bytes);
        ensure!(
            !has_errors && !text.contains('\0'),
            "it is no CSV file in UTF-8\n\
             help: save it as CSV UTF-8; or name its encoding, as in `--encoding windows-1252`"
        );
        // Excel reads the separator from a `sep=` line. No course platform does, so it is dropped.
        let stated = text
            .split_once('\n')
            .filter(|(line, _)| line.trim_start_matches('"').starts_with("sep="));
        let (text, first_line) = stated.map_or((&*text, 1), |(_, rest)| (rest, 2));
        let fit = |separator: &u8| {
            let first_rows = reader(text, *separator).into_records().flatten().take(10);
            let widths = Vec::from_iter(first_rows.map(|row| row.len()).filter(|&width| width > 1));
            (widths.len(), widths.into_iter().max())
        };
        let separator = SEPARATORS.into_iter().max_by_key(fit).unwrap_or(b',');
        let rows = rows(text, separator, first_line)?;
        let had_mark = Encoding::for_bom(bytes).is_some();
        Ok(Cells { text: text.into(), had_mark, separator, rows })
    }

    pub fn separator(&self) -> char {
        self.separator.into()
    }

    pub fn titles(&self) -> &Row {
        &self.rows[0]
    }

    /// The file's bytes, with new values in one column. `values` is keyed by row index, and its
    /// values must not contain quotation marks.
    pub fn with_values(&self, column: usize, values: &BTreeMap<usize, String>) -> Vec<u8> {
        let mut text = String::from(if self.had_mark { BYTE_ORDER_MARK } else { "" });
        let mut copied = 0;
        for (&index, value) in values {
            let row = &self.rows[index];
            text += &self.text[copied..row.span.start];
            text += &self.row_with(row, column, value);
            copied = row.span.end;
        }
        text += &self.text[copied..];
        text.into_bytes()
    }

    /// A row's text with one cell replaced. The others keep even their quotation marks.
    fn row_with(&self, row: &Row, column: usize, value: &str) -> String {
        let separator = char::from(self.separator);
        let mut text = self.text[row.span.clone()].to_owned();
        text.extend((row.cells.len()..=column).map(|_| separator));
        let cell = if value.contains(separator) { format!("\"{value}\"") } else { value.into() };
        text.replace_range(cell_span(&text, self.separator, column), &cell);
        text
    }
}

/// The byte range of a cell in the text of its row.
fn cell_span(row: &str, separator: u8, column: usize) -> Range<usize> {
    let mut reader = csv_core::ReaderBuilder::new().delimiter(separator).build();
    let mut content = vec![0; row.len() + 1];
    let mut start = 0;
    let mut span = 0..0;
    for _ in 0..=column {
        let (outcome, length, _) = reader.read_field(&row.as_bytes()[start..], &mut content);
        let has_separator = outcome == ReadFieldResult::Field { record_end: false };
        span = start..start + length - usize::from(has_separator);
        start += length;
    }
    span
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes())
}

/// Parses the rows, skipping blank ones.
fn rows(text: &str, separator: u8, mut line: usize) -> Result<Vec<Row>> {
    let mut reader = reader(text, separator);
    let mut rows = Vec::new();
    let mut cells = csv::StringRecord::new();
    let mut start = 0;
    while reader.read_record(&mut cells)? {
        let end = reader.position().byte() as usize;
        let read = &text[start..end];
        let own = read.trim_start_matches(['\r', '\n']);
        let own_start = end - own.len();
        if cells.iter().any(|cell| !cell.trim().is_empty()) {
            rows.push(Row {
                cells: cells.clone(),
                span: own_start..own_start + own.trim_end_matches(['\r', '\n']).len(),
                line: line + text[start..own_start].matches('\n').count(),
            });
        }
        line += read.matches('\n').count();
        start = end;
    }
    Ok(rows)
}
