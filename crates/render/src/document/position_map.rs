//! A map of what a bot does at every position, with a board to play against it.

use ishitori_analysis::compare::CellKind;

pub struct ShownMap {
    /// How to read the map.
    pub legend: String,
    /// Whether the bot was not asked about some positions.
    pub has_unasked: bool,
    pub grids: Vec<MapGrid>,
    /// All cells with the bot's answers, for the page's script.
    pub json: String,
}

/// One of the small grids that make up the map.
pub struct MapGrid {
    pub title: String,
    /// The number above each column.
    pub columns: Vec<u32>,
    pub rows: Vec<MapRow>,
}

pub struct MapRow {
    pub number: u32,
    /// One for each column; `None` where there is no such position.
    pub buttons: Vec<Option<MapButton>>,
}

pub struct MapButton {
    /// An index into the cells of the map's JSON.
    pub index: usize,
    pub kind: CellKind,
    pub label: String,
}
