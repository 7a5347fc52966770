//! Every kind of bot, behind one interface: [`Player`].

mod batch_size;
pub mod binary;
mod build;
mod command;
mod confine;
mod connection;
mod external;
mod fault;
pub mod fingerprint;
pub mod host;
pub mod languages;
mod launch;
mod launcher;
mod lines;
mod log;
mod mailbox;
mod misreading;
mod pipes;
mod player;
mod pool;
mod process;
mod program;
mod protocol;
mod question;
pub mod source;
mod startup;
mod tail;

pub use batch_size::BatchSize;
pub use fault::{Fault, FaultKind, Stop};
pub use launcher::Launcher;
pub use misreading::Misreadings;
pub use player::Player;
pub use pool::{Pool, affordable_processes};
pub use question::{Answers, Question, Questions};
pub use startup::{Startup, first_played};
