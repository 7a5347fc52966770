//! Starts a process for a bot or for its build, in the sandbox or outside it.

pub mod binary;
mod diagnosis;
mod recipe;
mod runtime;
mod spawner;
mod tool;

pub use recipe::{Launch, LaunchKind};
pub use runtime::{installation, query_paths};
pub use spawner::Spawner;
pub use tool::run_tool;
