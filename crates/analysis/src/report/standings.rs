//! Each bot's figures in an event.

use ishitori_core::Seat;
use serde::Serialize;

use super::cross_table::CrossTable;
use super::tally::{Clock, Tally};
use crate::plan::Seating;
use crate::stats::elo::{self, Bound};
use crate::stats::{Interval, Meeting, Z, rate, wilson};

/// One bot's figures in an event.
///
/// Counts are `None` when rates are computed, most intervals when they are exact, and rates
/// when there is no game.
#[derive(Default, Serialize)]
pub struct Standing {
    /// The rank among the bots that had the same opponents. Equal results share a rank, and a house
    /// bot has none.
    pub rank: Option<usize>,
    pub bot: String,
    pub games: Option<u64>,
    pub wins: Option<u64>,
    pub win_rate: Option<f64>,
    pub win_rate_interval: Option<Interval>,
    pub win_rate_first: Option<f64>,
    pub win_rate_second: Option<f64>,
    pub blunders: Option<u64>,
    /// The number of moves that the bot made from won positions.
    pub chances: Option<u64>,
    pub blunder_rate: Option<f64>,
    pub forfeits: Option<u64>,
    pub elo: Option<f64>,
    pub elo_interval: Option<Interval>,
    pub elo_bound: Option<Bound>,
    /// The Elo difference to the best bot of the same group.
    pub elo_gap: Option<f64>,
    /// An end is `None` if it is unbounded because one bot won every game against another.
    pub elo_gap_interval: Option<Interval<Option<f64>>>,
    /// Ratings are comparable only within a group of bots that are connected by games.
    pub elo_group: Option<usize>,
    /// The bot's index in the event.
    #[serde(skip)]
    pub index: usize,
    /// JSON has the clocks under `timing`.
    #[serde(skip)]
    pub clock: Clock,
}

/// One bot's totals over all its opponents. Arrays are indexed by its seat.
#[derive(Clone, Default)]
struct Sums {
    games: [f64; 2],
    wins: [f64; 2],
    chances: u64,
    blunders: u64,
    forfeits: u64,
}

pub(super) fn meetings(table: &CrossTable) -> Vec<Meeting> {
    let meeting = |pair: Seating| {
        let own = table.cells[pair];
        let swapped = table.cells[pair.swapped()];
        Meeting {
            a: pair.first,
            b: pair.second,
            a_wins: own.first_wins + swapped.second_wins(),
            b_wins: swapped.first_wins + own.second_wins(),
        }
    };
    table.pairs().map(meeting).collect()
}

/// The standings of the bots whose games count, in the event's order and not yet ranked.
pub fn add_up(table: &CrossTable, tally: Option<&Tally>) -> Vec<Standing> {
    let event = &table.event;
    let ratings = elo::ratings_of(event.bots.len(), meetings(table), tally.is_some());
    let played = tally.is_some();
    let standing = |(index, sums): (usize, Sums)| {
        let games: f64 = sums.games.iter().sum();
        let wins: f64 = sums.wins.iter().sum();
        let rate_in = |seat: Seat| rate(sums.wins[seat.index()], sums.games[seat.index()]);
        let rating = ratings[index].as_ref();
        let elo_interval = rating
            .filter(|_| played)
            .and_then(|rating| Some(Interval::around(rating.elo, Z * rating.error?)));
        Standing {
            rank: None,
            bot: event.bots[index].clone(),
            games: played.then_some(games as u64),
            wins: played.then_some(wins as u64),
            win_rate: rate(wins, games),
            win_rate_interval: (played && games > 0.0).then(|| wilson(wins, games)),
            win_rate_first: rate_in(Seat::First),
            win_rate_second: rate_in(Seat::Second),
            blunders: played.then_some(sums.blunders),
            chances: played.then_some(sums.chances),
            blunder_rate: rate(sums.blunders as f64, sums.chances as f64),
            forfeits: played.then_some(sums.forfeits),
            elo: rating.map(|rating| rating.elo),
            elo_interval,
            elo_bound: rating.and_then(|rating| rating.bound),
            elo_gap: rating.map(|rating| rating.gap),
            elo_gap_interval: rating.map(|rating| rating.gap_interval),
            elo_group: rating.map(|rating| rating.group),
            index,
            clock: tally.map(|tally| tally.clocks[index]).unwrap_or_default(),
        }
    };
    sums(table, tally)
        .into_iter()
        .enumerate()
        .filter(|(index, _)| !table.disqualified[*index])
        .map(standing)
        .collect()
}

fn sums(table: &CrossTable, tally: Option<&Tally>) -> Vec<Sums> {
    let mut all = vec![Sums::default(); table.event.bots.len()];
    for seating in table.seatings() {
        let cell = table.cells[seating];
        for (seat, wins) in Seat::BOTH.into_iter().zip([cell.first_wins, cell.second_wins()]) {
            let sums = &mut all[seating.bot(seat)];
            let seat = seat.index();
            sums.games[seat] += cell.games;
            sums.wins[seat] += wins;
            if let Some(tally) = tally {
                sums.chances += tally.counts[seating].chances[seat];
                sums.blunders += tally.counts[seating].blunders[seat];
                sums.forfeits +=
                    tally.faults.get(&seating).map_or(0, |faults| faults[seat].iter().sum());
            }
        }
    }
    all
}
