//! Choosing the writer for a format.

use std::io::{self, BufWriter, Write};

use super::text::{self, Headings};
use super::{csv, html, markdown};
use crate::document::{Document, OutputFormat};

/// Writes a document in any format but a workbook, through a buffer. `headings` applies only to
/// plain text.
pub fn write(
    document: Document,
    format: OutputFormat,
    headings: Headings,
    out: &mut dyn Write,
) -> io::Result<()> {
    let out = &mut BufWriter::new(out);
    match format {
        OutputFormat::Text => text::write(document, headings, out),
        OutputFormat::Markdown => markdown::write(document, out),
        OutputFormat::Html => html::write(document, out),
        OutputFormat::Csv => csv::write(document, out),
        OutputFormat::Xlsx => Err(io::Error::other("a workbook is not text")),
    }?;
    out.flush()
}

pub fn to_string(document: Document, format: OutputFormat) -> io::Result<String> {
    let mut bytes = Vec::new();
    write(document, format, Headings::Plain, &mut bytes)?;
    String::from_utf8(bytes).map_err(io::Error::other)
}
