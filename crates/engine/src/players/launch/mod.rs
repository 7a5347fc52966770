//! Starting a process for a bot or for its build, in the sandbox or outside it.

pub mod binary;
mod bot_paths;
mod cache;
mod diagnosis;
mod recipe;
mod runtime;
mod sandbox_advice;
mod spawner;
mod stand_in;
mod tool;
mod working_copy;

pub use bot_paths::{BotPaths, is_crate_name, is_library_file, library_file};
pub use cache::{Build, BuildKey, Built, cached, copy_tree};
pub use recipe::{Launch, LaunchKind};
pub use runtime::{answer_of, installation};
pub use sandbox_advice::{advise_on_sandbox, shows_refusal};
pub use spawner::{Spawner, TheirEnds};
pub use stand_in::StandIn;
pub use tool::run_tool;
pub use working_copy::WorkingCopy;
