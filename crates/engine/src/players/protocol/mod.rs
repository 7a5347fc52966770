//! Asking a process for moves: a program in lines of JSON, and a host through shared memory.

mod connection;
mod conversation;
mod exchange;
mod greeting;
mod habits;
pub mod library_host;
mod lines;
mod mailbox;
mod messages;

pub use connection::{Connection, Opened, Opening, Start};
pub use greeting::{Hello, HostJob, Seen};
pub use habits::Habits;
