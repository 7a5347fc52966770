//! The Bradley–Terry fit, by Newton's method.

/// The largest change of a strength in one Newton step. It prevents overshooting on lopsided
/// results.
const LONGEST_STEP: f64 = 2.0;
const CLOSE_ENOUGH: f64 = 1e-10;
const MOST_STEPS: usize = 500;

/// All the games between two bots.
#[derive(Clone, Copy)]
pub struct Meeting {
    pub a: usize,
    pub b: usize,
    pub a_wins: f64,
    pub b_wins: f64,
}

impl Meeting {
    pub fn games(&self) -> f64 {
        self.a_wins + self.b_wins
    }

    /// Applies a function to both bots' wins.
    pub fn map_wins(self, change: impl Fn(f64) -> f64) -> Meeting {
        Meeting { a_wins: change(self.a_wins), b_wins: change(self.b_wins), ..self }
    }
}

/// The mean strength of some bots, represented as a vector such that the distance between two
/// vectors is the standard error of the difference between their means.
pub struct Mean(Vec<f64>);

impl Mean {
    /// The standard error of the difference between two mean strengths.
    pub fn error_from(&self, other: &Mean) -> f64 {
        self.0.iter().zip(&other.0).map(|(own, other)| (own - other).powi(2)).sum::<f64>().sqrt()
    }
}

pub struct Fit {
    /// In log odds. The last bot's is held at 0.
    pub strengths: Vec<f64>,
    /// The Cholesky factor of the information matrix, without the last bot.
    factor: Vec<Vec<f64>>,
}

impl Fit {
    /// The maximum-likelihood strengths. The graph of who beat whom must be strongly connected.
    pub fn new(bots: usize, meetings: &[Meeting]) -> Fit {
        let mut fit = Fit { strengths: vec![0.0; bots], factor: Vec::new() };
        for _ in 0..MOST_STEPS {
            let step = fit.newton_step(meetings);
            let longest = step.iter().fold(0.0, |longest: f64, part| longest.max(part.abs()));
            if longest < CLOSE_ENOUGH {
                break;
            }
            let scale = (LONGEST_STEP / longest).min(1.0);
            fit.strengths
                .iter_mut()
                .zip(step)
                .for_each(|(strength, part)| *strength += scale * part);
        }
        fit
    }

    /// The step towards the best fit from the present strengths. It also updates `factor`.
    fn newton_step(&mut self, meetings: &[Meeting]) -> Vec<f64> {
        let bots = self.strengths.len();
        let mut surplus = vec![0.0; bots];
        let mut information: Vec<Vec<f64>> = (1..=bots).map(|row| vec![0.0; row]).collect();
        for &Meeting { a, b, a_wins, b_wins } in meetings {
            let gap = self.strengths[a] - self.strengths[b];
            let a_probability = 1.0 / (1.0 + (-gap).exp());
            let b_probability = 1.0 / (1.0 + gap.exp());
            let unexpected = a_wins * b_probability - b_wins * a_probability;
            let weight = (a_wins + b_wins) * a_probability * b_probability;
            surplus[a] += unexpected;
            surplus[b] -= unexpected;
            information[a][a] += weight;
            information[b][b] += weight;
            information[a.max(b)][a.min(b)] -= weight;
        }
        information.pop();
        self.factor = cholesky(information);
        self.backward(self.forward(surplus))
    }

    pub fn mean_of(&self, bots: &[usize]) -> Mean {
        let mut weights = vec![0.0; self.strengths.len()];
        for &bot in bots {
            weights[bot] = 1.0 / bots.len() as f64;
        }
        Mean(self.forward(weights))
    }

    /// Solves `factor · y = x` by forward substitution.
    fn forward(&self, mut x: Vec<f64>) -> Vec<f64> {
        x.truncate(self.factor.len());
        let zeros = x.iter().take_while(|&&x| x == 0.0).count();
        for (at, row) in self.factor.iter().enumerate().skip(zeros) {
            x[at] = (x[at] - dot(&row[zeros..at], &x[zeros..])) / row[at];
        }
        x
    }

