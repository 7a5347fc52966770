//! Turns the bots named on the command line or in a file into the bots of a plan.

pub mod entering;
pub mod entrants;
pub mod folder;
pub mod options;
pub mod shared_entry;
pub mod spec;
mod sweep;
