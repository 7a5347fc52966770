//! CSV files, as courses write them and as spreadsheets save them.

mod cells;
pub mod number;

pub use cells::{Cells, Row};
