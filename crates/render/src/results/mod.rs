//! The one layout of each result. None of them knows how a format looks.

pub mod assignment;
pub mod check;
pub mod class;
pub mod comparison;
pub mod duel;
mod entered;
mod faults;
mod game;
pub mod gradebook;
pub mod handout;
pub mod inventory;
mod mending;
pub mod replay;
pub mod solution;
pub mod tournament;
pub mod upload;
mod words;
