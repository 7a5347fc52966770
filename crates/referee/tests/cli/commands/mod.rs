//! What each command does and prints.

mod brevity;
mod check;
mod compare;
mod config;
mod contest;
mod duel;
mod explanations;
mod findings;
mod formats;
mod new;
mod options;
mod play;
mod run;
mod score;
mod solve;
mod verdicts;
