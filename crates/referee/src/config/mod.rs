//! From the command line and the tournament file to a checked plan.
//!
//! Flags and file keys both become [`Settings`], which remember where each value
//! came from. One piece of code then checks them, and its errors point at the line
//! or the flag.

pub mod assignment;
pub mod bots;
mod choice;
mod drafts;
mod event;
mod event_sweep;
mod input;
mod keys;
mod limits;
mod parts;
pub mod rules;
mod tournament;

pub use assignment::Task;
pub use choice::{
    GameChoice, game_of, is_tournament_file, part_of, states_openings, with_openings,
};
pub use event::check_computable;
pub use input::problem::Problem;
pub use input::settings::{Setting, Settings};
pub use input::values;
pub use parts::{TaskFlags, measure};
pub use tournament::{Request, Tournament, USUAL_FILE};
