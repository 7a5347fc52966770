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
    refuted: [bool; 2],
    /// Whether it would then take the last stone, which is a misreading of its own.
    takes_last: [bool; 2],
}

impl Misreadings {
    #[inline]
    pub fn observe<G: Variant>(&mut self, game: &G, position: &G::Position, mv: Move) {
        self.moves += 1;
        for (at, misreading) in Misreading::ALL.into_iter().enumerate() {
            match (!self.refuted[at]).then(|| misreading.check(game, position, mv)) {
                None | Some(Ok(())) => {}
                Some(Err(IllegalMove::LeavesNoStone)) => self.takes_last[at] = true,
                Some(Err(_)) => self.refuted[at] = true,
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
        let Some(at) = self.refuted.iter().position(|refuted| !refuted) else { return };
        let condition = Misreading::ALL[at].condition();
        match (self.moves, self.takes_last[at]) {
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
