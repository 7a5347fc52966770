//! How likely a game is to reach each position.

use crate::policy::{Policy, WeightedTakes};
use crate::positions::{BySide, Fold, Run, Side, StateSpace, Table};
use crate::progress::Progress;
use crate::variants::Variant;

/// The smallest probability that a move propagates, so that no reachable position underflows to 0.
const LEAST_PROBABILITY: f64 = 1e-30;

/// Where a game begins.
#[derive(Clone, Copy)]
pub(super) struct Start {
    pub slot: usize,
    pub to_move: Side,
}

/// For each rank, the probability that the bot has to move there in a game against `random`, with
/// the seats assigned at random.
pub fn reach_probabilities<G: Variant>(
    states: &StateSpace<G>,
    bot: &Policy,
    progress: &Progress,
) -> Vec<f32> {
    let slot = states.slot(&states.game.start());
    let starts = Side::BOTH.map(|to_move| Start { slot, to_move });
    let mut probabilities = vec![0.0; states.space.count()];
    follow_games(states, bot, &Policy::RANDOM, &starts, progress, |rank, _, reach| {
        probabilities[rank] = reach.bot as f32;
    });
    probabilities
}

/// Calls `visit` with each rank, its position, and the probability that each side has to move
/// there. All the `starts` are equally likely.
pub(super) fn follow_games<G: Variant>(
    states: &StateSpace<G>,
    bot: &Policy,
    opponent: &Policy,
    starts: &[Start],
    progress: &Progress,
    mut visit: impl FnMut(usize, &G::Position, &BySide<f64>),
) {
    let game = &states.game;
    let mut choosers = BySide { bot: bot.chooser(game), opponent: opponent.chooser(game) };
    let table = || Table::new(game, &*states.space, Fold::Sum);
    let mut tables = BySide { bot: table(), opponent: table() };
    for &Start { slot, to_move } in starts {
        tables[to_move].add(Run { top: slot, stride: 1, length: 1 }, 1.0 / starts.len() as f64);
    }
    let mut spare = game.start();
    states.visit((0..states.space.count()).rev(), progress, |rank, position| {
        let slot = states.slot(position);
        let here = BySide { bot: tables.bot.settle(slot), opponent: tables.opponent.settle(slot) };
        visit(rank, position, &here);
        for side in Side::BOTH {
            let choice = choosers[side].at(rank, position);
            for &WeightedTakes { takes, weight } in &choice.ranges {
                let share = here[side] * weight as f64 / choice.total as f64;
                if share > 0.0 {
                    let run = states.run(position, takes, &mut spare);
                    tables[side.other()].add(run, share.max(LEAST_PROBABILITY));
                }
            }
        }
    });
}
