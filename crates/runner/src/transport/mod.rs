//! How questions and answers travel between the referee and a bot's process.
//!
//! A program speaks the line protocol, and the host of a function or a library the protocol that
//! `host.rs` describes. Both begin with the same handshake, and both are a [`Transport`].

mod connection;
mod handshake;
mod host;
mod interface;
pub mod library_host;
mod lines;
mod link;
mod messages;
mod program;
mod shared_file;
mod spare;
mod start;

pub use handshake::{Hello, HostJob, LoadReport, Notice};
pub use interface::{Batch, Features, Transport};
pub use spare::SpareFailed;
pub use start::{Start, Started};
