//! A document of plain text, which a terminal, Markdown and HTML each show in their own way.

use ishitori_analysis::asking::Fault;
use ishitori_analysis::text::{printable, printable_lines, wrap};

use crate::grid::Grid;
use crate::heading;

#[derive(Default)]
pub struct Page(Vec<Block>);

#[derive(askama::Template)]
#[template(path = "parts/blocks.html")]
pub struct HtmlBlocks<'a> {
    blocks: &'a [Block],
}

enum Block {
    Heading(String),
    Paragraph(String),
    Table(Grid),
    /// Lines that are neither wrapped nor cut, such as a command.
    Verbatim(String),
}

impl Page {
    pub fn heading(&mut self, text: impl Into<String>) -> &mut Page {
        self.add(Block::Heading(text.into()))
    }

    pub fn paragraph(&mut self, text: impl Into<String>) -> &mut Page {
        self.add(Block::Paragraph(text.into()))
    }

    pub fn table(&mut self, grid: Grid) -> &mut Page {
        self.add(Block::Table(grid))
    }

    pub fn verbatim(&mut self, lines: impl Into<String>) -> &mut Page {
        self.add(Block::Verbatim(lines.into()))
    }

    /// A fault's hint and standard error.
    pub fn evidence(&mut self, fault: &Fault) -> &mut Page {
        if let Some(hint) = &fault.hint {
            self.paragraph(format!("What to do: {hint}."));
        }
        if !fault.stderr.is_empty() {
            self.verbatim(printable_lines(&fault.stderr));
        }
        self
    }

    fn add(&mut self, block: Block) -> &mut Page {
        self.0.push(block);
        self
    }

    /// A block follows a heading, or a paragraph that ends in a colon, with no gap.
    pub fn terminal(&self) -> String {
        let (mut out, mut gap) = (String::new(), "");
        for block in &self.0 {
            out += gap;
            out += &match block {
                Block::Heading(text) => heading(text),
                Block::Paragraph(text) => wrap("", text),
                Block::Table(grid) => grid.render(),
                Block::Verbatim(lines) => indent(lines, "  "),
            };
            gap = match block {
                Block::Heading(_) => "",
                Block::Paragraph(text) if text.ends_with(':') => "",
                _ => "\n",
            };
        }
        out
    }

    pub fn html(&self) -> HtmlBlocks<'_> {
        HtmlBlocks { blocks: &self.0 }
    }

    pub fn markdown(&self) -> String {
        let blocks = self.0.iter().map(|block| match block {
            Block::Heading(text) => format!("## {}\n", escape(text)),
            Block::Paragraph(text) => escape_start(escape(text)) + "\n",
            Block::Table(grid) => markdown_table(grid),
            // Unlike a fence, an indent cannot be closed from within.
            Block::Verbatim(lines) => indent(lines, "    "),
        });
        blocks.collect::<Vec<_>>().join("\n")
    }
}

fn indent(lines: &str, by: &str) -> String {
    printable_lines(lines)
        .lines()
        .map(|line| format!("{by}{line}").trim_end().to_owned() + "\n")
        .collect()
}

fn markdown_table(grid: &Grid) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let titles = grid.columns.iter().map(|column| escape(&column.title));
    let rules = grid.columns.iter().map(|column| if column.figures { "--:" } else { ":--" }.into());
    let rows = grid.rows.iter().map(|row| row.iter().map(|cell| escape(cell)).collect());
    [titles.collect(), rules.collect()].into_iter().chain(rows).map(line).collect()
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
    // Links and mentions are found after escapes are undone, so they are broken by a word joiner.
    let mut parted = String::new();
    for (at, c) in safe.char_indices() {
        let (before, after) = (&safe[..at], &safe[at..]);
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
