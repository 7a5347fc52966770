//! The files that `referee new` writes.

pub mod adapter;
pub mod bot;
mod cargo;
mod files;
