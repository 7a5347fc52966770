//! All that is particular to one game. The rest of the referee is written once, over
//! [`Variant`], and never asks which game it is.

mod arithmetic;
mod catalogue;
mod choices;
mod data;
mod features;
mod heaps;
pub mod json;
mod nim;
mod parity;
mod subtraction;
mod variant;

pub(crate) use arithmetic::remainder;
pub use catalogue::{GAMES, info, rule_flags, with_game};
pub use choices::{BadRules, GameInfo, MaxTake, RuleChoices, Shorthand};
pub use data::{MoveData, PositionData};
pub(crate) use features::{Feature, Test};
pub use ishitori_core::Rules;
pub use variant::{Calculation, GridPlace, StoneRow, TableText, Variant};
