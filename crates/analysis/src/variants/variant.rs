//! What the referee must know of a game, beyond its rules.

use ishitori_bot::{Rng, ffi};
use ishitori_core::{Game, Move, Position, Seat, Takes, TooManyPositions};
use serde::Serialize;

use super::choices::GameInfo;
use super::features::Feature;
use super::rules::AnyRules;

/// Where a position stands in a set of small grids.
pub struct GridPlace {
    /// The title of its grid.
    pub grid: String,
    pub row: u32,
    pub column: u32,
}

/// The calculation that decides a position.
pub struct Calculation {
    /// Titles, and then rows that each begin with a name. It may be empty.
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

    /// These rules, for code that is not generic.
    fn any_rules(&self) -> AnyRules;

    /// The flags that ask for these rules, beside `--game`, leaving out the defaults.
    fn flags(&self) -> Vec<String>;

    /// Fills in the game, the goal and any other field of the C interface that is this game's own.
    /// A pointer in one is valid as long as the game is.
    fn describe_in_c(&self, rules: &mut ffi::Rules);

    /// What to tell a bot that has taken a number which is not allowed.
    fn advice_on_takes(&self) -> String {
        "take at least 1, and no more than the heap holds or max_take allows".into()
    }

    /// The rules, for a person about to play.
    fn how_to_play(&self) -> String;

    /// The solution in a sentence.
    fn theory(&self) -> String;

    /// What the terms of that solution mean, worked out at one position, if it has any.
    fn terms(&self, _example: &Self::Position) -> Option<String> {
        None
    }

    /// A position with what decides it, as a phrase: `1-4-4, with nim-sum 1`.
    fn explain(&self, position: &Self::Position) -> String;

    fn calculation(&self, position: &Self::Position) -> Calculation;

    /// The moves that lead to a position from one that play reaches.
    fn last_moves(&self, position: &Self::Position) -> Vec<Takes>;

    /// One of the [`last_moves`](Self::last_moves), picked by a seed. The start has none.
    fn draw_last_move(&self, position: &Self::Position, seed: u64) -> Option<Move> {
        let mut ranges = self.last_moves(position);
        let mut rng = Rng::new(seed);
        ranges.retain(|takes| takes.count() > 0);
        let takes = ranges.get(rng.below(ranges.len() as u32) as usize)?;
        Some(Move { heap: takes.heap, take: takes.min + rng.below(takes.count()) })
    }

    /// What findings may speak of, the plainest first.
    fn features(&self) -> Vec<Feature>;

    /// The rules that differ from these in one setting, each with a clause that tells how.
    fn near_rules(&self) -> Vec<(Self, String)>;

    /// A position that play reaches, with at most about `most` stones in a heap.
    fn draw_small(&self, most: u32, rng: &mut Rng) -> Self::Position;

    /// The numbers of some smaller positions that resemble this one.
    fn smaller(&self, position: &Self::Position) -> Vec<Vec<u32>>;

    fn grid_place(&self, position: &Self::Position) -> GridPlace;

    /// What the rows and the columns of those grids count.
    fn grid_legend(&self) -> String;

    /// The heaps, to be drawn.
    fn heap_rows(position: &Self::Position) -> Vec<StoneRow>;

    /// The stones that each seat holds, if the game counts them.
    fn held(_position: &Self::Position, _mover: Seat) -> Option<[u32; 2]> {
        None
    }

    /// The whole solution. It is made as it is read, since it may be long.
    fn table_text(&self) -> Result<impl Iterator<Item = TableText>, TooManyPositions>;

    /// The whole solution, as JSON fields.
    fn table_json(&self) -> Result<impl Serialize, TooManyPositions>;

    /// The stones at the start, which is also the most moves that a game can have.
    fn stones_in_all(&self) -> u64 {
        self.start().heaps().iter().copied().map(u64::from).sum()
    }

    /// What a legal move leaves, [explained](Self::explain).
    fn explain_after(&self, from: &Self::Position, mv: Move) -> String {
        let mut next = from.clone();
        self.play_unchecked(&mut next, mv);
        self.explain(&next)
    }
}
