//! The Ishitori referee's computations: finding mistakes in a bot's answers, and deriving standings
//! from games.
//!
//! This crate touches no file, process, signal or terminal. It asks a bot through
//! [`BotHandle`](asking::BotHandle). It has no public interface: it serves the referee of the
//! same version, and anything in it may change in any release.
#![doc(hidden)]
#![allow(missing_docs)]
#![deny(clippy::print_stdout, clippy::print_stderr, clippy::dbg_macro)]

pub mod asking;
pub mod calls;
pub mod check;
pub mod compare;
pub mod course;
pub mod findings;
pub mod games;
pub mod grades;
pub mod habit;
pub mod instances;
pub mod parallel;
pub mod plan;
pub mod policy;
pub mod positions;
pub mod progress;
pub mod rates;
pub mod report;
pub mod sorting;
pub mod stats;
pub mod stored;
pub mod text;
pub mod variants;
