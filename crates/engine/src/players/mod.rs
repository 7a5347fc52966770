//! Every kind of bot, behind one interface: [`Player`].

mod batch_size;
mod command;
mod external;
mod fault;
pub mod host;
mod launcher;
mod library;
mod lines;
mod pipes;
mod player;
mod pool;
mod process;
mod program;
mod protocol;
mod startup;

pub use batch_size::BatchSize;
pub use fault::{Fault, FaultKind, Stop};
pub use launcher::Launcher;
pub use player::Player;
pub use pool::{Pool, affordable_processes};
pub use startup::{Startup, first_played};
