//! A writer for each output format. The writers are independent of any particular result.
//!
//! To add a format, add a variant of `OutputFormat`, a file here, and a line in `dispatch.rs`.

mod csv;
mod dispatch;
mod html;
pub mod json;
mod markdown;
#[cfg(test)]
mod tests;
pub mod text;

pub use dispatch::{to_string, write};
