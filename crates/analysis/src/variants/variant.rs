//! What the referee must know of a game, beyond its rules.

use ishitori_bot::{Rng, ffi};
use ishitori_core::{Game, Move, Position, Seat, Takes, TooManyPositions};
use serde::{Deserialize, Serialize};

use super::choices::GameInfo;
use super::features::Feature;

/// A position's cell in the grids that display all positions.
#[derive(Clone, Serialize, Deserialize)]
pub struct GridPlace {
    /// The title of the grid that contains the position.
    pub grid: String,
    pub row: u32,
    pub column: u32,
}

/// The worked calculation that shows who wins a position.
pub struct Calculation {
    /// A header row, then rows that each begin with a label. May be empty.
    pub table: Vec<Vec<String>>,
    pub remark: Option<String>,
}

/// A heap, or a player's holding.
pub struct StoneRow {
    pub name: String,
    pub stones: u32,
}

/// A piece of a whole game's solution.
pub enum TableText {
    Paragraph(String),
    /// A line of a list or a table.
    Line(String),
    Blank,
}

pub trait Variant: Game + 'static {
    const INFO: &GameInfo;

    /// The command-line flags that select these rules, omitting `--game` and default values.
    fn flags(&self) -> Vec<String>;

    /// Fills in the game, the goal and any other game-specific field of the C interface. Pointers
    /// stored in `rules` are valid as long as `self` is.
    fn describe_in_c(&self, rules: &mut ffi::Rules);

    /// The advice shown when a bot takes an illegal number of stones.
    fn advice_on_takes(&self) -> String {
        "take at least 1, and no more than the heap holds or max_take allows".into()
    }

    /// The rules, for a person about to play.
    fn how_to_play(&self) -> String;

    /// The solution in a sentence.
    fn theory(&self) -> String;

    /// Explains the technical terms that `theory` uses, if any, with a worked example.
    fn terms(&self, _example: &Self::Position) -> Option<String> {
        None
    }

    /// A phrase that gives a position and the reason for its value: `1-4-4, with nim-sum 1`.
    fn explain(&self, position: &Self::Position) -> String;

    fn calculation(&self, position: &Self::Position) -> Calculation;

    /// The moves that lead to `position` from a reachable position.
    fn last_moves(&self, position: &Self::Position) -> Vec<Takes>;

    /// One of the [`last_moves`](Self::last_moves), picked by a seed. The start has none.
    fn draw_last_move(&self, position: &Self::Position, seed: u64) -> Option<Move> {
        let mut ranges = self.last_moves(position);
        let mut rng = Rng::new(seed);
        ranges.retain(|takes| takes.count() > 0);
        let takes = ranges.get(rng.below(ranges.len() as u32) as usize)?;
        Some(Move { heap: takes.heap, take: takes.min + rng.below(takes.count()) })
    }

    /// The position features that findings may refer to, simplest first.
    fn features(&self) -> Vec<Feature>;

    /// The rules that differ from these in one setting, each with a clause describing the change.
    fn near_rules(&self) -> Vec<(Self, String)>;

    /// Draws a random reachable position with at most about `most` stones in a heap.
    fn draw_small(&self, most: u32, rng: &mut Rng) -> Self::Position;

    /// The numbers of some smaller positions that resemble this one.
    fn smaller(&self, position: &Self::Position) -> Vec<Vec<u32>>;

    fn grid_place(&self, position: &Self::Position) -> GridPlace;

    /// A legend that says what the rows and columns of `grid_place` count.
    fn grid_legend(&self) -> String;

    /// The heaps, to be drawn.
    fn heap_rows(position: &Self::Position) -> Vec<StoneRow>;

    /// The stones that each seat holds, if the game counts them.
    fn held(_position: &Self::Position, _mover: Seat) -> Option<[u32; 2]> {
        None
    }

    /// The whole solution as text, generated lazily because it may be long.
    fn table_text(&self) -> Result<impl Iterator<Item = TableText>, TooManyPositions>;

    /// The whole solution, as JSON fields.
    fn table_json(&self) -> Result<impl Serialize, TooManyPositions>;

    /// The stones at the start, which is also the most moves that a game can have.
    fn stones_in_all(&self) -> u64 {
        self.start().heaps().iter().copied().map(u64::from).sum()
    }

    /// The position after a legal move.
    fn after(&self, from: &Self::Position, mv: Move) -> Self::Position {
        let mut next = from.clone();
        self.play_unchecked(&mut next, mv);
        next
    }

    /// The position after a legal move, [explained](Self::explain).
    fn explain_after(&self, from: &Self::Position, mv: Move) -> String {
        self.explain(&self.after(from, mv))
    }
}
