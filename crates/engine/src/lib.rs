//! All of the Ishitori referee that decides or measures.
//!
//! This crate has no public interface. It serves the referee of the same version, and
//! anything in it may change in any release. It parses no flags and never prints: progress
//! and warnings go to the [`Observer`](context::Observer) that it is handed.
#![doc(hidden)]
#![allow(missing_docs)]
#![deny(clippy::print_stdout, clippy::print_stderr, clippy::dbg_macro, clippy::disallowed_methods)]

pub mod analysis;
pub mod check;
pub mod context;
pub mod grade;
pub mod os;
pub mod plan;
pub mod players;
pub mod record;
pub mod stats;
pub mod text;
pub mod tournament;
pub mod variants;
