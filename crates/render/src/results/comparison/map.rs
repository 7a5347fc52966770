//! A comparison's positions in the small grids of its map, and on a board to play on.

use std::collections::{BTreeMap, BTreeSet};

use ishitori_analysis::compare::{CellKind, Comparison, MapCell, PositionMap};
use ishitori_analysis::sorting::Sort;
use ishitori_analysis::text::{count, plural};
use ishitori_analysis::variants::{PositionData, Variant, with_game};
use ishitori_core::Game;

use super::line;
use crate::document::{Block, Board, BoardPosition, Body, MapButton, MapGrid, MapRow, ShownMap};

/// A wider grid would not fit across a sheet of paper, and is shown in pieces.
const MOST_COLUMNS: usize = 32;

/// A grid's cells, by row and then by column.
type GridCells<'a> = BTreeMap<u32, BTreeMap<u32, &'a MapCell>>;

pub fn lay_out(body: &mut Body, comparison: &Comparison) {
    let map = match comparison.map.as_ref().map(|map| map.get()) {
        Some(Ok(map)) => map,
        Some(Err(error)) => {
            return body.aside(format!("The stored map of positions is damaged: {error}."));
        }
        None => return body.aside("A spot check has no map of positions, and no game to play."),
    };
    body.add(Block::PositionMap(ShownMap {
        legend: legend(&map, comparison.summary.all_positions),
        has_unasked: map.cells.iter().any(|cell| cell.kind == CellKind::Unknown),
        grids: grids(&map),
    }));
    if let Some(board) = board(&map, comparison) {
        body.add(Block::Board(board));
    }
}

fn legend(map: &PositionMap, all_positions: u64) -> String {
    let Some(most_stones) = map.cut else { return map.legend.clone() };
    format!(
        "{} Of {}, only the {} with at most {} are shown.",
        map.legend,
        plural(all_positions, "position"),
        count(map.cells.len() as u64),
        plural(most_stones.into(), "stone")
    )
}

/// The grids, in the order of the positions in their first cells.
fn grids(map: &PositionMap) -> Vec<MapGrid> {
    let mut by_title: BTreeMap<&str, GridCells> = BTreeMap::new();
    for cell @ MapCell { place, .. } in &map.cells {
        let row = by_title.entry(&place.grid).or_default().entry(place.row).or_default();
        row.insert(place.column, cell);
    }
    let mut by_title = Vec::from_iter(by_title);
    by_title.order_by_key(|(_, rows)| {
        rows.values().flat_map(BTreeMap::values).next().map(|&cell| &cell.position)
    });
    by_title.iter().flat_map(|(title, rows)| pieces(title, rows)).collect()
}

fn pieces(title: &str, rows: &GridCells) -> Vec<MapGrid> {
    let columns: BTreeSet<u32> = rows.values().flat_map(BTreeMap::keys).copied().collect();
    let columns = Vec::from_iter(columns);
    columns.chunks(MOST_COLUMNS).map(|columns| grid(title, rows, columns)).collect()
}

fn grid(title: &str, rows: &GridCells, columns: &[u32]) -> MapGrid {
    let button = |cell: &&MapCell| MapButton {
        kind: cell.kind,
        label: cell.position.in_words(),
        numbers: cell.position.numbers(),
        text: cell.text.clone(),
    };
    let rows = rows.iter().map(|(&number, cells)| MapRow {
        number,
        buttons: columns.iter().map(|column| cells.get(column).map(button)).collect(),
    });
    let rows = rows.filter(|row| row.buttons.iter().any(Option::is_some));
    MapGrid { title: title.into(), rows: rows.collect(), columns: columns.to_vec() }
}

/// `None` if the bot was asked about no position of the map.
fn board(map: &PositionMap, comparison: &Comparison) -> Option<Board> {
    let opening = &map.opening()?.position;
    let rules = &comparison.summary.rules;
    let start = with_game!(rules, |game| PositionData::of(&game.start()));
    let how_to_play = with_game!(rules, |game| game.how_to_play());
    let mut notes = vec![format!("{how_to_play} It plays the answers that it gave the referee.")];
    notes.extend((*opening != start).then(|| why_not_the_start(&start, opening)));
    Some(Board {
        notes,
        heap_names: map.heap_names.clone(),
        opening: opening.numbers(),
        positions: map.cells.iter().map(board_position).collect(),
        won_ends: map.won_ends.clone(),
        line: comparison.refutation.as_ref().and_then(line::for_board),
    })
}

fn why_not_the_start(start: &PositionData, opening: &PositionData) -> String {
    format!(
        "The start, {}, is too large for this page. So games here begin at {}.",
        start.in_words(),
        opening.in_words()
    )
}

fn board_position(cell: &MapCell) -> BoardPosition {
    BoardPosition {
        numbers: cell.position.numbers(),
        legal: cell.legal.clone(),
        winning: cell.winning.clone(),
        answers: cell.answers.clone(),
        total: cell.total,
        forfeit: cell.forfeit.clone(),
    }
}
