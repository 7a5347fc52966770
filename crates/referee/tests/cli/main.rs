//! The referee as its users meet it: the real binary, with real bots.
//!
//! Tests that need more than Rust, its C compiler and a plain Python are ignored by default.
//! `.ci/run` installs what they need, and runs them.

// Some helpers serve only the tests that need a shell or signals.
#![cfg_attr(windows, allow(dead_code, unused_imports))]

mod agreement;
#[cfg(unix)]
mod browser;
mod commands;
mod course;
#[cfg(unix)]
mod docs;
mod entering;
mod grade;
mod hosts;
mod players;
mod records;
#[cfg(unix)]
mod sandbox;
mod support;
mod takes;
#[cfg(windows)]
mod windows;
