//! The rules behind a bot's mistakes.

use ishitori_bot::Rng;
use ishitori_core::Value;
use serde::Serialize;

use super::search::{Search, Split};
use crate::policy::Flaws;
use crate::positions::{Cases, size};
use crate::text::list;
use crate::variants::{Feature, PositionData, Test, Variant};

/// Rules are sought among at most so many mistakes, and as many other won positions.
const SAMPLE: usize = 2048;
/// The most values of one feature that are tried.
const MOST_VALUES: usize = 24;

#[derive(Clone, Serialize)]
pub struct Finding {
    /// It completes "It errs".
    pub text: String,
    /// The won positions that fit, and the mistakes among them.
    pub positions: u64,
    pub mistakes: u64,
    /// The smallest of those mistakes.
    pub example: PositionData,
}

type Rule = Vec<(Feature, Test)>;

/// The findings among the first `known` cases, most important first, and how many mistakes
/// fit none of them.
pub fn find_conditions<G: Variant>(
    cases: &dyn Cases<G>,
    known: usize,
    flaws: &Flaws,
) -> (Vec<Finding>, u64) {
    let mistakes = flaws.mistakes.len() as u64;
    // Chance errs wherever it can, which says something of the game and nothing of the bot.
    let is_chance = 2 * flaws.unsteady > mistakes && 4 * mistakes > 3 * flaws.winnable;
    let rules = if mistakes < 2 || is_chance { Vec::new() } else { propose(cases, known, flaws) };
    let (mut findings, unexplained) = count(cases, known, flaws, &rules);
    findings.sort_by_key(|finding| std::cmp::Reverse(finding.mistakes));
    (findings, unexplained)
}

fn propose<G: Variant>(cases: &dyn Cases<G>, known: usize, flaws: &Flaws) -> Vec<Rule> {
    let (game, mut rng) = (cases.game(), Rng::new(0));
    let mut pick = |count: usize, most: usize| -> Vec<usize> {
        if count <= most {
            (0..count).collect()
        } else {
            (0..most).map(|_| rng.below(count as u32) as usize).collect()
        }
    };
    let wrong: Vec<G::Position> = pick(flaws.mistakes.len(), SAMPLE)
        .into_iter()
        .map(|at| cases.position(flaws.mistakes[at] as usize))
        .collect();
    // Small positions are the likeliest to be exceptions, and drawing would miss them.
    let mut others = pick(known, 2 * SAMPLE);
    others.extend((0..SAMPLE / 8).filter(|_| known > 2 * SAMPLE));
    let others =
        others.into_iter().filter(|&at| !flaws.has(at as u32)).map(|at| cases.position(at));
    // Where every move wins, being right tells nothing of the bot.
    let is_telling = |at: &_| game.value(at) == Value::Win && Feature::CanErr.value(game, at) == 1;
    let right: Vec<G::Position> = others.filter(is_telling).collect();
    if right.is_empty() {
        return vec![vec![(Feature::CanErr, Test::Is(1))]];
    }

    let (mut names, mut conditions) = (Vec::new(), Vec::<Split>::new());
    let all = Split {
        marked: wrong.iter().map(|_| true).collect(),
        plain: right.iter().map(|_| true).collect(),
    };
    for feature in game.features() {
        let [marked, plain] = [&wrong, &right]
            .map(|rows| rows.iter().map(|at| feature.value(game, at)).collect::<Vec<u32>>());
        let remainders =
            if let Feature::StonesModulo(modulus) = feature { 0..modulus.min(8) } else { 0..0 };
        for test in values_to_try(&marked)
            .into_iter()
            .chain(remainders)
            .flat_map(|value| feature.tests(value))
        {
            let passing = |values: &[u32]| values.iter().map(|&value| test.passes(value)).collect();
            let condition = Split { marked: passing(&marked), plain: passing(&plain) };
            if condition != all && !conditions.contains(&condition) {
                names.push((feature, test));
                conditions.push(condition);
            }
        }
    }
    let others = flaws.winnable as usize - flaws.mistakes.len();
    let weights =
        [flaws.mistakes.len() as f64 / wrong.len() as f64, others as f64 / right.len() as f64];
    let mut rules = Search { conditions: &conditions, weights }.rules(all.clone());
    if rules.is_empty() {
        // A few mistakes side by side are one slip, though they tell too little to pay for a rule.
        let is_size = |(name, _): &(&(Feature, Test), _)| matches!(name.0, Feature::Heap(_));
        (names, conditions) = names
            .iter()
            .zip(conditions)
            .filter(is_size)
            .map(|(name, condition)| (*name, condition))
            .unzip();
        rules.extend(Search { conditions: &conditions, weights }.exact_rule(&all));
    }
    rules
        .into_iter()
        .map(|mut rule| {
            rule.sort_unstable();
            rule.into_iter().map(|at| names[at]).collect()
        })
        .collect()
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

/// Holds the rules against every case, and drops those that a sample has flattered.
fn count<G: Variant>(
    cases: &dyn Cases<G>,
    known: usize,
    flaws: &Flaws,
    rules: &[Rule],
) -> (Vec<Finding>, u64) {
    let (game, mut position) = (cases.game(), cases.game().start());
    let mut tallies: Vec<(u64, u64, Option<G::Position>)> = vec![(0, 0, None); rules.len()];
    // How many mistakes fit each set of rules.
    let (mut by_rules, mut mistakes) =
        (vec![0; 1 << rules.len()], flaws.mistakes.iter().peekable());
    for index in 0..if rules.is_empty() { 0 } else { known } {
        cases.load(index, &mut position);
        let (is_mistake, mut fitting) =
            (mistakes.next_if(|&&at| at as usize == index).is_some(), 0);
        for (bit, (rule, (won, wrong, example))) in rules.iter().zip(&mut tallies).enumerate() {
            if game.value(&position) == Value::Win
                && rule.iter().all(|(feature, test)| test.passes(feature.value(game, &position)))
            {
                (*won, *wrong, fitting) =
                    (*won + 1, *wrong + u64::from(is_mistake), fitting | 1 << bit);
                if is_mistake && example.as_ref().is_none_or(|old| is_smaller(&position, old)) {
                    *example = Some(position.clone());
                }
            }
        }
        by_rules[fitting] += u64::from(is_mistake);
    }
    let (mut findings, mut kept) = (Vec::new(), 0);
    for (bit, (rule, (positions, mistakes, example))) in rules.iter().zip(tallies).enumerate() {
        if let Some(example) = example.filter(|_| 2 * mistakes > positions) {
            let text = format!(
                "where {}",
                list(rule.iter().map(|(feature, test)| feature.clause(*test)), "and")
            );
            findings.push(Finding {
                text,
                positions,
                mistakes,
                example: PositionData::of(&example),
            });
            kept |= 1 << bit;
        }
    }
    let explained: u64 = by_rules
        .iter()
        .enumerate()
        .filter(|(fitting, _)| fitting & kept != 0)
        .map(|(_, count)| count)
        .sum();
    (findings, flaws.mistakes.len() as u64 - explained)
}

fn is_smaller<P: ishitori_core::Position>(one: &P, other: &P) -> bool {
    let stones = |position: &P| position.heaps().iter().sum::<u32>();
    stones(one) <= stones(other) && size(one) < size(other)
}
