//! The positions at which a bot can throw a win away, or forfeit.

use ishitori_core::Value;

use super::blunders::BlunderFinder;
use super::moves::Policy;
use crate::asking::FaultCounts;
use crate::positions::Cases;
use crate::stats::rate;
use crate::variants::Variant;

/// Where a bot goes wrong. The lists hold the ranks of cases, in rising order.
#[derive(Default)]
pub struct Flaws {
    /// How many of the known positions are won for the player to move.
    pub winnable: u64,
    /// The sum, over the won positions, of the bot's chance of a winning move.
    winning_chance_sum: f64,
    pub mistakes: Vec<u32>,
    /// How many of the mistakes are at positions where the bot also makes winning moves.
    pub unsteady: u64,
    pub faults: Vec<u32>,
    pub forfeits_when_lost: bool,
    pub forfeits_when_won: bool,
    /// How many won positions have a mistake, a fault or both.
    pub wins_thrown_away: u64,
    /// Whether some position has more than one answer, or more than one move of a built-in.
    pub has_a_choice: bool,
    pub fault_kinds: FaultCounts,
}

impl Flaws {
    pub fn find<G: Variant>(cases: &dyn Cases<G>, bot: &Policy) -> Flaws {
        let game = cases.game();
        let mut flaws = Flaws::default();
        let mut finder = BlunderFinder::default();
        let mut chooser = bot.chooser(game);
        let mut position = game.start();
        for rank in 0..bot.known(cases) {
            cases.load(rank, &mut position);
            let choice = chooser.at(rank, &position);
            let is_won = game.value(&position) == Value::Win;
            flaws.has_a_choice |= choice.total > 1;
            if let Some(forfeits) = choice.forfeits {
                flaws.fault_kinds[forfeits.first_kind as usize] += 1;
                flaws.faults.push(rank as u32);
                flaws.forfeits_when_lost |= !is_won;
                flaws.forfeits_when_won |= is_won;
            }
            if is_won {
                let wrong = choice.weight_of(finder.blunders(game, &position, choice));
                let right = choice.total - wrong - choice.forfeit_weight();
                flaws.winnable += 1;
                flaws.winning_chance_sum += f64::from(right) / f64::from(choice.total);
                if wrong > 0 {
                    flaws.mistakes.push(rank as u32);
                }
                flaws.wins_thrown_away += u64::from(right < choice.total);
                flaws.unsteady += u64::from(wrong > 0 && right > 0);
            }
        }
        flaws
    }

    /// The chance of a winning move, averaged over the won positions.
    pub fn accuracy(&self) -> Option<f64> {
        rate(self.winning_chance_sum, self.winnable as f64)
    }

    pub fn contains(&self, rank: u32) -> bool {
        [&self.mistakes, &self.faults].iter().any(|ranks| ranks.binary_search(&rank).is_ok())
    }

    /// The ranks below `end` that are flawed here and sound in `other`.
    pub fn not_shared_with(&self, other: &Flaws, end: usize) -> Vec<u32> {
        let mut ranks = [&self.mistakes[..], &self.faults].concat();
        ranks.retain(|&rank| (rank as usize) < end && !other.contains(rank));
        ranks.sort_unstable();
        ranks.dedup();
        ranks
    }
}
