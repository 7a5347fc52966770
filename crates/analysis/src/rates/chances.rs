//! The chance that one bot beats another.

use ishitori_core::Value;
use serde::Serialize;

use crate::policy::Policy;
use crate::positions::{Fold, Run, Side, StateSpace, Table};
use crate::progress::Progress;
use crate::variants::Variant;

/// A bot's chance to win, when it moves first and when it moves second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct BySeat {
    pub first: f64,
    pub second: f64,
}

/// A bot's chance at every position, with either side to move.
pub struct Chances([Table; 2]);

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
        let mut choosers =
            [bot, opponent.unwrap_or(&Policy::RANDOM)].map(|policy| policy.chooser(game));
        let (replies, mut spare) = (opponent.map_or(Fold::Min, |_| Fold::Sum), game.start());
        let at_end = |side, position: &_| {
            f64::from((game.value(position) == Value::Win) == (side == Side::Bot))
        };
        // Both tables hold the bot's chance. With no subtraction, small ones stay precise.
        Chances(states.sweep(
            [replies, Fold::Sum],
            progress,
            at_end,
            |side, rank, position, next| {
                let choice = choosers[side as usize].at(rank, position);
                let outcomes = choice.ranges.iter().map(|&(takes, weight)| {
                    f64::from(weight) * next.over(states.run(position, takes, &mut spare))
                });
                let gifts =
                    choice.fault.filter(|_| side == Side::Opponent).map_or(0, |(_, weight)| weight);
                match (side, replies) {
                    (Side::Opponent, Fold::Min) => Fold::Min.over(outcomes),
                    _ => (Fold::Sum.over(outcomes) + f64::from(gifts)) / f64::from(choice.total),
                }
            },
        ))
    }

    /// With the bot to move.
    pub fn with_bot_to_move(&self, slot: usize) -> f64 {
        self.0[Side::Bot as usize].get(slot)
    }

    /// The average over some openings, given by their slots.
    pub fn average(&self, slots: impl Iterator<Item = usize>) -> BySeat {
        let (mut count, mut sums) = (0.0, [0.0; 2]);
        for slot in slots {
            count += 1.0;
            sums.iter_mut().zip(&self.0).for_each(|(sum, table)| *sum += table.get(slot));
        }
        BySeat { first: sums[0] / count, second: sums[1] / count }
    }
}

/// For each rank, the chance that the bot has to move there in a game against
/// `random`, with the seats drawn by lot.
pub fn how_often_met<G: Variant>(
    states: &StateSpace<G>,
    bot: &Policy,
    progress: &Progress,
) -> Vec<f32> {
    let (game, count) = (&states.game, states.space.count());
    let mut choosers = [bot, &Policy::RANDOM].map(|policy| policy.chooser(game));
    let mut tables = Side::BOTH.map(|_| Table::new(game, &*states.space, Fold::Sum));
    let start = Run { top: states.slot(&game.start()), stride: 1, length: 1 };
    tables.iter_mut().for_each(|table| table.add(start, 0.5));
    let (mut met, mut spare) = (vec![0.0; count], game.start());
    states.visit((0..count).rev(), progress, |rank, position| {
        let here = tables.each_mut().map(|table| table.settle(states.slot(position)));
        met[rank] = here[Side::Bot as usize] as f32;
        for side in Side::BOTH {
            let choice = choosers[side as usize].at(rank, position);
            for &(takes, weight) in &choice.ranges {
                let share = here[side as usize] * f64::from(weight) / f64::from(choice.total);
                // However unlikely a position is, it stays apart from those that are never met.
                let share = if share > 0.0 { share.max(1e-30) } else { continue };
                tables[side.other() as usize].add(states.run(position, takes, &mut spare), share);
            }
        }
    });
    met
}
