//! A map of what a bot does at every position.

use ishitori_analysis::compare::CellKind;

pub struct ShownMap {
    /// How to read the map.
    pub legend: String,
    /// Whether the bot was not asked about some positions.
    pub has_unasked: bool,
    pub grids: Vec<MapGrid>,
}

/// One of the small grids that make up the map.
pub struct MapGrid {
    /// Empty if a single grid can hold all positions.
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
    pub kind: CellKind,
    /// The position in words.
    pub label: String,
    /// The position's numbers, which identify it on the interactive board.
    pub numbers: Vec<u32>,
    /// What the bot does there.
    pub text: String,
}
