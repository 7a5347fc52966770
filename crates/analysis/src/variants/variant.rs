//! What the referee must know of a game, beyond its rules.

use ishitori_bot::Rng;
use ishitori_core::{Game, Move, Position, Rules, RulesError, Seat, Takes, TooManyPositions};
use serde::Serialize;

use super::features::Feature;

/// How a game is asked for, in flags and in files.
pub struct GameInfo {
    pub name: &'static str,
    /// The key that gives the stones at the start.
    pub start_key: &'static str,
    /// Whether there may be several heaps, so that a move names one.
    pub names_heaps: bool,
    /// The key that says how the game is won, and its values, the default first.
    pub goal_key: &'static str,
    pub goals: [&'static str; 2],
    /// The keys of a position, in the order of its numbers.
    pub position_keys: &'static [&'static str],
    /// How to write a position.
    pub position_help: &'static str,
    /// Reads a short way to write a position, if the game has one.
    pub shorthand: fn(&str) -> Option<Shorthand>,
    pub build: fn(RuleChoices) -> Result<Rules, RulesError>,
}

/// A position of which only what decides it was given, such as `8,even`.
pub struct Shorthand {
    pub words: String,
    pub json: serde_json::Value,
    /// The numbers of such a position, in a game of so many stones or else in the smallest.
    pub numbers: Box<dyn Fn(Option<u32>) -> Vec<u32>>,
}

/// Where a position stands in a set of small grids.
pub struct GridPlace {
    /// The title of its grid.
    pub grid: String,
    pub row: u32,
    pub column: u32,
}

/// What the user chose. `None` leaves the game's default.
pub struct RuleChoices {
    pub start: Option<Vec<u32>>,
    /// A position that the game should be able to reach. It counts only without a `start`.
    pub reaching: Option<Vec<u32>>,
    /// One of [`GameInfo::goals`].
    pub goal: Option<&'static str>,
    /// `Some(None)` lifts the limit.
    pub max_take: Option<Option<u32>>,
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

    /// The flags that ask for these rules, beside `--game`, leaving out the defaults.
    fn flags(&self) -> Vec<String>;

    /// The `game` and the `goal` of the C interface.
    fn c_codes(&self) -> [u32; 2];

    /// The rules, for a person about to play.
    fn how_to_play(&self) -> String;

    /// The solution in a sentence.
    fn theory(&self) -> String;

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
