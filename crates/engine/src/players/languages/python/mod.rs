//! Python, and its notebooks.

mod interpreter;
mod start;

pub(super) use start::LANGUAGE;
pub use start::{is_script, programs};
