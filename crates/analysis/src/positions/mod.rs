//! The positions of a game: all of them, or some that are drawn, and tables of figures over them.

mod cases;
mod side;
mod size;
mod solution;
mod state_space;
mod table;

pub use cases::Cases;
pub(crate) use cases::Drawn;
pub(crate) use side::{BySide, Side};
pub(crate) use size::Size;
pub use solution::Solution;
pub use state_space::StateSpace;
pub(crate) use table::{Fold, Run, Table};
