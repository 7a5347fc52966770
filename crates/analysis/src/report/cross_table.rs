//! The result of every seating of an event.

use ishitori_core::Seat;
use serde::{Serialize, Serializer};

use crate::plan::{Event, Seating, SeatingMap};
use crate::policy::Method;
use crate::stats::rate;

/// The results of one seating. A computed rate is stored as the expected number of wins in
/// [`COMPUTED_GAMES`] games.
#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub games: f64,
    pub first_wins: f64,
    /// How many of the seating's first 500 games differ.
    pub distinct: u16,
    pub method: Method,
}

pub const COMPUTED_GAMES: f64 = 500_000.0;

impl Cell {
    pub fn second_wins(self) -> f64 {
        self.games - self.first_wins
    }
}

/// One bot's games against another. Arrays are indexed by that bot's seat.
#[derive(Clone, Copy)]
pub struct HeadToHead {
    pub games: [f64; 2],
    pub wins: [f64; 2],
    pub method: Method,
}

impl HeadToHead {
    pub fn all_games(&self) -> f64 {
        self.games.iter().sum()
    }

    pub fn all_wins(&self) -> f64 {
        self.wins.iter().sum()
    }

    pub fn rate(&self) -> Option<f64> {
        rate(self.all_wins(), self.all_games())
    }

    /// The variance of the bot's win count. As in the Agresti–Coull interval, two wins and two
    /// losses are added in each seat, so that winning or losing every game does not give zero
    /// variance.
    pub fn variance_of_wins(&self) -> f64 {
        let seats = self.games.into_iter().zip(self.wins);
        seats
            .map(|(games, wins)| {
                games * (wins + 2.0) * (games - wins + 2.0) / (games + 4.0).powi(2)
            })
            .sum()
    }

    /// The bot's win rate in the games in which it had one seat.
    pub fn rate_in(&self, seat: Seat) -> Option<f64> {
        rate(self.wins[seat.index()], self.games[seat.index()])
    }
}

/// The games of all seatings. In JSON the table is the list of pairings.
#[derive(Clone)]
pub struct CrossTable {
    pub event: Event,
    /// For each bot, whether it is disqualified, in which case its games do not count.
    pub disqualified: Vec<bool>,
    pub cells: SeatingMap<Cell>,
}

#[derive(Serialize)]
struct Pairing<'a> {
    first: &'a str,
    second: &'a str,
    method: Method,
    games: Option<u64>,
    first_wins: Option<u64>,
    first_win_rate: Option<f64>,
    distinct_games: Option<u64>,
}

impl CrossTable {
    pub fn new(
        event: &Event,
        disqualified: Vec<bool>,
        cell: impl Fn(Seating) -> Cell,
    ) -> CrossTable {
        let mut table =
            CrossTable { event: event.clone(), disqualified, cells: SeatingMap::new(event) };
        for seating in event.seatings() {
            if table.counts(seating) {
                table.cells[seating] = cell(seating);
            }
        }
        table
    }

    pub fn counts(&self, seating: Seating) -> bool {
        !self.disqualified[seating.first]
            && !self.disqualified[seating.second]
            && self.event.plays(seating)
    }

    /// Every seating without a disqualified bot, each followed by its swapped seating.
    pub fn seatings(&self) -> impl Iterator<Item = Seating> {
        self.event.seatings().filter(|seating| {
            !self.disqualified[seating.first] && !self.disqualified[seating.second]
        })
    }

    /// Each pair of bots that play each other, listed once.
    pub fn pairs(&self) -> impl Iterator<Item = Seating> {
        self.seatings().step_by(2)
    }

    pub fn is_empty(&self) -> bool {
        self.seatings().next().is_none()
    }

    pub fn head_to_head(&self, bot: usize, opponent: usize) -> Option<HeadToHead> {
        let seating = Seating { first: bot, second: opponent };
        if !self.counts(seating) {
            return None;
        }
        let first = self.cells[seating];
        let second = self.cells[seating.swapped()];
        Some(HeadToHead {
            games: [first.games, second.games],
            wins: [first.first_wins, second.second_wins()],
            method: first.method,
        })
    }
}

impl Serialize for CrossTable {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.seatings().map(|seating| {
            let cell = self.cells[seating];
            let [first, second] = self.event.names(seating);
            let count = |count: f64| (cell.method == Method::Played).then_some(count as u64);
            Pairing {
                first,
                second,
                method: cell.method,
                games: count(cell.games),
                first_wins: count(cell.first_wins),
                first_win_rate: rate(cell.first_wins, cell.games),
                distinct_games: count(cell.distinct.into()),
            }
        }))
    }
}
