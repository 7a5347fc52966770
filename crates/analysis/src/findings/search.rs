//! Finding short conjunctions of conditions that pick out the marked rows of a table.
//!
//! A rule is kept only if its information gain, in bits, exceeds the bits needed to state it
//! (minimum description length).

use super::rows::Split;

/// The most conditions in a rule.
const LONGEST: usize = 3;
const MOST_RULES: usize = 5;
/// How many of the best rules of one length are tried with a further condition.
const BEAM: usize = 16;

pub struct Search<'a> {
    /// The rows that pass each condition. Ties between rules go to the earlier condition.
    pub conditions: &'a [Split],
    pub weights: Weights,
}

/// How many rows of the whole table one row of the sample stands for.
#[derive(Clone, Copy)]
pub struct Weights {
    pub marked: f64,
    pub unmarked: f64,
}

impl Weights {
    /// The share of marked rows in the whole table, from their numbers in the sample.
    fn marked_share(self, marked: f64, unmarked: f64) -> f64 {
        marked * self.marked / (marked * self.marked + unmarked * self.unmarked)
    }
}

#[derive(Clone)]
struct Candidate {
    conditions: Vec<usize>,
    /// The rule's information gain in bits, minus the bits needed to state the rule.
    gain: f64,
    /// The share of marked rows among those that fit.
    precision: f64,
}

impl Search<'_> {
    /// Rules as lists of conditions, found by sequential covering: each is the best rule for the
    /// rows that the earlier rules do not cover.
    pub fn rules(&self, mut open: Split) -> Vec<Vec<usize>> {
        let mut rules = Vec::new();
        while let Some(best) =
            self.best(&open).filter(|best| best.gain > 0.0 && rules.len() < MOST_RULES)
        {
            open = open.without(&self.rows(&open, &best.conditions));
            rules.push(best.conditions);
        }
        rules
    }

    /// A short rule, built greedily, that fits all the marked rows and no other, whatever its gain.
    pub fn exact_rule(&self, all: &Split) -> Option<Vec<usize>> {
        let fitting: Vec<usize> = (0..self.conditions.len())
            .filter(|&at| self.conditions[at].marked == all.marked)
            .collect();
        let mut rule = Vec::new();
        while rule.len() < LONGEST && self.rows(all, &rule).unmarked.count() > 0.0 {
            let left = self.rows(all, &rule).unmarked;
            rule.push(
                *fitting
                    .iter()
                    .min_by_key(|&&at| left.shared(&self.conditions[at].unmarked) as u64)?,
            );
        }
        Some(rule).filter(|rule| !rule.is_empty() && self.rows(all, rule).unmarked.count() == 0.0)
    }

    fn rows(&self, among: &Split, conditions: &[usize]) -> Split {
        conditions.iter().fold(among.clone(), |rows, &at| rows.intersection(&self.conditions[at]))
    }

    /// Beam search for the rule with the most gain, among those that are precise enough.
    fn best(&self, open: &Split) -> Option<Candidate> {
        let base_rate = self.weights.marked_share(open.marked.count(), open.unmarked.count());
        let least_precision = ((1.0 + base_rate) / 2.0).max(0.75);
        let mut beam = vec![Vec::new()];
        let mut best: Option<Candidate> = None;
        for _ in 0..LONGEST {
            let mut longer: Vec<Candidate> =
                beam.iter().flat_map(|rule| self.extensions(open, rule, base_rate)).collect();
            longer.sort_by(|a, b| b.gain.total_cmp(&a.gain));
            let precise = longer.iter().find(|rule| rule.precision >= least_precision);
            if precise.is_some_and(|rule| best.as_ref().is_none_or(|best| rule.gain > best.gain)) {
                best = precise.cloned();
            }
            longer.dedup_by(|a, b| a.gain == b.gain);
            beam = longer
                .into_iter()
                .filter(|rule| rule.precision < 1.0)
                .take(BEAM)
                .map(|rule| rule.conditions)
                .collect();
        }
        best
    }

    /// The rules that add one condition to `rule`, and whose precision is above `base_rate`.
    fn extensions(&self, open: &Split, rule: &[usize], base_rate: f64) -> Vec<Candidate> {
        let all_marked = open.marked.count();
        let all_unmarked = open.unmarked.count();
        let bits_per_condition = (self.conditions.len().max(2) as f64).log2();
        let cost = bits_per_condition * (rule.len() + 1) as f64;
        let rows = self.rows(open, rule);
        let mut extensions = Vec::new();
        for (index, condition) in self.conditions.iter().enumerate() {
            if rule.contains(&index) {
                continue;
            }
            let marked = rows.marked.shared(&condition.marked);
            let unmarked = rows.unmarked.shared(&condition.unmarked);
            let precision = self.weights.marked_share(marked, unmarked);
            if marked > 0.0 && precision > base_rate {
                let told = bits(all_marked, all_unmarked)
                    - bits(marked, unmarked)
                    - bits(all_marked - marked, all_unmarked - unmarked);
                let conditions = [rule, &[index]].concat();
                extensions.push(Candidate { conditions, gain: told - cost, precision });
            }
        }
        extensions
    }
}

/// The entropy of the marks: the bits needed to say which of some rows are marked.
fn bits(marked: f64, unmarked: f64) -> f64 {
    [marked, unmarked]
        .iter()
        .filter(|&&part| part > 0.0)
        .map(|part| part * ((marked + unmarked) / part).log2())
        .sum()
}
