//! Proposing rules for a bot's mistakes, from a sample of its positions.

use ishitori_bot::Rng;
use ishitori_core::Value;

use super::rows::Split;
use super::search::{Search, Weights};
use crate::policy::{Flaws, KnownRanks};
use crate::positions::Cases;
use crate::variants::{Feature, Test, Variant};

/// The search for rules uses at most this many mistakes, and about as many other won positions.
const SAMPLE: usize = 2048;
/// The most values of one feature that are tried.
const MOST_VALUES: usize = 24;

#[derive(Clone, Copy)]
pub struct Condition {
    pub feature: Feature,
    pub test: Test,
}

/// A position fits a rule if it meets all the conditions.
pub type Rule = Vec<Condition>;

/// Rules that fit the mistakes in a sample of the `known` cases.
pub fn propose<G: Variant>(cases: &dyn Cases<G>, known: &KnownRanks, flaws: &Flaws) -> Vec<Rule> {
    let sample = Sample::draw(cases, known, flaws);
    if sample.right.is_empty() || sample.wrong.is_empty() {
        // No rule could set its mistakes apart from its other moves.
        return Vec::new();
    }
    let mistakes = flaws.mistakes.len();
    let weights = Weights {
        marked: mistakes as f64 / sample.wrong.len() as f64,
        unmarked: (flaws.winnable as usize - mistakes) as f64 / sample.right.len() as f64,
    };
    let all_rows = sample.all_rows();
    let candidates = sample.candidates(cases.game());
    let rules = Search { conditions: &candidates.rows, weights }.rules(all_rows.clone());
    if !rules.is_empty() {
        return rules.into_iter().map(|indices| candidates.rule(indices)).collect();
    }
    // A few mistakes at neighbouring positions are probably one bug, even though they carry too
    // little information to justify a rule in the search above.
    let candidates = candidates.about_heap_sizes();
    let exact = Search { conditions: &candidates.rows, weights }.exact_rule(&all_rows);
    exact.into_iter().map(|indices| candidates.rule(indices)).collect()
}

/// Won positions at which the bot makes a mistake, and others at which it does not.
struct Sample<G: Variant> {
    wrong: Vec<G::Position>,
    right: Vec<G::Position>,
}

impl<G: Variant> Sample<G> {
    fn draw(cases: &dyn Cases<G>, known: &KnownRanks, flaws: &Flaws) -> Self {
        let game = cases.game();
        let mut rng = Rng::new(0);
        let is_late = |rank: u32| flaws.late_mistakes.binary_search(&rank).is_ok();
        let wrong = pick(flaws.mistakes.len(), SAMPLE, &mut rng)
            .into_iter()
            .filter(|&index| !is_late(flaws.mistakes[index]))
            .map(|index| cases.position(flaws.mistakes[index] as usize))
            .collect();
        let mut ranks = pick(known.count(), 2 * SAMPLE, &mut rng);
        if known.count() > 2 * SAMPLE {
            // Small positions are the likeliest to be exceptions, and drawing would miss them.
            ranks.extend(0..SAMPLE / 8);
        }
        // Where every move wins, a correct move says nothing about the bot.
        let is_telling = |at: &_| {
            let legal: u32 = game.legal_ranges(at).map(|takes| takes.count()).sum();
            game.value(at) == Value::Win && game.winning_moves(at).count() < legal as usize
        };
        let right = ranks
            .into_iter()
            .map(|index| known.nth(index))
            .filter(|&rank| !flaws.contains(rank as u32) || is_late(rank as u32))
            .map(|rank| cases.position(rank))
            .filter(is_telling)
            .collect();
        Sample { wrong, right }
    }

    /// The sample as a table, in which the mistakes are the marked rows.
    fn all_rows(&self) -> Split {
        Split {
            marked: self.wrong.iter().map(|_| true).collect(),
            unmarked: self.right.iter().map(|_| true).collect(),
        }
    }

    /// The conditions that split the sample, with only one condition for each distinct split.
    fn candidates(&self, game: &G) -> Candidates {
        let all_rows = self.all_rows();
        let mut candidates = Candidates::default();
        for feature in game.features() {
            let values_at = |positions: &[G::Position]| -> Vec<u32> {
                positions.iter().map(|position| feature.value(game, position)).collect()
            };
            let wrong_values = values_at(&self.wrong);
            let right_values = values_at(&self.right);
            let mut values = values_to_try(&wrong_values);
            if let Feature::StonesModulo(modulus) = feature {
                values.extend(0..modulus.min(8));
            }
            for test in values.into_iter().flat_map(|value| feature.tests(value)) {
                let passing =
                    |values: &[u32]| values.iter().map(|&value| test.passes(value)).collect();
                let rows =
                    Split { marked: passing(&wrong_values), unmarked: passing(&right_values) };
                if rows != all_rows && !candidates.rows.contains(&rows) {
                    candidates.conditions.push(Condition { feature, test });
                    candidates.rows.push(rows);
                }
            }
        }
        candidates
    }
}

/// The conditions that rules may be made of, the simplest first.
#[derive(Default)]
struct Candidates {
    conditions: Vec<Condition>,
    /// For each condition, the rows of the sample that meet it.
    rows: Vec<Split>,
}

impl Candidates {
    fn about_heap_sizes(self) -> Candidates {
        let (conditions, rows) = self
            .conditions
            .into_iter()
            .zip(self.rows)
            .filter(|(condition, _)| matches!(condition.feature, Feature::Heap(_)))
            .unzip();
        Candidates { conditions, rows }
    }

    fn rule(&self, mut indices: Vec<usize>) -> Rule {
        indices.sort_unstable();
        indices.into_iter().map(|index| self.conditions[index]).collect()
    }
}

/// All the indices below `count` or, if those are too many, `most` random ones.
fn pick(count: usize, most: usize, rng: &mut Rng) -> Vec<usize> {
    if count <= most {
        (0..count).collect()
    } else {
        (0..most).map(|_| rng.below(count as u32) as usize).collect()
    }
}

/// The smallest values, and others spread over the rest.
fn values_to_try(values: &[u32]) -> Vec<u32> {
    let mut values = values.to_vec();
    values.sort_unstable();
    values.dedup();
    let rest = values.split_off(values.len().min(MOST_VALUES / 2));
    values.extend(rest.iter().rev().step_by(rest.len().div_ceil(MOST_VALUES / 2).max(1)).rev());
    values
}
