//! Illegal moves that come from misreading how a move is written.

use ishitori_core::Move;

use super::{Fault, FaultKind};
use crate::text::count;
use crate::variants::Variant;

#[derive(Clone, Copy)]
pub(super) enum Misreading {
    FromOne,
    Swapped,
}

impl Misreading {
    pub const ALL: [Misreading; 2] = [Misreading::FromOne, Misreading::Swapped];

    /// Whether the move that the bot would then have meant is legal.
    pub fn explains<G: Variant>(self, game: &G, position: &G::Position, mv: Move) -> bool {
        let meant = match self {
            Misreading::FromOne => Move { heap: mv.heap.wrapping_sub(1), ..mv },
            Misreading::Swapped => Move { heap: mv.take, take: mv.heap },
        };
        game.check(position, meant).is_ok()
    }

    /// It completes "would be legal".
    pub fn condition(self) -> &'static str {
        match self {
            Misreading::FromOne => "with heaps counted from 1, but heaps count from 0",
            Misreading::Swapped => "as (take, heap), but (heap, take) is expected",
        }
    }
}

/// Finds out whether one misreading explains all of a bot's moves.
#[derive(Default)]
pub struct Misreadings {
    moves: u64,
    refuted: [bool; 2],
}

impl Misreadings {
    #[inline]
    pub fn observe<G: Variant>(&mut self, game: &G, position: &G::Position, mv: Move) {
        self.moves += 1;
        for (refuted, misreading) in self.refuted.iter_mut().zip(Misreading::ALL) {
            *refuted = *refuted || !misreading.explains(game, position, mv);
        }
    }

    /// Replaces the guess that a fault's hint makes from one move with what all of them show.
    pub fn revise(&self, fault: &mut Fault) {
        let Some(hint) = fault.hint.as_mut().filter(|_| fault.kind == FaultKind::Illegal) else {
            return;
        };
        if let Some(guess) = hint.find(GUESS) {
            hint.truncate(guess);
        }
        let standing = Misreading::ALL.into_iter().zip(self.refuted).find(|(_, refuted)| !refuted);
        match (standing, self.moves) {
            (None, _) | (_, 0) => {}
            (Some((misreading, _)), 1) => *hint += &format!("{GUESS}{}", misreading.condition()),
            (Some((misreading, _)), moves) => {
                *hint = format!(
                    "all {} of its moves would be legal {}",
                    count(moves),
                    misreading.condition()
                );
            }
        }
    }
}

/// How a guess from one move begins, at the end of a hint.
pub(super) const GUESS: &str = "; this move would be legal ";
