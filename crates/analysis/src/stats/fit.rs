//! The Bradley–Terry fit, by Newton's method.

/// A step moves no strength further than this, which keeps sweeps from overshooting.
const LONGEST_STEP: f64 = 2.0;
const CLOSE_ENOUGH: f64 = 1e-10;
const MOST_STEPS: usize = 500;

/// All the games between two bots.
#[derive(Clone, Copy)]
pub struct Meeting {
    pub bots: [usize; 2],
    pub wins: [f64; 2],
}

pub struct Fit {
    /// In log odds. The last bot's is held at 0.
    pub strengths: Vec<f64>,
    /// The Cholesky factor of the information matrix, without the last bot.
    factor: Vec<Vec<f64>>,
}

impl Fit {
    /// The likeliest strengths. Each bot must have beaten each, if only through others.
    pub fn new(bots: usize, meetings: &[Meeting]) -> Fit {
        let mut fit = Fit { strengths: vec![0.0; bots], factor: Vec::new() };
        for _ in 0..MOST_STEPS {
            let mut surplus = vec![0.0; bots];
            let mut information: Vec<Vec<f64>> = (1..=bots).map(|row| vec![0.0; row]).collect();
            for &Meeting { bots: [a, b], wins } in meetings {
                let gap = fit.strengths[a] - fit.strengths[b];
                let [p, q] = [-gap, gap].map(|gap| 1.0 / (1.0 + gap.exp()));
                let (unexpected, weight) = (wins[0] * q - wins[1] * p, (wins[0] + wins[1]) * p * q);
                surplus[a] += unexpected;
                surplus[b] -= unexpected;
                information[a][a] += weight;
                information[b][b] += weight;
                information[a.max(b)][a.min(b)] -= weight;
            }
            information.pop();
            fit.factor = cholesky(information);
            let step = fit.backward(fit.forward(surplus));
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

    /// What [`errors`](Self::errors) needs to measure from the mean of some bots.
    pub fn errors_from(&self, zero: &[usize]) -> Vec<f64> {
        let mut weights = vec![0.0; self.strengths.len()];
        zero.iter().for_each(|&bot| weights[bot] = 1.0 / zero.len() as f64);
        self.forward(weights)
    }

    /// The standard errors of a bot's strength, measured from each of some zeros.
    pub fn errors<const N: usize>(&self, bot: usize, zeros: [&[f64]; N]) -> [f64; N] {
        let own = self.errors_from(&[bot]);
        zeros.map(|zero| {
            own.iter().zip(zero).map(|(own, zero)| (own - zero).powi(2)).sum::<f64>().sqrt()
        })
    }

    fn forward(&self, mut x: Vec<f64>) -> Vec<f64> {
        x.truncate(self.factor.len());
        let zeros = x.iter().take_while(|&&x| x == 0.0).count();
        for (at, row) in self.factor.iter().enumerate().skip(zeros) {
            x[at] = (x[at] - dot(&row[zeros..at], &x[zeros..])) / row[at];
        }
        x
    }

    fn backward(&self, mut x: Vec<f64>) -> Vec<f64> {
        for (at, row) in self.factor.iter().enumerate().rev() {
            let solved = x[at] / row[at];
            x.iter_mut().zip(row).for_each(|(x, cell)| *x -= cell * solved);
            x[at] = solved;
        }
        x
    }
}

/// Over the length of `a`. Several sums at once let the processor work side by side.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest), mut sums) =
        (a.as_chunks::<8>(), b[..a.len()].as_chunks::<8>(), [0.0; 8]);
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
        // Beside a trillion games, rounding can eat all that half a win adds.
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
                let (mut wins, mut exposure) = (0.0, 0.0);
                for Meeting { bots: [a, b], wins: [x, y] } in
                    meetings.iter().filter(|m| m.bots.contains(&bot))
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
        pairs.zip(wins).map(|(bots, &wins)| Meeting { bots, wins }).collect()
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
            let (mut won, mut predicted) = ([0.0; 8], [0.0; 8]);
            for Meeting { bots, wins } in meetings {
                for (side, bot) in bots.into_iter().enumerate() {
                    won[bot] += wins[side];
                    predicted[bot] += (wins[0] + wins[1]) / (1.0 + (strengths[bots[1 - side]] - strengths[bot]).exp());
                }
            }
            prop_assert!(won.iter().zip(predicted).all(|(won, predicted)| (predicted / won - 1.0).abs() < 1e-4));
        }
    }
}
