//! Entering programs as they were written.

mod adapters;
mod calls;
mod kinds;
mod notebooks;
mod recorded_files;
mod shapes;
