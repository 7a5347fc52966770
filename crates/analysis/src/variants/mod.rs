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
mod rules;
mod subtraction;
mod variant;

pub(crate) use arithmetic::remainder;
pub use catalogue::{GAMES, info, rule_flags};
pub use choices::{BadRules, GameInfo, MaxTake, RuleChoices, Shorthand};
pub use data::{MoveData, PositionData};
pub(crate) use features::{Feature, Test};
pub use rules::{Rules, with_game};
pub use variant::{Calculation, GridPlace, StoneRow, TableText, Variant};
