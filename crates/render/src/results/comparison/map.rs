//! Arranging a comparison's positions in the small grids of its map.

use std::collections::{BTreeMap, BTreeSet};

use ishitori_analysis::compare::{Comparison, DeferredMap, MapCell, PositionMap};
use ishitori_analysis::text::{count, plural};

use crate::document::{Block, Body, MapButton, MapGrid, MapRow, ShownMap};

/// The indices of a grid's cells in the map, by row and then by column.
type CellIndices = BTreeMap<u32, BTreeMap<u32, usize>>;

pub fn lay_out(body: &mut Body, comparison: &Comparison) {
    let Some(map) = comparison.map.as_ref().map(DeferredMap::get) else {
        return body.aside("A spot check has no map of positions, and no game to play.");
    };
    body.add(Block::PositionMap(ShownMap {
        legend: legend(&map, comparison.summary.all_positions),
        has_unasked: comparison.summary.positions < comparison.summary.all_positions,
        grids: grids(&map),
        json: serde_json::to_string(&*map).expect("a map holds only numbers and text"),
    }));
}

fn legend(map: &PositionMap, all_positions: u64) -> String {
    let mut legend = format!("{} Choose a cell to see what the bot does there.", map.legend);
    if let Some(most_stones) = map.cut {
        legend += &format!(
            " Of {}, only the {} with at most {} are shown and can be played.",
            plural(all_positions, "position"),
            count(map.cells.len() as u64),
            plural(most_stones.into(), "stone")
        );
    }
    legend
}

/// The grids, in the order of the positions in their first cells.
fn grids(map: &PositionMap) -> Vec<MapGrid> {
    let mut by_title: BTreeMap<&str, CellIndices> = BTreeMap::new();
    for (index, MapCell { place, .. }) in map.cells.iter().enumerate() {
        let row = by_title.entry(&place.grid).or_default().entry(place.row).or_default();
        row.insert(place.column, index);
    }
    let mut by_title = Vec::from_iter(by_title);
    by_title.sort_by_key(|(_, rows)| {
        let first = rows.values().flat_map(BTreeMap::values).next();
        first.map(|&index| &map.cells[index].numbers)
    });
    by_title.iter().map(|(title, rows)| grid(map, title, rows)).collect()
}

fn grid(map: &PositionMap, title: &str, rows: &CellIndices) -> MapGrid {
    let columns: BTreeSet<u32> = rows.values().flat_map(BTreeMap::keys).copied().collect();
    let button = |&index: &usize| {
        let cell = &map.cells[index];
        MapButton { index, kind: cell.kind, label: cell.label.clone() }
    };
    let rows = rows.iter().map(|(&number, cells)| MapRow {
        number,
        buttons: columns.iter().map(|column| cells.get(column).map(button)).collect(),
    });
    MapGrid { title: title.into(), rows: rows.collect(), columns: Vec::from_iter(columns) }
}
