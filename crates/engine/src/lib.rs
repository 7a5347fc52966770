//! All of the Ishitori referee that finds, builds and runs bots.
//!
//! This crate has no public interface. It serves the referee of the same version, and
//! anything in it may change in any release. It parses no flags and never prints: progress
//! and warnings go to the [`Observer`](ishitori_analysis::progress::Observer) that it is handed.
#![doc(hidden)]
#![allow(missing_docs)]
#![deny(clippy::print_stdout, clippy::print_stderr, clippy::dbg_macro, clippy::disallowed_methods)]

pub mod check;
pub mod compare;
pub mod context;
pub mod discovery;
pub mod grade;
pub mod handout;
pub mod ledger;
pub mod listing;
pub mod os;
pub mod players;
pub mod record;
pub mod tournament;
pub mod upload;
