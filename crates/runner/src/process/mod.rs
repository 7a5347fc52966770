//! A running process: its limits, its standard error, and how it ends.

mod running;
mod sandbox_advice;
mod state;
mod stderr;
mod watchdog;
mod working_copy;

pub use running::{Process, ProcessEnvironment};
pub use sandbox_advice::shows_refusal;
pub use state::BotState;
pub use stderr::{Log, shows_dead_thread};
pub use watchdog::{Child, Pending, Watchdog};
pub use working_copy::{CopyScope, WorkingCopy};
