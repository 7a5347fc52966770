//! Flags and the keys of a file, as values that remember where they were written.

pub mod file;
pub mod problem;
pub mod settings;
pub mod values;
