//! Standard output for results; standard error for warnings.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use ishitori_analysis::text;
use ishitori_course::workbook;
use ishitori_render::formats;
use ishitori_render::formats::json::Large;
use ishitori_render::formats::text::Headings;
use ishitori_render::{Document, OutputFormat};
use serde::Serialize;

use super::progress_bar;

/// Nobody reads standard output any more, which is no failure.
#[derive(Debug, thiserror::Error)]
#[error("standard output was closed")]
pub struct Closed;

/// Ignores a `Closed` error, for a command whose exit status matters even if its output is unread.
pub fn despite_closing(printed: Result<()>) -> Result<()> {
    printed.or_else(|error| if error.is::<Closed>() { Ok(()) } else { Err(error) })
}

pub fn stream(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = io::stdout().lock();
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

static IS_VERBOSE: AtomicBool = AtomicBool::new(false);

/// Makes text output include every detail of a result, not only the summary.
pub fn set_verbose(is_verbose: bool) {
    IS_VERBOSE.store(is_verbose, Ordering::Relaxed);
}

pub fn is_verbose() -> bool {
    IS_VERBOSE.load(Ordering::Relaxed)
}

/// Streams a document while it is rendered, so it need not fit in memory.
pub fn document(document: Document, format: OutputFormat) -> Result<()> {
    let document = if is_verbose() { document } else { document.brief() };
    if format == OutputFormat::Xlsx {
        let bytes = workbook::to_bytes(document)?;
        return stream(|out| out.write_all(&bytes));
    }
    let headings = if shows_styles() { Headings::Bold } else { Headings::Plain };
    stream(|out| formats::write(document, format, headings, out))
}

/// Prints the fields of `body` as a JSON document.
pub fn json(body: &impl Serialize) -> Result<()> {
    stream(|out| formats::json::write(body, out))
}

/// Prints a JSON document that holds one list.
pub fn json_list(key: &str, items: impl IntoIterator<Item: Serialize>) -> Result<()> {
    json(&formats::json::list(key, items))
}

pub fn large_json(result: Large) -> Result<()> {
    stream(|out| formats::json::write_large(result, out))
}

/// Refuses to write a workbook to a terminal. Call it before the work is done.
pub fn refuse_terminal() -> Result<()> {
    ensure!(
        !io::stdout().is_terminal(),
        "--format xlsx writes a workbook, which a terminal cannot show\nhelp: add `> results.xlsx`"
    );
    Ok(())
}

/// Prints a labelled message on standard error, ignoring write errors.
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
