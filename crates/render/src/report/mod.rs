//! A tournament's report, in each format.

mod cross;
pub mod html;
pub mod page;
mod plot;
pub mod sheet;
pub mod words;
