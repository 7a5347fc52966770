//! From what names the bots, on the command line or in a file, to the bots of a plan.

pub mod entering;
pub mod entrants;
pub mod folder;
pub mod options;
pub mod shared_entry;
pub mod spec;
mod sweep;
