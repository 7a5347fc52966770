//! How far ahead a bot sees a win.

use ishitori_core::{Move, Value};
use serde::{Deserialize, Serialize};

use crate::policy::Flaws;
use crate::positions::{Cases, StateSpace};
use crate::variants::Variant;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Horizon {
    /// The bot never throws away a win that can be forced within this many moves, counting both
    /// players' moves and with the loser delaying.
    pub moves: u32,
    /// How many won positions need more moves than that.
    pub positions_beyond: u64,
    /// At how many of those positions the bot throws the win away.
    pub errors: u64,
}

impl Horizon {
    /// Whether the bot plays like a depth-limited search: correctly near the end of the game, and
    /// wrongly at most positions beyond its horizon.
    pub fn suggests_shallow_search(self) -> bool {
        self.moves > 0 && 2 * self.errors > self.positions_beyond
    }
}

/// `None` if the bot never throws a win away, by a move or by a forfeit. Its `flaws` must be known
/// at all the states.
pub fn find_horizon<G: Variant>(states: &StateSpace<G>, flaws: &Flaws) -> Option<Horizon> {
    let errors = flaws.wins_thrown_away;
    if errors == 0 {
        return None;
    }
    let game = &states.game;
    let mut position = game.start();
    let mut spare = game.start();
    // By slot, the moves that are left with best play. A finished position has none.
    let mut lengths = vec![0; states.space.slots()];
    // By moves left, the number of won positions that are nearer the end than every mistake so far.
    let mut wins_by_length: Vec<u64> = Vec::new();
    let mut nearest_error = u32::MAX;
    for rank in states.all() {
        states.load(rank, &mut position);
        let slot = states.slot(&position);
        if game.value(&position) == Value::Loss {
            let legal = game.legal_ranges(&position).filter(|takes| takes.count() > 0);
            let next = legal.flat_map(|takes| states.run(&position, takes, &mut spare).slots());
            lengths[slot] = 1 + next.map(|slot| lengths[slot]).max().unwrap_or(0);
            continue;
        }
        let after = |mv: Move| lengths[states.run(&position, mv.into(), &mut spare).top];
        let length: u32 = 1 + game.winning_moves(&position).map(after).min().unwrap_or(0);
        lengths[slot] = length;
        if length >= nearest_error {
            continue;
        }
        if flaws.contains(rank as u32) {
            nearest_error = length;
            if length == 1 {
                break;
            }
        } else {
            wins_by_length.resize(wins_by_length.len().max(length as usize + 1), 0);
            wins_by_length[length as usize] += 1;
        }
    }
    let within: u64 = wins_by_length.iter().take(nearest_error as usize).sum();
    Some(Horizon { moves: nearest_error - 1, positions_beyond: flaws.winnable - within, errors })
}
