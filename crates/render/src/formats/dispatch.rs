//! Choosing the writer for a format.

use std::io::{self, Write};

use super::text::{self, Headings};
use super::{csv, html, markdown, xlsx};
use crate::document::{Document, OutputFormat};

/// Writes a document. Text comes without styles; [`text::write`] can add them.
pub fn write(document: Document, format: OutputFormat, out: &mut dyn Write) -> io::Result<()> {
    match format {
        OutputFormat::Text => text::write(document, Headings::Plain, out),
        OutputFormat::Markdown => markdown::write(document, out),
        OutputFormat::Html => html::write(document, out),
        OutputFormat::Csv => csv::write(document, out),
        OutputFormat::Xlsx => xlsx::write(document, out),
    }
}

/// A document in any format that is text, which a workbook is not.
pub fn to_string(document: Document, format: OutputFormat) -> io::Result<String> {
    let mut bytes = Vec::new();
    write(document, format, &mut bytes)?;
    String::from_utf8(bytes).map_err(io::Error::other)
}
