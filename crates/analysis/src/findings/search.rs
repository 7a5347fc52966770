//! Finding short conjunctions of conditions that pick out the marked rows of a table.
//!
//! A rule is kept only if it tells more about the marks, in bits, than it takes to state.

/// A set of rows.
#[derive(Clone, PartialEq, Eq)]
pub struct Rows(Vec<u64>);

impl FromIterator<bool> for Rows {
    fn from_iter<I: IntoIterator<Item = bool>>(members: I) -> Rows {
        let members = Vec::from_iter(members);
        Rows(
            members
                .chunks(64)
                .map(|word| word.iter().rev().fold(0, |bits, &bit| bits << 1 | u64::from(bit)))
                .collect(),
        )
    }
}

impl Rows {
    fn count(&self) -> f64 {
        self.shared(self)
    }

    fn shared(&self, other: &Rows) -> f64 {
        self.0.iter().zip(&other.0).map(|(a, b)| (a & b).count_ones()).sum::<u32>().into()
    }

    fn keeping(&self, keep: impl Fn(u64, u64) -> u64, other: &Rows) -> Rows {
        Rows(self.0.iter().zip(&other.0).map(|(&a, &b)| keep(a, b)).collect())
    }
}

/// Rows that are marked, and rows that are not.
#[derive(Clone, PartialEq, Eq)]
pub struct Split {
    pub marked: Rows,
    pub plain: Rows,
}

impl Split {
    fn keeping(&self, keep: impl Fn(u64, u64) -> u64 + Copy, other: &Split) -> Split {
        Split {
            marked: self.marked.keeping(keep, &other.marked),
            plain: self.plain.keeping(keep, &other.plain),
        }
    }
}

const LONGEST: usize = 3;
const MOST_RULES: usize = 5;
/// How many of the best rules of one length are tried with a further condition.
const BEAM: usize = 16;

pub struct Search<'a> {
    /// The rows that pass each condition. Of rules that are as good, the earlier is taken.
    pub conditions: &'a [Split],
    /// How many rows a marked one, and a plain one, stand for.
    pub weights: [f64; 2],
}

#[derive(Clone)]
struct Candidate {
    conditions: Vec<usize>,
    /// In bits, less what it takes to state.
    gain: f64,
    precision: f64,
}

impl Search<'_> {
    /// Rules as lists of conditions. Each is the best for the marks that the earlier ones leave.
    pub fn rules(&self, mut open: Split) -> Vec<Vec<usize>> {
        let mut rules = Vec::new();
        while let Some(best) =
            self.best(&open).filter(|best| best.gain > 0.0 && rules.len() < MOST_RULES)
        {
            open =
                open.keeping(|open, covered| open & !covered, &self.rows(&open, &best.conditions));
            rules.push(best.conditions);
        }
        rules
    }

    /// The shortest rule that fits all the marked rows and no other, however little it tells.
    pub fn exact_rule(&self, all: &Split) -> Option<Vec<usize>> {
        let fitting: Vec<usize> = (0..self.conditions.len())
            .filter(|&at| self.conditions[at].marked == all.marked)
            .collect();
        let mut rule = Vec::new();
        while rule.len() < LONGEST && self.rows(all, &rule).plain.count() > 0.0 {
            let left = self.rows(all, &rule).plain;
            rule.push(
                *fitting
                    .iter()
                    .min_by_key(|&&at| left.shared(&self.conditions[at].plain) as u64)?,
            );
        }
        Some(rule).filter(|rule| !rule.is_empty() && self.rows(all, rule).plain.count() == 0.0)
    }

    fn rows(&self, among: &Split, conditions: &[usize]) -> Split {
        conditions
            .iter()
            .fold(among.clone(), |rows, &at| rows.keeping(|a, b| a & b, &self.conditions[at]))
    }

    fn best(&self, open: &Split) -> Option<Candidate> {
        let (all_marked, all_plain) = (open.marked.count(), open.plain.count());
        let share = |marked: f64, plain: f64| {
            marked * self.weights[0] / (marked * self.weights[0] + plain * self.weights[1])
        };
        let usual = share(all_marked, all_plain);
        let (least_precision, cost) =
            (((1.0 + usual) / 2.0).max(0.75), (self.conditions.len().max(2) as f64).log2());
        let (mut beam, mut best) = (vec![Vec::new()], None::<Candidate>);
        for length in 1..=LONGEST {
            let mut longer = Vec::new();
            for shorter in &beam {
                let rows = self.rows(open, shorter);
                for (at, condition) in
                    self.conditions.iter().enumerate().filter(|(at, _)| !shorter.contains(at))
                {
                    let (marked, plain) = (
                        rows.marked.shared(&condition.marked),
                        rows.plain.shared(&condition.plain),
                    );
                    if marked > 0.0 && share(marked, plain) > usual {
                        let gain = bits(all_marked, all_plain)
                            - bits(marked, plain)
                            - bits(all_marked - marked, all_plain - plain);
                        longer.push(Candidate {
                            conditions: [shorter, &[at][..]].concat(),
                            gain: gain - cost * length as f64,
                            precision: share(marked, plain),
                        });
                    }
                }
            }
            longer.sort_by(|a, b| b.gain.total_cmp(&a.gain));
            let precise = longer.iter().find(|rule| rule.precision >= least_precision);
            best = precise
                .filter(|rule| best.as_ref().is_none_or(|best| rule.gain > best.gain))
                .cloned()
                .or(best);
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
}

/// What it takes to say which of some rows are marked.
fn bits(marked: f64, plain: f64) -> f64 {
    [marked, plain]
        .iter()
        .filter(|&&part| part > 0.0)
        .map(|part| part * ((marked + plain) / part).log2())
        .sum()
}
