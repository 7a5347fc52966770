//! What a result lays its blocks out on.

use std::io;

use super::block::{Block, Entry, Group, Level, Tone};
use super::output_format::OutputFormat;
use super::table::Table;

/// The body of a document while it is written. After a failure to write, it drops all blocks.
pub struct Body<'w> {
    format: OutputFormat,
    write: &'w mut dyn FnMut(Block) -> io::Result<()>,
    outcome: io::Result<()>,
}

impl<'w> Body<'w> {
    pub(super) fn new(
        format: OutputFormat,
        write: &'w mut dyn FnMut(Block) -> io::Result<()>,
    ) -> Body<'w> {
        Body { format, write, outcome: Ok(()) }
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.outcome
    }

    /// For blocks that only a web page shows, or leaves out.
    pub fn is_web_page(&self) -> bool {
        self.format == OutputFormat::Html
    }

    /// For blocks that only a terminal shows, or has no room for.
    pub fn is_terminal(&self) -> bool {
        self.format == OutputFormat::Text
    }

    pub fn add(&mut self, block: Block) {
        if self.outcome.is_ok() {
            self.outcome = (self.write)(block);
        }
    }

    /// Lays out a list of any length. Unlike a loop, it stops when nobody reads any more.
    pub fn each<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut lay_out: impl FnMut(&mut Self, T),
    ) {
        for item in items {
            lay_out(self, item);
            if self.outcome.is_err() {
                break;
            }
        }
    }

    pub fn group(&mut self, group: Group, lay_out: impl FnOnce(&mut Self)) {
        self.add(Block::Open(group.clone()));
        lay_out(self);
        self.add(Block::Close(group));
    }

    pub fn title(&mut self, text: impl Into<String>) {
        self.add(Block::Title(text.into()));
    }

    /// A title that only a web page shows, since a page cannot do without one.
    pub fn web_title(&mut self, text: &str) {
        if self.is_web_page() {
            self.title(text);
        }
    }

    /// Tells of bots' names that later sentences and tables may hold, so that they stay as typed.
    pub fn names<'n>(&mut self, names: impl IntoIterator<Item = &'n String>) {
        if self.is_web_page() {
            self.add(Block::Names(names.into_iter().cloned().collect()));
        }
    }

    pub fn heading(&mut self, text: impl Into<String>) {
        self.add(Block::Heading(Level::Normal, text.into()));
    }

    pub fn paragraph(&mut self, text: impl Into<String>) {
        self.add(Block::Paragraph(Tone::Plain, text.into()));
    }

    /// A paragraph of background, which a web page shows in grey.
    pub fn aside(&mut self, text: impl Into<String>) {
        self.add(Block::Paragraph(Tone::Quiet, text.into()));
    }

    /// The paragraph that answers the reader's question, which a web page shows in large letters.
    pub fn outcome(&mut self, text: impl Into<String>) {
        self.add(Block::Paragraph(Tone::Prominent, text.into()));
    }

    pub fn entry(&mut self, entry: Entry) {
        self.add(Block::Entry(entry));
    }

    pub fn table(&mut self, table: Table) {
        self.add(Block::Table(table));
    }

    pub fn verbatim(&mut self, lines: impl Into<String>) {
        self.add(Block::Verbatim(lines.into()));
    }
}
