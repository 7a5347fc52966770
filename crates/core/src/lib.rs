//! Rules and solvers for stone-taking games: [`Nim`], the [`Parity`] game, and the
//! [`Subtraction`] games, which are Nim with fewer takes.
//!
//! All implement the [`Game`] trait. Nim and the parity game have closed-form solvers, which answer
//! immediately at any size. The crate does no I/O.
//!
//! ```
//! use ishitori_core::{Game, Move, Nim, Value};
//!
//! let game = Nim::default(); // misère, from 3-5-7
//! let mut position = game.start();
//! assert_eq!(game.value(&position), Value::Win);
//!
//! game.try_play(&mut position, Move { heap: 0, take: 1 })?;
//! assert_eq!(position.to_string(), "2-5-7");
//! assert_eq!(game.value(&position), Value::Loss);
//! # Ok::<(), ishitori_core::IllegalMove>(())
//! ```

mod error;
mod game;
mod moves;
mod nim;
mod outcome;
mod parity;
mod rules;
mod space;
mod subtraction;

pub use error::{IllegalMove, PositionError, RulesError, TooManyPositions};
pub use game::{Game, Position};
pub use moves::{Move, Takes};
pub use nim::{LastStone, Nim, NimPosition};
pub use outcome::{Grade, Seat, Value};
pub use parity::{Holding, Parity, ParityPosition};
pub use rules::Rules;
pub use space::Space;
pub use subtraction::{Period, Subtraction, SubtractionPosition, TakeRule};

/// The most heaps that a game may have.
pub const MAX_HEAPS: usize = 64;

/// The most stones that a heap may hold, and so the largest `max_take`.
pub const MAX_STONES: u32 = 1_000_000;

/// The most numbers that a [`TakeRule`] may list.
pub const MAX_TAKES: usize = 100;

/// The most unfinished positions that a [`Space`] may hold.
pub const MAX_POSITIONS: usize = 10_000_000;
