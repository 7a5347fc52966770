//! From what names the bots, on the command line or in a file, to the bots of a plan.

pub mod entering;
pub mod entrants;
pub mod folder;
mod options;
pub mod spec;
mod sweep;
