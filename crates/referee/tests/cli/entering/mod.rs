//! Entering programs as they were written.

mod adapters;
mod kinds;
mod recorded_files;
mod shapes;
