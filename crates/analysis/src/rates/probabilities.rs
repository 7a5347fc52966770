//! The probability that one bot beats another.

use ishitori_core::Value;
use serde::{Deserialize, Serialize};

use crate::policy::{LastMoveTable, Policy, WeightedTakes};
use crate::positions::{BySide, Fold, Side, StateSpace, Table};
use crate::progress::Progress;
use crate::variants::Variant;

/// A bot's win probability when it moves first and when it moves second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BySeat {
    pub first: f64,
    pub second: f64,
}

impl BySeat {
    /// The win probability when the seats are assigned at random.
    pub fn mean(self) -> f64 {
        (self.first + self.second) / 2.0
    }
}

/// A bot's win probability at every position, with either side to move.
pub struct WinProbabilities(BySide<Table>);

impl WinProbabilities {
    /// Without an opponent, this is the worst case: every reply minimises the bot's win
    /// probability.
    #[inline(never)]
    pub fn new<G: Variant>(
        states: &StateSpace<G>,
        bot: &Policy,
        opponent: Option<&Policy>,
        progress: &Progress,
    ) -> WinProbabilities {
        if let Some(table) = bot.last_move_table() {
            return WinProbabilities::after_last_moves(states, table, opponent, progress);
        }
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
        // Both tables hold the bot's win probability. Avoiding `1 - p` keeps small values precise.
        let tables = states.sweep(folds, progress, at_end, |side, rank, position, next| {
            let choice = choosers[side].at(rank, position);
            let outcomes = choice.ranges.iter().map(|&WeightedTakes { takes, weight }| {
                weight as f64 * next.over(states.run(position, takes, &mut spare))
            });
            let won_by_forfeit = if side == Side::Opponent { choice.forfeit_weight() } else { 0 };
            match (side, replies) {
                (Side::Opponent, Fold::Min) => Fold::Min.over(outcomes),
                _ => (Fold::Sum.over(outcomes) + won_by_forfeit as f64) / choice.total as f64,
            }
        });
        WinProbabilities(tables)
    }

    /// Like `new`, for a deterministic bot that uses the last move. With the bot to move, a value
    /// is for a game that begins at that position, with no last move.
    fn after_last_moves<G: Variant>(
        states: &StateSpace<G>,
        table: &LastMoveTable,
        opponent: Option<&Policy>,
        progress: &Progress,
    ) -> WinProbabilities {
        let game = &states.game;
        let mut chooser = opponent.unwrap_or(&Policy::RANDOM).chooser(game);
        // By slot, the bot's win probability with the opponent to move.
        let mut waiting = vec![0.0; states.space.slots()];
        for end in states.space.finished() {
            waiting[states.slot(&end)] = f64::from(game.value(&end) == Value::Loss);
        }
        let folds = BySide { bot: Fold::Sum, opponent: Fold::Sum };
        WinProbabilities(states.sweep(
            folds,
            progress,
            |_, _| 0.0,
            |side, rank, position, _| {
                let moving = |position: &G::Position, last_move| {
                    if game.is_over(position) {
                        return f64::from(game.value(position) == Value::Win);
                    }
                    let answer = table.answer(states.rank(position), last_move);
                    answer.map_or(0.0, |mv| waiting[states.slot(&game.after(position, mv))])
                };
                if side == Side::Bot {
                    return moving(position, None);
                }
                let choice = chooser.at(rank, position);
                let outcomes = choice.ranges.iter().flat_map(|&WeightedTakes { takes, weight }| {
                    takes
                        .moves()
                        .map(move |mv| weight as f64 * moving(&game.after(position, mv), Some(mv)))
                });
                let probability = match opponent {
                    None => Fold::Min.over(outcomes),
                    Some(_) => {
                        (Fold::Sum.over(outcomes) + choice.forfeit_weight() as f64)
                            / choice.total as f64
                    }
                };
                waiting[states.slot(position)] = probability;
                probability
            },
        ))
    }

    pub fn at(&self, to_move: Side, slot: usize) -> f64 {
        self.0[to_move].get(slot)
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
