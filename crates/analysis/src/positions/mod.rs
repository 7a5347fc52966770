//! The positions of a game: all of them, or some that are drawn, and tables of figures over them.

mod cases;
mod solution;
mod state_space;
mod table;

pub use cases::{Cases, Drawn, size};
pub use solution::Solution;
pub use state_space::{Side, StateSpace};
pub use table::{Fold, Run, Table};
