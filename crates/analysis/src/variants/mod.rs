//! All that is particular to one game. The rest of the referee is written once, over
//! [`Variant`], and never asks which game it is.

mod arithmetic;
mod catalogue;
mod data;
mod features;
pub mod json;
mod nim;
mod parity;
pub mod rules;
mod variant;

pub use catalogue::{GAMES, info, rule_flags, with_game};
pub use data::{LastMove, MoveData, PositionData};
pub(crate) use features::{Feature, Test};
pub use variant::{
    Calculation, GameInfo, GridPlace, RuleChoices, Shorthand, StoneRow, TableText, Variant,
};
