//! Which of a bot's moves throw a win away.

use ishitori_core::{Move, Takes, Value};

use super::choice::Choice;
use crate::variants::Variant;

/// Picks out a bot's blunders. One finder serves many positions, to save allocations.
#[derive(Default)]
pub struct BlunderFinder {
    winning: Vec<Move>,
    blunders: Vec<Takes>,
}

impl BlunderFinder {
    /// How many moves win at the last won position whose blunders were found.
    pub fn winning_count(&self) -> usize {
        self.winning.len()
    }

    /// The moves in `choice` that turn a win into a loss.
    pub fn blunders<G: Variant>(
        &mut self,
        game: &G,
        position: &G::Position,
        choice: &Choice,
    ) -> &[Takes] {
        self.blunders.clear();
        if game.value(position) == Value::Loss {
            return &self.blunders;
        }
        self.winning.clear();
        self.winning.extend(game.winning_moves(position));
        let mut add = |takes: Takes| match self.blunders.last_mut() {
            _ if takes.count() == 0 => {}
            Some(last) if last.heap == takes.heap && last.max + 1 == takes.min => {
                last.max = takes.max
            }
            _ => self.blunders.push(takes),
        };
        for range in &choice.ranges {
            // The winning moves cut the range into pieces, and those are the blunders.
            let mut rest = range.takes;
            for good in &self.winning {
                if good.heap == rest.heap && (rest.min..=rest.max).contains(&good.take) {
                    add(Takes { max: good.take - 1, ..rest });
                    rest.min = good.take + 1;
                }
            }
            add(rest);
        }
        &self.blunders
    }
}
