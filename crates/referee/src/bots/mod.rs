//! The three kinds of bot, behind one interface: [`Player`].

mod command;
mod dossier;
mod fault;
pub mod host;
mod launch;
mod library;
mod lines;
mod pipes;
mod player;
mod pool;
mod process;
mod protocol;
mod remote;
pub mod roster;
mod terms;

pub use dossier::Dossier;
pub use fault::{Fault, FaultKind, Stop};
pub use player::{Opened, Player};
pub use pool::{Pool, affordable_processes};
pub use terms::Terms;
