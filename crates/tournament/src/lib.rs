//! Schedules and plays games, and writes and reads their records.
//!
//! This crate has no public interface. It serves the referee of the same version, and anything in
//! it may change in any release. It parses no flags and never prints: progress and warnings go to
//! the [`Observer`](ishitori_analysis::progress::Observer) that it is given.

#![doc(hidden)]
#![allow(missing_docs)]
#![deny(clippy::print_stdout, clippy::print_stderr, clippy::dbg_macro, clippy::disallowed_methods)]

pub mod duel;
pub mod games;
pub mod pool;
pub mod record;
