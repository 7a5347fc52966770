//! Standard output for results; standard error for warnings.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, IsTerminal, Write};

use anyhow::{Context, Result, ensure};
use ishitori_analysis::text;
use ishitori_analysis::text::lazy::Lazy;
use serde::Serialize;

use super::observer::around_the_bar;

/// The version of every JSON document, in its `format` field.
const JSON_FORMAT: u32 = 1;

/// Nobody reads standard output any more, which is no failure.
#[derive(Debug, thiserror::Error)]
#[error("standard output was closed")]
pub struct Closed;

/// For a command whose exit status matters even if nobody reads its results.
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

/// Prints text, dropping its styles unless it goes to a terminal.
pub fn print(text: &str) -> Result<()> {
    print_all([text])
}

/// Like [`print()`], for text that comes in pieces and may be too long to hold.
pub fn print_all(pieces: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
    let plain = anstream::AutoStream::choice(&io::stdout()) == anstream::ColorChoice::Never;
    stream(|out| {
        pieces.into_iter().try_for_each(|text| match plain {
            true => write!(out, "{}", anstream::adapter::strip_str(text.as_ref())),
            false => out.write_all(text.as_ref().as_bytes()),
        })
    })
}

/// Prints the fields of `body` as a JSON document.
pub fn json(body: &impl Serialize) -> Result<()> {
    #[derive(Serialize)]
    struct Document<T> {
        format: u32,
        #[serde(flatten)]
        body: T,
    }
    stream(|out| {
        serde_json::to_writer_pretty(&mut *out, &Document { format: JSON_FORMAT, body })?;
        writeln!(out)
    })
}

/// Prints a JSON document that holds one list.
pub fn json_list(key: &str, items: impl IntoIterator<Item: Serialize>) -> Result<()> {
    json(&BTreeMap::from([(key, Lazy::new(items.into_iter()))]))
}

pub fn bytes(bytes: &[u8]) -> Result<()> {
    stream(|out| out.write_all(bytes))
}

/// For a workbook, before the work is done.
pub fn refuse_terminal() -> Result<()> {
    ensure!(
        !io::stdout().is_terminal(),
        "--format xlsx writes a workbook, which a terminal cannot show\nhelp: add `> results.xlsx`"
    );
    Ok(())
}

/// Says something on standard error. If nobody listens there, so be it.
pub fn say(label: &str, message: &str) {
    around_the_bar(|| drop(writeln!(io::stderr(), "{label}: {}", text::printable_lines(message))));
}

pub fn warn(message: &str) {
    say("warning", message);
}

pub fn note(message: &str) {
    say("note", message);
}
