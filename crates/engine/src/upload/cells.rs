//! A CSV file in which some cells can be changed, while all the others stay as they are.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::{Result, ensure};

const BYTE_ORDER_MARK: &str = "\u{feff}";
const SEPARATORS: [u8; 3] = [b'\t', b';', b','];

pub struct Cells {
    text: String,
    had_mark: bool,
    separator: u8,
    /// The first has the titles.
    pub rows: Vec<Row>,
}

pub struct Row {
    cells: csv::StringRecord,
    /// Where it stands in the text, without line breaks around it.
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
}

impl Cells {
    pub fn parse(bytes: &[u8]) -> Result<Cells> {
        let (text, _, has_errors) = encoding_rs::UTF_8.decode(bytes);
        ensure!(
            !has_errors,
            "it is no CSV file in UTF-8\nhelp: give it as the course wrote it, or save it as CSV UTF-8"
        );
        let titles = |separator: &u8| {
            let first = reader(&text, *separator).into_records().next();
            first.and_then(Result::ok).map_or(0, |titles| titles.len())
        };
        let separator = SEPARATORS.into_iter().max_by_key(titles).unwrap_or(b',');
        let rows = rows(&text, separator)?;
        ensure!(rows.len() > 1, "it lists no students\nhelp: download it from the course again");
        let had_mark = encoding_rs::Encoding::for_bom(bytes).is_some();
        Ok(Cells { text: text.into_owned(), had_mark, separator, rows })
    }

    pub fn titles(&self) -> &Row {
        &self.rows[0]
    }

    /// The file, with new values in one column. `values` are by the index of their row.
    pub fn with_values(&self, column: usize, values: &BTreeMap<usize, String>) -> Result<Vec<u8>> {
        let mut bytes = Vec::from(if self.had_mark { BYTE_ORDER_MARK } else { "" });
        let mut copied = 0;
        for (&index, value) in values {
            let row = &self.rows[index];
            let mut cells: Vec<&str> = row.cells.iter().collect();
            cells.resize(cells.len().max(column + 1), "");
            cells[column] = value;
            let mut writer =
                csv::WriterBuilder::new().delimiter(self.separator).from_writer(Vec::new());
            writer.write_record(cells)?;
            let written = writer.into_inner()?;
            bytes.extend(&self.text.as_bytes()[copied..row.span.start]);
            bytes.extend(written.strip_suffix(b"\n").unwrap_or(&written));
            copied = row.span.end;
        }
        bytes.extend(&self.text.as_bytes()[copied..]);
        Ok(bytes)
    }
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes())
}

/// The rows that hold anything.
fn rows(text: &str, separator: u8) -> Result<Vec<Row>> {
    let mut reader = reader(text, separator);
    let mut rows = Vec::new();
    let mut cells = csv::StringRecord::new();
    let mut start = 0;
    let mut line = 1;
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
