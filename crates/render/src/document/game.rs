//! One game as pictures, to step through.

pub struct ShownGame {
    pub title: String,
    /// A position, and then one for each move from there.
    pub frames: Vec<Frame>,
    pub result: String,
    /// Which moves are left out, if any are.
    pub note: Option<String>,
}

pub struct Frame {
    /// How many moves have been made.
    pub number: usize,
    pub caption: String,
    pub is_blunder: bool,
    pub rows: Vec<DrawnRow>,
}

/// A heap, or a player's holding.
pub struct DrawnRow {
    pub name: String,
    pub stones: u32,
    /// The stones that the move of this frame took from it.
    pub taken: u32,
}
