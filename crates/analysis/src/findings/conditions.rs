//! The rules behind a bot's mistakes.

use ishitori_core::{Position, Value};
use serde::{Deserialize, Serialize};

use super::proposal::{Condition, Rule, propose};
use crate::policy::{Flaws, KnownRanks};
use crate::positions::{Cases, Size};
use crate::sorting::Sort;
use crate::text::list;
use crate::variants::{PositionData, Variant};

#[derive(Clone, Serialize, Deserialize)]
pub struct Finding {
    /// The condition, as a clause that starts with "where".
    pub text: String,
    /// How many won positions meet the condition.
    pub positions: u64,
    /// At how many of those positions the bot makes a mistake.
    pub mistakes: u64,
    /// How many of those mistakes also fit a finding that is listed before this one.
    pub shared: u64,
    /// The smallest of those mistakes.
    pub example: PositionData,
}

pub struct Findings {
    /// The findings, the one with the most mistakes first.
    pub list: Vec<Finding>,
    /// How many mistakes fit no finding.
    pub unexplained: u64,
}

/// The findings among the `known` cases.
pub fn find_conditions<G: Variant>(
    cases: &dyn Cases<G>,
    known: &KnownRanks,
    flaws: &Flaws,
) -> Findings {
    let mistakes = flaws.mistakes.len() as u64;
    // Random play makes mistakes wherever it can, so any pattern would describe the game, not the
    // bot.
    let plays_at_random = 2 * flaws.unsteady > mistakes && 4 * mistakes > 3 * flaws.winnable;
    let rules =
        if mistakes < 2 || plays_at_random { Vec::new() } else { propose(cases, known, flaws) };
    if rules.is_empty() {
        return Findings { list: Vec::new(), unexplained: mistakes };
    }

    let counts = Counts::of(cases, known, flaws, &rules);
    let tallies = rules.iter().zip(&counts.by_rule).enumerate();
    let mut found = Vec::from_iter(
        tallies.filter_map(|(index, (rule, tally))| Some((index, tally.finding(rule)?))),
    );
    found.order_by_key(|(_, finding)| std::cmp::Reverse(finding.mistakes));
    let mut list = Vec::new();
    let mut kept_rules = 0;
    for (index, finding) in found {
        let with_this = kept_rules | 1 << index;
        let new = counts.mistakes_fitting_any(with_this) - counts.mistakes_fitting_any(kept_rules);
        if new > 0 {
            list.push(Finding { shared: finding.mistakes - new, ..finding });
            kept_rules = with_this;
        }
    }
    Findings { list, unexplained: mistakes - counts.mistakes_fitting_any(kept_rules) }
}

/// How well some rules fit, counted over all known positions. A set of rules is a bit mask.
struct Counts<P> {
    by_rule: Vec<RuleTally<P>>,
    mistakes_by_rule_set: Vec<u64>,
}

impl<P: Position> Counts<P> {
    fn of<G: Variant<Position = P>>(
        cases: &dyn Cases<G>,
        known: &KnownRanks,
        flaws: &Flaws,
        rules: &[Rule],
    ) -> Self {
        let game = cases.game();
        let mut position = game.start();
        let mut by_rule =
            vec![RuleTally { positions: 0, mistakes: 0, smallest_mistake: None }; rules.len()];
        let mut mistakes_by_rule_set = vec![0; 1 << rules.len()];
        let mut mistakes = flaws.mistakes.iter().peekable();
        for rank in known.iter() {
            cases.load(rank, &mut position);
            let is_mistake = mistakes.next_if(|&&next| next as usize == rank).is_some();
            if game.value(&position) != Value::Win {
                continue;
            }
            let holds = |Condition { feature, test }: &Condition| {
                test.passes(feature.value(game, &position))
            };
            let mut fitting_rules = 0;
            for (index, (rule, tally)) in rules.iter().zip(&mut by_rule).enumerate() {
                if rule.iter().all(holds) {
                    tally.add(&position, is_mistake);
                    fitting_rules |= 1 << index;
                }
            }
            mistakes_by_rule_set[fitting_rules] += u64::from(is_mistake);
        }
        Counts { by_rule, mistakes_by_rule_set }
    }

    fn mistakes_fitting_any(&self, rule_set: usize) -> u64 {
        let counts = self.mistakes_by_rule_set.iter().enumerate();
        counts.filter(|(fitting, _)| fitting & rule_set != 0).map(|(_, count)| count).sum()
    }
}

/// The won positions that fit one rule.
#[derive(Clone)]
struct RuleTally<P> {
    positions: u64,
    mistakes: u64,
    smallest_mistake: Option<P>,
}

impl<P: Position> RuleTally<P> {
    fn add(&mut self, position: &P, is_mistake: bool) {
        self.positions += 1;
        self.mistakes += u64::from(is_mistake);
        if is_mistake && self.smallest_mistake.as_ref().is_none_or(|old| is_smaller(position, old))
        {
            self.smallest_mistake = Some(position.clone());
        }
    }

    /// `None` unless the bot makes a mistake at most of the positions, since the rule may have
    /// overfitted the sample.
    fn finding(&self, rule: &Rule) -> Option<Finding> {
        let example =
            self.smallest_mistake.as_ref().filter(|_| 2 * self.mistakes > self.positions)?;
        let clauses = rule.iter().map(|condition| condition.feature.clause(condition.test));
        Some(Finding {
            text: format!("where {}", list(clauses, "and")),
            positions: self.positions,
            mistakes: self.mistakes,
            shared: 0,
            example: PositionData::of(example),
        })
    }
}

/// Compares the stones first, since making a [`Size`] allocates.
fn is_smaller<P: Position>(one: &P, other: &P) -> bool {
    let stones = |position: &P| position.heaps().iter().sum::<u32>();
    stones(one) <= stones(other) && Size::of(one) < Size::of(other)
}
