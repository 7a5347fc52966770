//! The builder to which a result adds its blocks.

use std::collections::HashSet;
use std::io;

use super::block::{Block, Group, Level, ListItem, Tone};
use super::table::Table;

/// The body of a document while it is written. After a failure to write, it drops all blocks.
pub struct Body<'w> {
    format: OutputFormat,
    is_brief: bool,
    write: &'w mut dyn FnMut(Block) -> io::Result<()>,
    outcome: io::Result<()>,
    /// The texts that [`is_new`](Self::is_new) has been asked about.
    said: HashSet<String>,
}

impl<'w> Body<'w> {
    pub(super) fn new(
        format: OutputFormat,
        is_brief: bool,
        write: &'w mut dyn FnMut(Block) -> io::Result<()>,
    ) -> Body<'w> {
        Body { format, is_brief, write, outcome: Ok(()), said: HashSet::new() }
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

    /// Whether to show only the answer. Faults and warnings are always part of that.
    pub fn is_brief(&self) -> bool {
        self.is_brief
    }

    /// Adds the definitions that have not appeared yet, unless the document is brief.
    pub fn definitions(&mut self, sentences: impl IntoIterator<Item = impl Into<String>>) {
        if !self.is_brief {
            self.aside_once(sentences);
        }
    }

    /// Records `text` as said, and returns whether this is its first use in the document. The parts
    /// of an assignment share many sentences, and a reader needs each only once.
    pub fn is_new(&mut self, text: &str) -> bool {
        self.said.insert(text.into())
    }

    /// The sentences that have not appeared yet. They count as said afterwards.
    pub fn new_sentences(
        &mut self,
        sentences: impl IntoIterator<Item = impl Into<String>>,
    ) -> Vec<String> {
        sentences.into_iter().map(Into::into).filter(|text| self.is_new(text)).collect()
    }

    /// Adds a paragraph with the sentences that have not appeared yet.
    pub fn paragraph_once(&mut self, sentences: impl IntoIterator<Item = impl Into<String>>) {
        let sentences = self.new_sentences(sentences);
        if !sentences.is_empty() {
            self.paragraph(sentences.join(" "));
        }
    }

    /// Adds a background paragraph with the sentences that have not appeared yet.
    pub fn aside_once(&mut self, sentences: impl IntoIterator<Item = impl Into<String>>) {
        let sentences = self.new_sentences(sentences);
        if !sentences.is_empty() {
            self.aside(sentences.join(" "));
        }
    }

    pub fn add(&mut self, block: Block) {
        if self.outcome.is_ok() {
            self.outcome = (self.write)(block);
        }
    }

    /// Lays out a list of any length. Stops at the first write error, such as a closed pipe.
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

    /// Registers bot names, so that later sentences and tables show their backticks literally.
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

    pub fn entry(&mut self, entry: ListItem) {
        self.add(Block::ListItem(entry));
    }

    pub fn table(&mut self, table: Table) {
        self.add(Block::Table(table));
    }

    pub fn verbatim(&mut self, lines: impl Into<String>) {
        self.add(Block::Verbatim(lines.into()));
    }
}

/// The formats in which a document can be written.
/// Each has a writer in `formats`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputFormat {
    /// For a terminal of 80 columns.
    Text,
    Markdown,
    Html,
    Csv,
    Xlsx,
}
