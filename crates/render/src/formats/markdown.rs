//! A document as Markdown.

use std::io::{self, Write};

use ishitori_analysis::text::{printable, printable_lines};

use crate::document::{Block, Document, ListItem, OutputFormat, Table};

pub fn write(document: Document, out: &mut dyn Write) -> io::Result<()> {
    let mut gap = "";
    document.write_blocks(OutputFormat::Markdown, |block| {
        for part in parts(block) {
            write!(out, "{gap}{part}")?;
            gap = "\n";
        }
        Ok(())
    })
}

/// A block's Markdown, in the parts that blank lines separate.
fn parts(block: Block) -> Vec<String> {
    match block {
        Block::Title(text) => vec![format!("# {}\n", escape(&text))],
        Block::Heading(_, text) => vec![format!("## {}\n", escape(&text))],
        Block::Paragraph(_, text) | Block::Footer(text) => vec![paragraph(&text)],
        Block::Points(_, points) => points.iter().map(|text| paragraph(text)).collect(),
        Block::ListItem(entry) => entry_parts(&entry),
        Block::Table(table) => table_parts(&table),
        Block::Verbatim(lines) | Block::Line(lines) => vec![verbatim(&lines)],
        Block::Evidence(evidence) => vec![verbatim(&evidence.verbatim())],
        Block::Fault(fault) => vec![verbatim(&fault.to_string())],
        Block::Overview(events) => {
            events.iter().flat_map(|event| entry_parts(&event.to_entry())).collect()
        }
        Block::Standings(standings) => table_parts(&standings.to_table()),
        Block::HeatMap(map) => table_parts(&map.to_table()),
        Block::BlankLine
        | Block::Open(_)
        | Block::Close(_)
        | Block::Names(_)
        | Block::BotSearch
        | Block::Plot(_)
        | Block::Game(_)
        | Block::PositionMap(_)
        | Block::Board(_)
        | Block::Frame { .. }
        | Block::Checker(_) => Vec::new(),
    }
}

fn paragraph(text: &str) -> String {
    escape_start(escape(text)) + "\n"
}

/// An indented block of code, which unlike a fenced one cannot be closed from within.
fn verbatim(lines: &str) -> String {
    let indent = |line| format!("    {line}").trim_end().to_owned() + "\n";
    printable_lines(lines).lines().map(indent).collect()
}

fn entry_parts(entry: &ListItem) -> Vec<String> {
    let mut text = match &entry.label {
        Some(label) => format!("{}: {}", label.trim_end(), entry.text),
        None => entry.text.clone(),
    };
    if let Some(explanation) = &entry.explanation {
        text += &format!(" {explanation}");
    }
    let mut parts = vec![paragraph(&text)];
    let evidence = entry.evidence.verbatim();
    if !evidence.is_empty() {
        parts.push(verbatim(&evidence));
    }
    parts
}

fn table_parts(table: &Table) -> Vec<String> {
    let mut lines = table_line(table.columns.iter().map(|column| escape(&column.title)));
    lines += &table_line(
        table.columns.iter().map(|column| if column.figures { "--:" } else { ":--" }.into()),
    );
    for row in &table.rows {
        lines += &table_line(row.iter().map(|cell| escape(cell)));
    }
    table.caption.as_deref().map(paragraph).into_iter().chain([lines]).collect()
}

fn table_line(cells: impl Iterator<Item = String>) -> String {
    format!("| {} |\n", cells.collect::<Vec<_>>().join(" | "))
}

/// Text that Markdown shows as it is: no markup, no HTML, no link, no mention.
fn escape(text: &str) -> String {
    let mut safe = String::new();
    for c in printable(text).chars() {
        match c {
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '&' => safe += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' | '@' => {
                safe.extend(['\\', c])
            }
            _ => safe.push(c),
        }
    }
    break_links(&safe)
}

/// Breaks URLs and mentions with a word joiner (U+2060). Backslash escapes would not work, because
/// renderers detect autolinks after removing them.
fn break_links(safe: &str) -> String {
    let mut parted = String::new();
    for (at, c) in safe.char_indices() {
        let (before, after) = safe.split_at(at);
        let is_www =
            before.get(at.saturating_sub(3)..).is_some_and(|end| end.eq_ignore_ascii_case("www"));
        if before.ends_with(['@', '#'])
            || before.ends_with(':') && after.starts_with("//")
            || is_www && c == '.'
        {
            parted += "&#8288;";
        }
        parted.push(c);
    }
    parted
}

/// Keeps a paragraph that begins with someone's name from becoming a list or code.
fn escape_start(text: String) -> String {
    let mut text = text.trim_start().to_owned();
    let at = text.find(|c: char| !c.is_ascii_digit()).unwrap_or(0);
    if text[at..].starts_with(if at == 0 { ['-', '+'] } else { ['.', ')'] }) {
        text.insert(at, '\\');
    }
    text
}
