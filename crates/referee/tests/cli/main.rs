//! The referee as its users meet it: the real binary, with real bots.
//!
//! Tests that need more than Rust and its C compiler are ignored by default.
//! `.ci/run` installs what they need, and runs them.

mod browser;
mod commands;
mod course;
mod docs;
mod entering;
mod grade;
mod hosts;
mod players;
mod records;
mod sandbox;
mod support;
mod takes;
