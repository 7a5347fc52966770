//! The process that starts a program, traces it, and stays with it to its end.

mod open_log;
mod ptrace;
mod registers;
mod run;
mod signals;
mod start;
mod tracer;

pub use run::keep;