    /// Solves `factorᵀ · y = x` by backward substitution.
    fn backward(&self, mut x: Vec<f64>) -> Vec<f64> {
        for (at, row) in self.factor.iter().enumerate().rev() {
            let solved = x[at] / row[at];
            x.iter_mut().zip(row).for_each(|(x, cell)| *x -= cell * solved);
            x[at] = solved;
        }
        x
    }
}

/// The dot product over the length of `a`. Eight independent sums allow vectorisation.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let (b, b_rest) = b[..a.len()].as_chunks::<8>();
    let (a, a_rest) = a.as_chunks::<8>();
    let mut sums = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        (0..8).for_each(|lane| sums[lane] += a[lane] * b[lane]);
    }
    sums.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}

/// Factors a symmetric matrix that is given as its lower triangle.
fn cholesky(mut rows: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for at in 0..rows.len() {
        let (done, [row, ..]) = rows.split_at_mut(at) else { break };
        for (column, other) in done.iter().enumerate() {
            row[column] = (row[column] - dot(&row[..column], other)) / other[column];
        }
        // With a trillion games, rounding can cancel the half win, so keep the pivot positive.
        let floor = (row[at] * 1e-15).max(1e-12);
        row[at] = (row[at] - dot(&row[..at], row)).max(floor).sqrt();
    }
    rows
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Zermelo's iteration: slow and plain, and it shares nothing with Newton's method.
    fn zermelo(bots: usize, meetings: &[Meeting]) -> Vec<f64> {
        let mut odds = vec![1.0; bots];
        for _ in 0..3000 {
            for bot in 0..bots {
                let mut wins = 0.0;
                let mut exposure = 0.0;
                for Meeting { a, b, a_wins: x, b_wins: y } in
                    meetings.iter().filter(|m| m.a == bot || m.b == bot)
                {
                    wins += if *a == bot { x } else { y };
                    exposure += (x + y) / (odds[*a] + odds[*b]);
                }
                odds[bot] = wins / exposure;
            }
        }
        odds.iter().map(|each| f64::ln(each / odds[bots - 1])).collect()
    }

    fn round_robin(bots: usize, wins: &[[f64; 2]]) -> Vec<Meeting> {
        let pairs = (0..bots).flat_map(|a| (0..a).map(move |b| [a, b]));
        pairs
            .zip(wins)
            .map(|([a, b], &[a_wins, b_wins])| Meeting { a, b, a_wins, b_wins })
            .collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 40, ..ishitori_testing::seeded() })]

        #[test]
        fn the_fit_agrees_with_zermelo(bots in 2..6_usize, wins in prop::collection::vec([1.0..60.0, 1.0..60.0], 10)) {
            let meetings = round_robin(bots, &wins);
            for (found, expected) in Fit::new(bots, &meetings).strengths.iter().zip(zermelo(bots, &meetings)) {
                prop_assert!((found - expected).abs() < 1e-6, "{found} for {expected}");
            }
        }

        #[test]
        fn lopsided_results_are_fitted_too(powers in prop::collection::vec([0..10_i32, 0..10_i32], 28)) {
            let wins: Vec<[f64; 2]> = powers.iter().map(|pair| pair.map(|power| 0.5 * 10_f64.powi(power))).collect();
            let meetings = round_robin(8, &wins);
            let strengths = Fit::new(8, &meetings).strengths;
            // At the best fit, every bot has won as often as its strength predicts.
            let mut won = [0.0; 8];
            let mut predicted = [0.0; 8];
            for Meeting { a, b, a_wins, b_wins } in meetings {
                for (bot, opponent, wins) in [(a, b, a_wins), (b, a, b_wins)] {
                    won[bot] += wins;
                    predicted[bot] += (a_wins + b_wins) / (1.0 + (strengths[opponent] - strengths[bot]).exp());
                }
            }
            prop_assert!(won.iter().zip(predicted).all(|(won, predicted)| (predicted / won - 1.0).abs() < 1e-4));
        }
    }
}
