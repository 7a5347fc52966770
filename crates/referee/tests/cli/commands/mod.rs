//! What each command does and prints.

mod check;
mod compare;
mod config;
mod duel;
mod explanations;
mod findings;
mod formats;
mod new;
mod options;
mod play;
mod run;
mod solve;
mod verdicts;
