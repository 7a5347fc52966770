//! The positions at which a bot can throw a win away, or forfeit.

use ishitori_core::{Move, Takes, Value};

use super::policy::Choice;
use super::{Policy, StateSpace};
use crate::context::Progress;
use crate::stats::FaultCounts;
use crate::variants::Variant;

/// Positions are ranks, in rising order.
#[derive(Default)]
pub struct Flaws {
    /// How many of the known positions are won for the player to move.
    pub winnable: u64,
    pub mistakes: Vec<u32>,
    pub faults: Vec<u32>,
    pub fault_kinds: FaultCounts,
}

impl Flaws {
    pub fn find<G: Variant>(states: &StateSpace<G>, bot: &Policy, progress: &Progress) -> Flaws {
        let (mut flaws, mut chooser) = (Flaws::default(), bot.chooser(&states.game));
        let mut finder = BlunderFinder::default();
        states.visit(0..bot.known(states), progress, |rank, position| {
            let choice = chooser.at(rank, position);
            flaws.winnable += u64::from(states.game.value(position) == Value::Win);
            if !finder.blunders(&states.game, position, choice).is_empty() {
                flaws.mistakes.push(rank as u32);
            }
            if let Some((kind, _)) = choice.fault {
                flaws.fault_kinds[kind as usize] += 1;
                flaws.faults.push(rank as u32);
            }
        });
        flaws
    }

    pub fn has(&self, rank: u32) -> bool {
        [&self.mistakes, &self.faults].iter().any(|ranks| ranks.binary_search(&rank).is_ok())
    }

    /// The ranks below `end` that are flawed here and sound in `other`.
    pub fn beyond(&self, other: &Flaws, end: usize) -> Vec<u32> {
        let mut ranks = [&self.mistakes[..], &self.faults].concat();
        ranks.retain(|&rank| (rank as usize) < end && !other.has(rank));
        ranks.sort_unstable();
        ranks.dedup();
        ranks
    }
}

/// Sorts a bot's moves into good and bad, reusing its memory.
#[derive(Default)]
pub struct BlunderFinder {
    winning: Vec<Move>,
    blunders: Vec<Takes>,
}

impl BlunderFinder {
    /// Those of the chosen moves that turn a win into a loss.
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
        for &(mut rest, _) in &choice.ranges {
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
