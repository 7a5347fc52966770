//! Filling the page's templates with blocks.

use std::io::{self, Write};

use askama::Template;
use ishitori_analysis::compare::CellKind;
use ishitori_analysis::text::printable_lines;

use super::game::GameTemplate;
use super::plot::PlotTemplate;
use crate::document::{
    Block, Document, Group, Heat, Level, Link, OutputFormat, StandingsRow, Tone,
};

#[derive(Default, Template)]
#[template(path = "page.html")]
struct Page {
    title: String,
    event_links: Vec<Link>,
    /// The markup of all blocks that have no place of their own.
    main: String,
    footer: Option<String>,
    needs_search_script: bool,
    needs_map_script: bool,
}

#[derive(Template)]
#[template(path = "block.html")]
struct BlockTemplate<'a> {
    item: &'a Block,
}

pub fn write(document: Document, out: &mut dyn Write) -> io::Result<()> {
    let mut page = Page::default();
    document.write_blocks(OutputFormat::Html, |block| page.add(block).map_err(io::Error::other))?;
    let markup = page.render().map_err(io::Error::other)?;
    // The templates escape markup, but leave control codes as they are.
    writeln!(out, "{}", printable_lines(&markup))
}

impl Page {
    fn add(&mut self, block: Block) -> askama::Result<()> {
        self.needs_search_script |= matches!(block, Block::BotSearch);
        self.needs_map_script |= matches!(block, Block::PositionMap(_));
        match block {
            Block::Title(title) => self.title = title,
            Block::EventLinks(links) => self.event_links = links,
            Block::Footer(text) => self.footer = Some(text),
            other => BlockTemplate { item: &other }.render_into(&mut self.main)?,
        }
        Ok(())
    }
}

/// The custom properties that draw a bot's bar and its interval.
fn bar_style(row: &StandingsRow) -> String {
    format!("--rate:{:.4};--low:{:.4};--high:{:.4}", row.bar, row.whisker.low, row.whisker.high)
}

fn heat_class(cell: &Heat) -> &'static str {
    match cell.rate {
        None => "",
        Some(rate) if rate < 0.5 => "lost",
        Some(_) => "won",
    }
}

/// How far a cell's rate is from even, in percent.
fn heat_depth(cell: &Heat) -> u8 {
    cell.rate.map_or(0, |rate| ((rate - 0.5).abs() * 200.0) as u8)
}

/// A mark for each kind of position, so that colour is not all that tells them apart.
fn map_mark(kind: &CellKind) -> &'static str {
    match kind {
        CellKind::Right => "",
        CellKind::Wrong => "×",
        CellKind::Lost => "·",
        CellKind::Fault => "!",
        CellKind::Unknown => "?",
    }
}
