//! A document as text for a terminal of 80 columns.

mod table;
mod writer;

pub use writer::{Headings, heading, write};
