//! The built-in strategies of the Ishitori referee.
//!
//! Each strategy is defined once, as a set of equally likely moves at each position. Play samples
//! from that set and exact analysis averages over it, so the two cannot disagree.
//!
//! ```
//! use ishitori_core::{Game, Move, Nim};
//! use ishitori_strategies::Builtin;
//!
//! let game = Nim::default();
//! let mut pattern = Builtin::Pattern.strategy(&game).expect("it plays 3-5-7");
//! let position = game.position(&[1, 4, 7])?;
//! assert_eq!(pattern.moves(&position), [Move { heap: 2, take: 3 }.into()]);
//! assert!(Builtin::Mod6.strategy(&game).is_none());
//! # Ok::<(), ishitori_core::PositionError>(())
//! ```

mod builtin;
mod greedy;
mod mod6;
mod pattern;
mod perfect;
mod sink;
mod strategy;
mod wait;

pub use builtin::Builtin;
pub use strategy::Strategy;
