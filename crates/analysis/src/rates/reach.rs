//! How likely a game is to reach each position.

use crate::policy::{Policy, WeightedTakes};
use crate::positions::{BySide, Fold, Run, Side, StateSpace, Table};
use crate::progress::Progress;
use crate::variants::Variant;

/// The least chance that a move passes on, so that no reachable position is rounded to 0.
const LEAST_CHANCE: f64 = 1e-30;

/// For each rank, the chance that the bot has to move there in a game against
/// `random`, with the seats drawn by lot.
pub fn reach_chances<G: Variant>(
    states: &StateSpace<G>,
    bot: &Policy,
    progress: &Progress,
) -> Vec<f32> {
    let game = &states.game;
    let count = states.space.count();
    let mut choosers = BySide { bot: bot.chooser(game), opponent: Policy::RANDOM.chooser(game) };
    let table = || Table::new(game, &*states.space, Fold::Sum);
    let mut tables = BySide { bot: table(), opponent: table() };
    let start = Run { top: states.slot(&game.start()), stride: 1, length: 1 };
    tables.bot.add(start, 0.5);
    tables.opponent.add(start, 0.5);
    let mut chances = vec![0.0; count];
    let mut spare = game.start();
    states.visit((0..count).rev(), progress, |rank, position| {
        let slot = states.slot(position);
        let here = BySide { bot: tables.bot.settle(slot), opponent: tables.opponent.settle(slot) };
        chances[rank] = here.bot as f32;
        for side in Side::BOTH {
            let choice = choosers[side].at(rank, position);
            for &WeightedTakes { takes, weight } in &choice.ranges {
                let share = here[side] * f64::from(weight) / f64::from(choice.total);
                if share > 0.0 {
                    let run = states.run(position, takes, &mut spare);
                    tables[side.other()].add(run, share.max(LEAST_CHANCE));
                }
            }
        }
    });
    chances
}
