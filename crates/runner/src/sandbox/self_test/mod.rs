//! Tests whether this system can confine a program.

mod obstacle;
mod trials;

pub use trials::{probe, self_test};
