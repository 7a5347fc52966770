//! Runs one bot: finds and builds its code, starts its process, and gets its moves.
//!
//! This crate has no public interface. It serves the referee of the same version, and anything in
//! it may change in any release. It parses no flags and never prints: progress and warnings go to
//! the [`Observer`](ishitori_analysis::progress::Observer) that it is given.

#![doc(hidden)]
#![allow(missing_docs)]
#![deny(clippy::print_stdout, clippy::print_stderr, clippy::dbg_macro, clippy::disallowed_methods)]

pub mod check;
pub mod compare;
pub mod context;
pub mod languages;
pub mod launch;
pub mod listing;
pub mod player;
pub mod process;
pub mod resolve;
pub mod sandbox;
pub mod session;
pub mod spec;
pub mod sys;
pub mod transport;
