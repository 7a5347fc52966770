//! The layout of each result, defined once and independent of the output format.

pub mod assignment;
pub mod check;
pub mod class;
pub mod comparison;
pub mod duel;
mod entered;
mod faults;
mod fix;
mod game;
pub mod gradebook;
pub mod handout;
pub mod inventory;
pub mod replay;
pub mod solution;
pub mod tournament;
pub mod upload;
mod words;
