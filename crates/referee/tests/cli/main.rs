//! The referee as its users meet it: the real binary, with real bots.
//!
//! Tests that need more than Rust and its C compiler are ignored by default.
//! `.ci/run` installs what they need, and runs them.

mod check;
mod compare;
mod config;
mod course;
mod docs;
mod duel;
mod entering;
mod faults;
mod findings;
mod formats;
mod functions;
mod grade;
mod hosts;
mod libraries;
mod new;
mod options;
mod play;
mod processes;
mod record;
mod release;
mod reuse;
mod run;
mod runtimes;
mod sandbox;
mod second_release;
mod shards;
mod solve;
mod sources;
mod supervision;
mod support;
mod verdicts;
