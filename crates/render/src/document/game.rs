//! One game as pictures, to step through.

pub struct ShownGame {
    pub title: String,
    pub names: [String; 2],
    /// Notes shown above the frames: why the game was lost, and which moves are left out.
    pub notes: Vec<String>,
    /// Each stretch of moves that is shown begins with a frame for its position.
    pub frames: Vec<Frame>,
    /// The result, shown under the last frame.
    pub result: String,
    /// Whether the reader can also play this game through on the page's interactive board.
    pub is_on_board: bool,
}

pub struct Frame {
    /// How many moves have been made.
    pub number: usize,
    pub kind: FrameKind,
    pub caption: String,
    pub rows: Vec<DrawnRow>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FrameKind {
    /// The opening, or the position after moves that are left out.
    Position,
    Move,
    /// A move that is marked as a blunder.
    Blunder,
}

/// A heap, or a player's holding.
pub struct DrawnRow {
    pub name: String,
    pub stones: u32,
    /// The stones that the move of this frame took from it.
    pub taken: u32,
}
