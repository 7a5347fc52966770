//! A set of takes, and takes of up to half of a heap.

mod bots;
mod commands;
mod rules;
