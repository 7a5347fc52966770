//! A writer for each output format. None of them knows a particular result.
//!
//! A new format is a case of `OutputFormat`, a file here, and a line in `dispatch.rs`.

mod csv;
mod dispatch;
pub(crate) mod html;
pub mod json;
mod markdown;
#[cfg(test)]
mod tests;
pub mod text;
mod xlsx;

pub use dispatch::{to_string, write};
