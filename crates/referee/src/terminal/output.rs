//! Standard output for results; standard error for warnings.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, IsTerminal, Write};

use anyhow::{Context, Result, ensure};
use ishitori_analysis::text;
use ishitori_analysis::text::lazy::Lazy;
use ishitori_render::formats;
use ishitori_render::formats::text::Headings;
use ishitori_render::{Document, OutputFormat};
use serde::Serialize;

use super::progress_bar;

/// Nobody reads standard output any more, which is no failure.
#[derive(Debug, thiserror::Error)]
#[error("standard output was closed")]
pub struct Closed;

/// Forgives a closed output, for a command whose exit status matters even if nobody reads on.
pub fn despite_closing(printed: Result<()>) -> Result<()> {
    printed.or_else(|error| if error.is::<Closed>() { Ok(()) } else { Err(error) })
}

/// Writes results through a buffer.
pub fn stream(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(Closed.into()),
        other => other.context("cannot write to standard output"),
    }
}

/// Whether standard output shows bold text, as a terminal does unless it is told not to.
fn shows_styles() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// Prints text, dropping its styles unless it goes to a terminal.
pub fn print(text: &str) -> Result<()> {
    if shows_styles() {
        stream(|out| out.write_all(text.as_bytes()))
    } else {
        stream(|out| write!(out, "{}", anstream::adapter::strip_str(text)))
    }
}

/// Prints a result as it is laid out, so that it may be too long to hold.
pub fn document(document: Document, format: OutputFormat) -> Result<()> {
    if format == OutputFormat::Text && shows_styles() {
        stream(|out| formats::text::write(document, Headings::Bold, out))
    } else {
        stream(|out| formats::write(document, format, out))
    }
}

/// Prints the fields of `body` as a JSON document.
pub fn json(body: &impl Serialize) -> Result<()> {
    stream(|out| {
        serde_json::to_writer_pretty(&mut *out, &formats::json::versioned(body))?;
        writeln!(out)
    })
}

/// Prints a JSON document that holds one list.
pub fn json_list(key: &str, items: impl IntoIterator<Item: Serialize>) -> Result<()> {
    json(&BTreeMap::from([(key, Lazy::new(items.into_iter()))]))
}

/// Refuses to write a workbook to a terminal. Call it before the work is done.
pub fn refuse_terminal() -> Result<()> {
    ensure!(
        !io::stdout().is_terminal(),
        "--format xlsx writes a workbook, which a terminal cannot show\nhelp: add `> results.xlsx`"
    );
    Ok(())
}

/// Says something on standard error. A failure to write there is ignored.
pub fn say(label: &str, message: &str) {
    progress_bar::suspend(|| {
        drop(writeln!(io::stderr(), "{label}: {}", text::printable_lines(message)))
    });
}

pub fn warn(message: &str) {
    say("warning", message);
}

pub fn note(message: &str) {
    say("note", message);
}
