//! Nim or the parity game, chosen at run time.

use std::fmt;

use crate::{Nim, Parity};

/// The rules of Nim or of the parity game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rules {
    /// Nim.
    Nim(Nim),
    /// The parity game.
    Parity(Parity),
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Rules::Nim(game) => game.fmt(f),
            Rules::Parity(game) => game.fmt(f),
        }
    }
}
