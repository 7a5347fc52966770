//! What a program under a supervisor may do.

mod calls;
pub mod decisions;
mod file_changes;
pub mod files;
pub mod filter;
pub mod limits;
pub mod tasks;
