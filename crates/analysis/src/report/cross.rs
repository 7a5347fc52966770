//! The result of every seating of an event.

use serde::{Serialize, Serializer};

use crate::plan::{Event, Seating, SeatingMap};
use crate::policy::Method;
use crate::stats::rate;

/// The games of one seating. Computed rates stand as the wins to be expected in
/// [`COMPUTED_GAMES`].
#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub games: f64,
    pub first_wins: f64,
    /// Among its first 500.
    pub distinct: u16,
    pub method: Method,
}

pub const COMPUTED_GAMES: f64 = 500_000.0;

impl Cell {
    pub fn second_wins(self) -> f64 {
        self.games - self.first_wins
    }
}

/// One bot's games against another. Arrays are by its seat.
#[derive(Clone, Copy)]
pub struct HeadToHead {
    pub games: [f64; 2],
    pub wins: [f64; 2],
    pub method: Method,
}

impl HeadToHead {
    pub fn all_games(&self) -> f64 {
        self.games[0] + self.games[1]
    }

    pub fn all_wins(&self) -> f64 {
        self.wins[0] + self.wins[1]
    }

    pub fn rate(&self) -> Option<f64> {
        rate(self.all_wins(), self.all_games())
    }
}

/// In JSON it is the list of pairings.
#[derive(Clone)]
pub struct CrossTable {
    pub event: Event,
    /// By bot: whether it is disqualified, so that its games do not count.
    pub out: Vec<bool>,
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
    pub fn new(event: &Event, out: Vec<bool>, cell: impl Fn(Seating) -> Cell) -> CrossTable {
        let mut table = CrossTable { event: event.clone(), out, cells: SeatingMap::new(event) };
        for seating in event.seatings() {
            if table.counts(seating) {
                table.cells[seating] = cell(seating);
            }
        }
        table
    }

    pub fn counts(&self, seating: Seating) -> bool {
        !self.out[seating.first] && !self.out[seating.second] && self.event.plays(seating)
    }

    /// Every seating that counts, each followed by its swap.
    pub fn seatings(&self) -> impl Iterator<Item = Seating> {
        self.event
            .seatings()
            .filter(|seating| !self.out[seating.first] && !self.out[seating.second])
    }

    /// Every two bots that meet, once.
    pub fn pairs(&self) -> impl Iterator<Item = Seating> {
        self.seatings().step_by(2)
    }

    pub fn is_empty(&self) -> bool {
        self.seatings().next().is_none()
    }

    pub fn head_to_head(&self, bot: usize, opponent: usize) -> Option<HeadToHead> {
        let seating = Some(Seating { first: bot, second: opponent })
            .filter(|&seating| self.counts(seating))?;
        let (first, second) = (self.cells[seating], self.cells[seating.swapped()]);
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
            let (cell, [first, second]) = (self.cells[seating], self.event.names(seating));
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
