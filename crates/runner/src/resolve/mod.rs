//! Resolves a bot's spec, once per bot: finds its entry file, decides its kind and how its function
//! is called, and prepares its launch.

mod advice;
mod bot;
mod call;
mod code_watch;
mod entry;
mod inspector;
mod kind;
mod locate;
mod prebuilt;
mod scan;
mod summary;

pub use bot::{ResolvedBot, resolve, resolve_all};
pub use entry::{empty_folder, holds_candidate};
pub use inspector::{Inspector, NeedsRunning};
pub use locate::{locate_by_reading, outline_all};
pub use scan::{Scan, Verdict, scan};
