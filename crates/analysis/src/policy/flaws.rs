//! The positions at which a bot can throw a win away, or forfeit.

use ishitori_core::{Takes, Value};

use super::blunders::BlunderFinder;
use super::moves::{KnownRanks, Policy};
use crate::asking::FaultCounts;
use crate::positions::Cases;
use crate::stats::{Estimate, MeanOfShares, rate};
use crate::variants::Variant;

/// Where a bot goes wrong. The lists hold the ranks of cases, in rising order.
#[derive(Default)]
pub struct Flaws {
    /// How many of the known positions are won for the player to move.
    pub winnable: u64,
    /// The bot's probability of a winning move at each won position, whether or not it was asked.
    right: MeanOfShares,
    /// The sum of the probabilities of a winning move for `random`, over the same positions.
    random_sum: f64,
    pub mistakes: Vec<u32>,
    /// The mistakes that appeared only in the extra samples from games. The pattern search skips
    /// them, or else it would merely find the positions that were sampled most.
    pub late_mistakes: Vec<u32>,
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
        for rank in cases.all() {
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
                let legal: u32 = game.legal_ranges(&position).map(Takes::count).sum();
                let blunders = finder.blunders(game, &position, choice);
                let wrong = choice.weight_of(blunders);
                if wrong > 0 && bot.seen_only_in_extra_samples(rank, blunders) {
                    flaws.late_mistakes.push(rank as u32);
                }
                flaws.random_sum += finder.winning_count() as f64 / f64::from(legal);
                if !choice.is_known() {
                    flaws.right.add(0.0, None);
                    continue;
                }
                let right = choice.total - wrong - choice.forfeit_weight();
                let right_share = right as f64 / choice.total as f64;
                flaws.winnable += 1;
                flaws.right.add(right_share, bot.sample_size(rank));
                if wrong > 0 {
                    flaws.mistakes.push(rank as u32);
                }
                flaws.wins_thrown_away += u64::from(right < choice.total);
                flaws.unsteady += u64::from(wrong > 0 && right > 0);
            }
        }
        flaws
    }

    /// The probability of a winning move, averaged over the won positions. A position that the bot
    /// was not asked about counts as wrong.
    pub fn accuracy(&self) -> Option<Estimate> {
        self.right.estimate()
    }

    /// The accuracy of `random` at the same positions.
    pub fn accuracy_of_random(&self) -> Option<f64> {
        rate(self.random_sum, self.right.count())
    }

    pub fn contains(&self, rank: u32) -> bool {
        [&self.mistakes, &self.faults].iter().any(|ranks| ranks.binary_search(&rank).is_ok())
    }

    /// The ranks that have a flaw in `self` but not in `other`, among those that are `known`.
    pub(crate) fn not_shared_with(&self, other: &Flaws, known: &KnownRanks) -> Vec<u32> {
        let mut ranks = [&self.mistakes[..], &self.faults].concat();
        ranks.retain(|&rank| known.contains(rank) && !other.contains(rank));
        ranks.sort_unstable();
        ranks.dedup();
        ranks
    }
}
