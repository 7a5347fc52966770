//! Standard output for results; standard error for warnings and progress.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use serde::{Serialize, Serializer};

use crate::sync::lock;
use crate::text;

/// The version of every JSON document, in its `format` field.
const JSON_FORMAT: u32 = 1;

/// Work that ends sooner than this shows no bar.
const QUIET_START: Duration = Duration::from_millis(300);

/// The bar on the screen, which a message must step around.
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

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

/// A JSON array whose items are made as they are written. It can be written once.
pub struct Lazy<I>(Cell<Option<I>>);

impl<I> Lazy<I> {
    pub fn new(items: I) -> Lazy<I> {
        Lazy(Cell::new(Some(items)))
    }
}

impl<I: Iterator<Item: Serialize>> Serialize for Lazy<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.take().into_iter().flatten())
    }
}

/// Prints CSV. Text in the rows must have been through [`text::spreadsheet_text`].
pub fn csv(titles: &[impl AsRef<[u8]>], rows: impl IntoIterator<Item = Vec<String>>) -> Result<()> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(titles)?;
    rows.into_iter().try_for_each(|row| writer.write_record(row))?;
    let bytes = writer.into_inner()?;
    stream(|out| out.write_all(&bytes))
}

/// A CSV field that is empty when there is no value.
pub fn field(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// Says something on standard error. If nobody listens there, so be it.
pub fn say(label: &str, message: &str) {
    let write = || writeln!(io::stderr(), "{label}: {}", text::printable_lines(message));
    let _ = match &*lock(&BAR) {
        Some(bar) => bar.suspend(write),
        None => write(),
    };
}

pub fn warn(message: &str) {
    say("warning", message);
}

pub fn note(message: &str) {
    say("note", message);
}

/// A progress bar, shown on a terminal only. There is one at a time.
pub struct Progress(Option<(ProgressBar, Instant)>);

impl Progress {
    pub fn new(label: &str, total: u64) -> Progress {
        if !io::stderr().is_terminal() {
            return Progress::hidden();
        }
        let template = "{msg:20!} [{wide_bar}] {percent:>3}%, {eta} left";
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden())
            .with_style(style.progress_chars("=> "))
            .with_message(text::printable(label).into_owned());
        *lock(&BAR) = Some(bar.clone());
        Progress(Some((bar, Instant::now())))
    }

    /// For work that is part of something with a bar of its own.
    pub fn hidden() -> Progress {
        Progress(None)
    }

    pub fn advance(&self, steps: u64) {
        let Some((bar, began)) = &self.0 else { return };
        if bar.is_hidden() && began.elapsed() > QUIET_START {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.inc(steps);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((bar, _)) = &self.0 {
            bar.finish_and_clear();
            *lock(&BAR) = None;
        }
    }
}
