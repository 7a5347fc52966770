//! The results of the Ishitori referee, as people read them.
//!
//! `results` lays each result out once, as a [`Document`] of the blocks that `document` defines.
//! `formats` writes any document as text, Markdown, HTML or CSV.
//!
//! This crate touches no file and no terminal. It has no public interface: it serves the referee
//! of the same version, and anything in it may change in any release.
#![doc(hidden)]
#![allow(missing_docs)]
#![deny(clippy::print_stdout, clippy::print_stderr, clippy::dbg_macro)]

mod document;
pub mod formats;
mod results;

pub use document::{Document, OutputFormat, SheetCell};
pub use formats::text::heading;
pub use results::{
    assignment, check, class, comparison, duel, gradebook, handout, inventory, replay, solution,
    tournament, upload,
};
