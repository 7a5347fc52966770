//! Each bot's figures in an event.

use ishitori_core::Seat;
use serde::Serialize;

use super::elo::{self, Bound, Meeting};
use super::event::Pairing;
use crate::plan::Event;
use crate::stats::Tally;

/// Standard errors to either side of a 95% interval.
const Z: f64 = 1.959_963_984_540_054;

/// Counts and intervals are `None` when rates are computed, and rates when there is no game.
#[derive(Default, Serialize)]
pub struct Standing {
    /// Equal win rates share a rank.
    pub rank: usize,
    pub bot: String,
    pub games: Option<u64>,
    pub wins: Option<u64>,
    pub win_rate: Option<f64>,
    pub win_rate_interval: Option<[f64; 2]>,
    pub win_rate_first: Option<f64>,
    pub win_rate_second: Option<f64>,
    pub blunders: Option<u64>,
    /// The moves that it made from won positions.
    pub chances: Option<u64>,
    pub blunder_rate: Option<f64>,
    pub forfeits: Option<u64>,
    pub elo: Option<f64>,
    pub elo_interval: Option<[f64; 2]>,
    pub elo_bound: Option<Bound>,
    /// Ratings compare only within a group of bots that games connect.
    pub elo_group: Option<usize>,
    /// Among the event's bots.
    #[serde(skip)]
    pub index: usize,
    /// JSON has the clocks under `timing`.
    #[serde(skip)]
    pub seconds_per_move: Option<f64>,
}

#[derive(Clone, Default)]
struct Sums {
    /// By seat.
    games: [f64; 2],
    wins: [f64; 2],
    chances: u64,
    blunders: u64,
    forfeits: u64,
}

pub fn rate(part: f64, whole: f64) -> Option<f64> {
    (whole > 0.0).then(|| part / whole)
}

/// The standings of the bots that are not `out`, best first.
pub fn rank(
    event: &Event,
    pairings: &[Pairing],
    tally: Option<&Tally>,
    out: &[bool],
) -> Vec<Standing> {
    // Each seating is followed by its swap.
    let meetings = pairings.chunks_exact(2).map(|both| {
        let [own, swapped] = [both[0].weight, both[1].weight];
        let bots = Seat::BOTH.map(|seat| both[0].seating.bot(seat));
        Meeting {
            bots,
            wins: [own.first_wins + swapped.second_wins(), swapped.first_wins + own.second_wins()],
        }
    });
    let ratings = elo::rate(event.bots.len(), meetings.collect());
    let played = tally.is_some();
    let standing = |(index, sums): (usize, Sums)| {
        let (games, wins) = (sums.games[0] + sums.games[1], sums.wins[0] + sums.wins[1]);
        let rating = ratings[index].as_ref();
        let elo_interval = rating.and_then(|rating| {
            rating
                .error
                .filter(|_| played)
                .map(|error| [rating.elo - Z * error, rating.elo + Z * error])
        });
        Standing {
            rank: 0,
            bot: event.bots[index].clone(),
            games: played.then_some(games as u64),
            wins: played.then_some(wins as u64),
            win_rate: rate(wins, games),
            win_rate_interval: (played && games > 0.0).then(|| wilson(wins, games)),
            win_rate_first: rate(sums.wins[0], sums.games[0]),
            win_rate_second: rate(sums.wins[1], sums.games[1]),
            blunders: played.then_some(sums.blunders),
            chances: played.then_some(sums.chances),
            blunder_rate: rate(sums.blunders as f64, sums.chances as f64),
            forfeits: played.then_some(sums.forfeits),
            elo: rating.map(|rating| rating.elo),
            elo_interval,
            elo_bound: rating.and_then(|rating| rating.bound),
            elo_group: rating.map(|rating| rating.group),
            index,
            seconds_per_move: tally.and_then(|tally| tally.clocks[index].per_move()),
        }
    };
    let sums = add_up(event, pairings, tally).into_iter().enumerate();
    let mut standings: Vec<Standing> =
        sums.filter(|(index, _)| !out[*index]).map(standing).collect();
    // Computed rates that are equal may differ in their last digits.
    let key =
        |standing: &Standing| standing.win_rate.map_or(1, |rate| -(rate * 1e14).round() as i64);
    standings.sort_by_key(key);
    for at in 0..standings.len() {
        let tied = at > 0 && key(&standings[at]) == key(&standings[at - 1]);
        standings[at].rank = if tied { standings[at - 1].rank } else { at + 1 };
    }
    standings
}

fn add_up(event: &Event, pairings: &[Pairing], tally: Option<&Tally>) -> Vec<Sums> {
    let mut all = vec![Sums::default(); event.bots.len()];
    for &Pairing { seating, weight, .. } in pairings {
        for (seat, wins) in Seat::BOTH.into_iter().zip([weight.first_wins, weight.second_wins()]) {
            let (sums, seat) = (&mut all[seating.bot(seat)], seat.index());
            sums.games[seat] += weight.games;
            sums.wins[seat] += wins;
            if let Some(counts) = tally.and_then(|tally| tally.counts.get(&seating)) {
                sums.chances += counts.chances[seat];
                sums.blunders += counts.blunders[seat];
                sums.forfeits += counts.faults[seat].iter().sum::<u64>();
            }
        }
    }
    all
}

/// Wilson's interval, which keeps a width after a clean sweep.
fn wilson(wins: f64, games: f64) -> [f64; 2] {
    let lower = |wins: f64| match wins {
        0.0 => 0.0,
        _ => {
            (wins + Z * Z / 2.0 - Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt())
                / (games + Z * Z)
        }
    };
    [lower(wins), 1.0 - lower(games - wins)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_end_of_an_interval_lies_z_standard_errors_from_the_rate() {
        for (wins, games) in [(1.0, 2.0), (81.0, 263.0), (999.0, 1000.0), (0.0, 20.0), (20.0, 20.0)]
        {
            let [lower, upper] = wilson(wins, games);
            assert!(lower < upper);
            for end in [lower, upper] {
                let error = (end * (1.0 - end) / games).sqrt();
                assert!(
                    ((wins / games - end).abs() - Z * error).abs() < 1e-12,
                    "{wins} of {games}"
                );
            }
        }
    }
}
