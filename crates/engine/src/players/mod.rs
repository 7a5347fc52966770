//! Every kind of bot, behind one interface: [`Player`].
//!
//! Imports run from the files here to `languages`, and on through `protocol` and `launch` to
//! `process`.

mod code_watch;
mod entrant;
mod external;
mod first_start;
pub mod languages;
pub mod launch;
mod new_game;
mod own_files;
mod player;
mod pool;
pub mod process;
pub mod protocol;
mod rehearsal;
mod sightings;
mod startup;
mod ways;

pub use entrant::{Code, Entrant};
pub use own_files::OwnFiles;
pub use player::Player;
pub use pool::{Pool, affordable_processes};
pub use rehearsal::{Rehearsal, rehearse};
pub use startup::{first_played, require_started};
