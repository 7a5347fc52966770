//! The positions at which a bot can throw a win away, or forfeit.

use ishitori_core::{Move, Takes, Value};

use super::choice::Choice;
use super::moves::Policy;
use crate::asking::FaultCounts;
use crate::positions::Cases;
use crate::stats::rate;
use crate::variants::Variant;

/// Positions are numbered as their cases, in rising order.
#[derive(Default)]
pub struct Flaws {
    /// How many of the known positions are won for the player to move.
    pub winnable: u64,
    /// The sum of its chances of a winning move there, and their number. A position that comes
    /// with several last moves counts once in these.
    right: f64,
    weight: f64,
    pub mistakes: Vec<u32>,
    /// The mistakes at which it also makes winning moves.
    pub unsteady: u64,
    pub faults: Vec<u32>,
    pub fault_kinds: FaultCounts,
}

impl Flaws {
    pub fn find<G: Variant>(cases: &dyn Cases<G>, bot: &Policy) -> Flaws {
        let (game, mut flaws, mut finder) =
            (cases.game(), Flaws::default(), BlunderFinder::default());
        let (mut chooser, mut position) = (bot.chooser(game), game.start());
        for index in 0..bot.known(cases) {
            cases.load(index, &mut position);
            let choice = chooser.at(index, &position);
            if let Some((kind, _)) = choice.fault {
                flaws.fault_kinds[kind as usize] += 1;
                flaws.faults.push(index as u32);
            }
            if game.value(&position) == Value::Win {
                let wrong = choice.weight_of(finder.blunders(game, &position, choice));
                let right = choice.total - wrong - choice.fault.map_or(0, |(_, weight)| weight);
                let weight = 1.0 / cases.copies(index) as f64;
                flaws.winnable += 1;
                flaws.weight += weight;
                flaws.right += weight * f64::from(right) / f64::from(choice.total);
                flaws.mistakes.extend((wrong > 0).then_some(index as u32));
                flaws.unsteady += u64::from(wrong > 0 && right > 0);
            }
        }
        flaws
    }

    /// The chance of a winning move, averaged over the won positions.
    pub fn accuracy(&self) -> Option<f64> {
        rate(self.right, self.weight)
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
