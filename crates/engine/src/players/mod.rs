//! Every kind of bot, behind one interface: [`Player`].

pub mod binary;
mod bot_paths;
pub mod build;
mod command;
pub mod confine;
mod connection;
pub mod entry;
mod external;
pub mod host;
pub mod languages;
mod launch;
mod launcher;
mod lines;
mod log;
mod mailbox;
pub mod own_files;
mod pipes;
mod player;
mod pool;
mod process;
mod program;
mod protocol;
pub mod source;
mod startup;
mod tail;
mod version;

pub use bot_paths::{BotPaths, is_library_file, library_file};
pub use launch::{Launch, LaunchKind};
pub use launcher::Launcher;
pub use player::Player;
pub use pool::{Pool, affordable_processes};
pub use startup::{first_played, require_started};
