//! Writing blocks as text, with blank lines between them.

use std::io::{self, Write};

use ishitori_analysis::text::{printable_lines, wrap};

use super::table;
use crate::document::{Block, Document, ListItem, OutputFormat, Table};

const INDENT: &str = "  ";

#[derive(Clone, Copy)]
pub enum Headings {
    Plain,
    Bold,
}

/// Writes each block as soon as it is made.
pub fn write(document: Document, headings: Headings, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = Writer { out, headings, last: None };
    document.write_blocks(OutputFormat::Text, |block| writer.block(block))
}

/// A heading in bold, for text that is not part of a document.
pub fn heading(text: &str) -> String {
    let bold = anstyle::Style::new().bold();
    format!("{bold}{}{bold:#}\n", wrap("", text).trim_end())
}

/// The kind of a piece of text, which determines the blank lines around it.
#[derive(Clone, Copy)]
enum Kind {
    Heading,
    /// A paragraph that ends in a colon.
    Introduction,
    ListItem,
    /// A line that gets no automatic blank lines: the document adds them explicitly.
    Line,
    Other,
}

fn needs_blank_line(above: Kind, below: Kind) -> bool {
    match (above, below) {
        (Kind::Line, _) | (_, Kind::Line) => false,
        (_, Kind::Heading) => true,
        (Kind::Heading | Kind::Introduction, _) | (Kind::ListItem, Kind::ListItem) => false,
        _ => true,
    }
}

struct Writer<'w> {
    out: &'w mut dyn Write,
    headings: Headings,
    last: Option<Kind>,
}

impl Writer<'_> {
    fn block(&mut self, block: Block) -> io::Result<()> {
        match block {
            Block::Title(text) | Block::Heading(_, text) => self.heading(&text),
            Block::Paragraph(_, text) | Block::Footer(text) => self.paragraph(&text),
            Block::Points(_, points) => points.iter().try_for_each(|text| self.paragraph(text)),
            Block::ListItem(entry) => self.put(Kind::ListItem, &entry_lines(&entry)),
            Block::Table(table) => self.table(&table),
            Block::Verbatim(lines) => self.verbatim(&lines),
            Block::Line(line) => {
                self.put(Kind::Line, &format!("{INDENT}{}\n", printable_lines(&line)))
            }
            Block::BlankLine => self.put(Kind::Line, "\n"),
            Block::Evidence(evidence) => self.verbatim(&evidence.verbatim()),
            Block::Fault(fault) => self.verbatim(&fault.to_string()),
            Block::Overview(events) => {
                events.iter().try_for_each(|event| self.block(Block::ListItem(event.to_entry())))
            }
            Block::Standings(standings) => self.table(&standings.to_table()),
            Block::HeatMap(map) => {
                table::of_heat_map(&map).iter().try_for_each(|part| self.table(part))
            }
            // Flush, since the next group may take a while, as when a record is searched for games.
            Block::Close(_) => self.out.flush(),
            Block::Open(_)
            | Block::Names(_)
            | Block::BotSearch
            | Block::Plot(_)
            | Block::Game(_)
            | Block::PositionMap(_)
            | Block::Board(_)
            | Block::Frame { .. }
            | Block::Checker(_) => Ok(()),
        }
    }

    fn heading(&mut self, text: &str) -> io::Result<()> {
        let lines = match self.headings {
            Headings::Bold => heading(text),
            Headings::Plain => format!("{}\n", wrap("", text).trim_end()),
        };
        self.put(Kind::Heading, &lines)
    }

    fn paragraph(&mut self, text: &str) -> io::Result<()> {
        let kind = if text.ends_with(':') { Kind::Introduction } else { Kind::Other };
        self.put(kind, &wrap("", text))
    }

    fn table(&mut self, table: &Table) -> io::Result<()> {
        if let Some(caption) = &table.caption {
            self.paragraph(caption)?;
        }
        self.put(Kind::Other, &table::lines(table))
    }

    fn verbatim(&mut self, lines: &str) -> io::Result<()> {
        let indent = |line| format!("{INDENT}{line}").trim_end().to_owned() + "\n";
        let indented: String = printable_lines(lines).lines().map(indent).collect();
        self.put(Kind::Other, &indented)
    }

    fn put(&mut self, kind: Kind, lines: &str) -> io::Result<()> {
        if self.last.is_some_and(|last| needs_blank_line(last, kind)) {
            self.out.write_all(b"\n")?;
        }
        self.last = Some(kind);
        self.out.write_all(lines.as_bytes())
    }
}

/// An entry's text, and indented below it, its explanation and evidence.
fn entry_lines(entry: &ListItem) -> String {
    let label = entry.label.as_deref();
    let below = " ".repeat(INDENT.len() + label.map_or(INDENT.len(), str::len));
    let mut lines = wrap(&format!("{INDENT}{}", label.unwrap_or_default()), &entry.text);
    if let Some(explanation) = &entry.explanation {
        lines += &wrap(&below, explanation);
    }
    lines + &entry.evidence.lines(&below)
}
