//! Finding out whether one misreading explains all of a bot's illegal moves.

use ishitori_core::{IllegalMove, Move};

use super::fault::{Fault, FaultKind};
use super::misreading::{GUESS, Misreading};
use crate::text::count;
use crate::variants::Variant;

/// Finds out whether one misreading explains all of a bot's moves.
#[derive(Default)]
pub struct Misreadings {
    moves: u64,
    /// What those moves show about each of [`Misreading::ALL`].
    evidence: [Evidence; Misreading::ALL.len()],
}

/// How well one misreading explains the moves so far.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Evidence {
    #[default]
    AllLegal,
    /// Some move would take the last stone, which is a misreading of its own.
    LegalButForLastStone,
    Refuted,
}

impl Misreadings {
    #[inline]
    pub fn observe<G: Variant>(&mut self, game: &G, position: &G::Position, mv: Move) {
        self.moves += 1;
        for (misreading, evidence) in Misreading::ALL.into_iter().zip(&mut self.evidence) {
            if *evidence == Evidence::Refuted {
                continue;
            }
            match misreading.check(game, position, mv) {
                Ok(()) => {}
                Err(IllegalMove::LeavesNoStone) => *evidence = Evidence::LegalButForLastStone,
                Err(_) => *evidence = Evidence::Refuted,
            }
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
        let mut candidates = Misreading::ALL.into_iter().zip(self.evidence);
        let Some((misreading, evidence)) =
            candidates.find(|(_, evidence)| *evidence != Evidence::Refuted)
        else {
            return;
        };
        let condition = misreading.condition();
        let takes_last_stone = evidence == Evidence::LegalButForLastStone;
        match (self.moves, takes_last_stone) {
            (0, _) | (1, true) => {}
            (1, false) => *hint += &format!("{GUESS}{condition}"),
            (moves, false) => {
                *hint = format!("all {} of its moves would be legal {condition}", count(moves))
            }
            (_, true) => {
                *hint = format!(
                    "but for taking the last stone, all its moves would be legal {condition}"
                )
            }
        }
    }
}
