//! The command line: a module for each command.

mod bots;
mod check;
mod compare;
mod dispatch;
mod duel;
mod flags;
mod grade;
mod handout;
mod new;
mod play;
mod replay;
mod report;
mod run;
mod solve;
mod subjects;

pub use dispatch::dispatch;
