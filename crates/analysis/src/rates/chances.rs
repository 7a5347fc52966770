//! The chance that one bot beats another.

use ishitori_core::Value;
use serde::Serialize;

use crate::policy::{Policy, WeightedTakes};
use crate::positions::{BySide, Fold, Side, StateSpace, Table};
use crate::progress::Progress;
use crate::variants::Variant;

/// A bot's chance to win, when it moves first and when it moves second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct BySeat {
    pub first: f64,
    pub second: f64,
}

impl BySeat {
    /// The chance when the seats are drawn by lot.
    pub fn mean(self) -> f64 {
        (self.first + self.second) / 2.0
    }
}

/// A bot's chance at every position, with either side to move.
pub struct Chances(BySide<Table>);

impl Chances {
    /// Without an opponent, this is the worst case: every reply is the one that
    /// leaves the bot its smallest chance.
    pub fn new<G: Variant>(
        states: &StateSpace<G>,
        bot: &Policy,
        opponent: Option<&Policy>,
        progress: &Progress,
    ) -> Chances {
        let game = &states.game;
        let mut choosers = BySide {
            bot: bot.chooser(game),
            opponent: opponent.unwrap_or(&Policy::RANDOM).chooser(game),
        };
        let replies = opponent.map_or(Fold::Min, |_| Fold::Sum);
        let mut spare = game.start();
        let at_end = |side, position: &_| {
            f64::from((game.value(position) == Value::Win) == (side == Side::Bot))
        };
        // The bot's moves lead into the opponent's table, and the replies into the bot's.
        let folds = BySide { bot: replies, opponent: Fold::Sum };
        // Both tables hold the bot's chance. With no subtraction, small ones stay precise.
        let tables = states.sweep(folds, progress, at_end, |side, rank, position, next| {
            let choice = choosers[side].at(rank, position);
            let outcomes = choice.ranges.iter().map(|&WeightedTakes { takes, weight }| {
                f64::from(weight) * next.over(states.run(position, takes, &mut spare))
            });
            let won_by_forfeit = if side == Side::Opponent { choice.forfeit_weight() } else { 0 };
            match (side, replies) {
                (Side::Opponent, Fold::Min) => Fold::Min.over(outcomes),
                _ => {
                    (Fold::Sum.over(outcomes) + f64::from(won_by_forfeit)) / f64::from(choice.total)
                }
            }
        });
        Chances(tables)
    }

    pub fn with_bot_to_move(&self, slot: usize) -> f64 {
        self.0.bot.get(slot)
    }

    /// The average over some openings, given by their slots.
    pub fn average(&self, slots: impl Iterator<Item = usize>) -> BySeat {
        let mut count = 0.0;
        let mut sums = BySeat { first: 0.0, second: 0.0 };
        for slot in slots {
            count += 1.0;
            sums.first += self.0.bot.get(slot);
            sums.second += self.0.opponent.get(slot);
        }
        BySeat { first: sums.first / count, second: sums.second / count }
    }
}
