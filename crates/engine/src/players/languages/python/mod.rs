//! Python, and its notebooks.

mod interpreter;
mod start;

pub(super) use start::{BOOT, LANGUAGE, modules_for_browser};
pub use start::{is_script, programs};
