//! The languages that the referee runs from source. A new one needs a file or a folder here, a
//! row in `table.rs` and, if its bots are functions, a host in the crate's `hosts` folder.

pub mod browser;
pub mod c;
mod cache;
pub mod cargo;
mod host_files;
mod java;
mod javascript;
mod language;
mod outline;
pub mod python;
mod source;
mod table;
mod tools;

pub use cache::cache_folder;
pub use language::{Adapters, Language, Launches};
pub use outline::{Function, Outline};
pub use source::Source;
pub use table::{WHAT_COUNTS, is_code, is_only_parsed, launches, of};
