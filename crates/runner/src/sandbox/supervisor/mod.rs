//! The supervisor process, which starts a confined program and traces it until it exits.

mod ptrace;
mod registers;
mod run;
mod signals;
mod start;
mod tracer;

pub use run::supervise;
