//! Write a bot for the Ishitori referee in safe Rust.
//!
//! Implement [`Bot`], call [`export_bot!`], and build the crate as a `cdylib`.
//!
//! ```
//! use ishitori_bot::{Bot, Move, Position, Refusal, Rng, Rules, export_bot};
//!
//! struct Timid;
//!
//! impl Bot for Timid {
//!     fn start(_rules: &Rules) -> Result<Timid, Refusal> {
//!         Ok(Timid)
//!     }
//!
//!     fn choose(&mut self, position: &Position, _rng: &mut Rng) -> Move {
//!         position.legal_moves().next().expect("the game is not over")
//!     }
//! }
//!
//! export_bot!(Timid);
//! ```
//!
//! Bots in other languages use the interface in [`ffi`], which
//! `include/ishitori.h` declares for C.

#[doc(hidden)]
pub mod export;
pub mod ffi;
mod position;
mod rng;
mod rules;

pub use position::{Move, Position};
pub use rng::Rng;
pub use rules::{Game, Goal, Rules};

/// A bot: a function from a position and a seed to a move.
///
/// The referee asks about positions from many games in any order, so a bot may keep caches but
/// cannot track the course of one game. A panic forfeits the game that caused it.
pub trait Bot: Sized + 'static {
    /// Prepares to play one set of rules, or refuses to.
    fn start(rules: &Rules) -> Result<Self, Refusal>;

    /// Chooses a move in an unfinished position. Take all randomness from `rng`, so that a
    /// tournament is reproducible from its seed.
    fn choose(&mut self, position: &Position, rng: &mut Rng) -> Move;

    /// Whether [`choose_after`](Self::choose_after) is told the opponent's last move. `--exact`,
    /// `--against` and `exploit:` refuse a bot whose answers depend on that move.
    const WANTS_LAST_MOVE: bool = false;

    /// Chooses a move that depends on the opponent's last move, which is `None` on the first turn.
    fn choose_after(&mut self, position: &Position, _last: Option<Move>, rng: &mut Rng) -> Move {
        self.choose(position, rng)
    }
}

/// Why a bot does not start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// The bot does not play these rules, and is skipped.
    Declined(String),
    /// Something is wrong, and the referee reports an error.
    Failed(String),
}

/// This crate's files, which `referee new` copies beside a new bot. Not part of
/// the public interface.
#[doc(hidden)]
pub const FILES: &[(&str, &str)] = &[
    ("include/ishitori.h", include_str!("../include/ishitori.h")),
    ("src/export.rs", include_str!("export.rs")),
    ("src/ffi.rs", include_str!("ffi.rs")),
    ("src/lib.rs", include_str!("lib.rs")),
    ("src/position.rs", include_str!("position.rs")),
    ("src/rng.rs", include_str!("rng.rs")),
    ("src/rules.rs", include_str!("rules.rs")),
];
