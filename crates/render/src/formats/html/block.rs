//! The markup of one block.

use askama::Template;
use ishitori_analysis::compare::CellKind;
use ishitori_analysis::text::{join, printable_lines};

use super::board;
use super::game::GameTemplate;
use super::plot::PlotTemplate;
use super::prose::Prose;
use crate::document::{Block, Group, Heat, HeatMap, Level, StandingsRow, Table, Tone};

/// A heat map of more bots than this does not fit across a sheet of paper.
const MOST_BOTS_ACROSS_PAPER: usize = 10;
/// How many numbered columns of such a map are printed side by side.
const COLUMNS_ON_PAPER: usize = 12;

/// A table with more columns than this does not fit across a phone.
const MOST_COLUMNS_ON_A_PHONE: usize = 4;
/// A cell with more characters than this needs a good part of a phone's width.
const LONGEST_SHORT_CELL: usize = 40;

#[derive(Template)]
#[template(path = "block.html")]
pub struct BlockTemplate<'a> {
    pub item: &'a Block,
    pub prose: &'a Prose,
    /// The heading level (2 for `h2`), if the block has a heading.
    pub depth: usize,
}

/// Whether a phone shows each row of a table as a card, with its cells under each other.
fn needs_cards(table: &Table) -> bool {
    let is_long = |cell: &String| cell.chars().count() > LONGEST_SHORT_CELL;
    table.columns.len() > MOST_COLUMNS_ON_A_PHONE
        || table.columns.len() > 2 && table.rows.iter().flatten().any(is_long)
}

/// The CSS custom properties that draw a bot's bar and its interval.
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

/// The tables that are printed in place of a heat map, if it is too wide for paper.
fn parts_for_paper(map: &HeatMap) -> Vec<Table> {
    if map.names.len() <= MOST_BOTS_ACROSS_PAPER {
        return Vec::new();
    }
    map.to_numbered_tables(COLUMNS_ON_PAPER)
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

fn level_class(level: &Level) -> &'static str {
    match level {
        Level::Major => "major",
        Level::Normal => "normal",
        Level::Minor => "minor",
    }
}
