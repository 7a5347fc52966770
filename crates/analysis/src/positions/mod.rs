//! The positions of a game, either all or a random sample, and tables with a value for each.

mod cases;
mod side;
mod solution;
mod state_space;
mod table;

pub use cases::Cases;
pub(crate) use cases::SampledPositions;
pub(crate) use side::Size;
pub(crate) use side::{BySide, Side};
pub use solution::Solution;
pub use state_space::StateSpace;
pub(crate) use table::{Fold, Run, Table};
