//! Talking to the terminal.

mod console;
pub mod human_game;
mod observer;
pub mod output;
mod progress_bar;
mod prompt;

pub use observer::{Terminal, context};
