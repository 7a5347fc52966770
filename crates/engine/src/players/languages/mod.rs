//! The languages that the referee runs from source. A new one needs a file or a folder here, a
//! row in `table.rs` and, if its bots are functions, a host in the crate's `hosts` folder.

pub mod browser;
pub mod c;
pub mod cargo;
mod dependency_list;
mod java;
mod javascript;
mod language;
mod outline;
pub mod python;
mod source;
mod table;
mod tools;

pub use language::{Adapters, Language, Ways};
pub use outline::{Function, Outline};
pub use source::Source;
pub use table::{WHAT_COUNTS, is_code, is_only_parsed, of, ways};
