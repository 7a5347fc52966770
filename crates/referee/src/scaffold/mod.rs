//! The files that `referee new` and `referee handout` write.

pub mod adapter;
pub mod bot;
mod cargo;
pub mod files;
pub mod starter;
