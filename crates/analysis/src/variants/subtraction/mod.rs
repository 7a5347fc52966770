//! Nim with a set of takes, or with takes of up to half of a heap.

mod table;
mod theory;
mod variant;
