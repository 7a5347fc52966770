//! A running process: its pipes, its clock, its memory and its standard error.

mod log;
mod owner;
mod running;
mod tail;

pub use log::Log;
pub use owner::Owner;
pub use running::{PipeState, Process};
pub use tail::shows_dead_thread;
