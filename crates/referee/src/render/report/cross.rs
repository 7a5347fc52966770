//! Who beat whom how often.

use std::collections::BTreeMap;

use ishitori_engine::analysis::Method;
use ishitori_engine::plan::Seating;
use ishitori_engine::stats::{EventReport, Pairing, Standing, rate};
use ishitori_engine::text::percentage;

use crate::render::grid::Grid;

/// Which of two bots' games a cell is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seats {
    Both,
    RowFirst,
    RowSecond,
}

impl Seats {
    pub fn caption(self) -> &'static str {
        match self {
            Seats::Both => "Games won by the bot in the row against the bot in the column, in %:",
            Seats::RowFirst => "The same, when the bot in the row moves first:",
            Seats::RowSecond => "The same, when the bot in the row moves second:",
        }
    }
}

pub struct Cross<'a>(BTreeMap<Seating, &'a Pairing>);

/// The win rate of the bot in the row.
pub struct Cell {
    pub rate: f64,
    sampled: bool,
}

impl Cell {
    pub fn text(cell: Option<&Cell>) -> String {
        cell.map_or("-".into(), |cell| {
            format!("{}{}", if cell.sampled { "~" } else { "" }, percentage(cell.rate))
        })
    }
}

impl<'a> Cross<'a> {
    pub fn new(event: &'a EventReport) -> Cross<'a> {
        Cross(event.pairings.iter().map(|pairing| (pairing.seating, pairing)).collect())
    }

    pub fn cell(&self, row: &Standing, column: &Standing, seats: Seats) -> Option<Cell> {
        let seating = Seating { first: row.index, second: column.index };
        let (own, swapped) = (self.0.get(&seating)?, self.0.get(&seating.swapped())?);
        let (first, second) = (own.weight, swapped.weight);
        let (games, wins) = match seats {
            Seats::Both => (first.games + second.games, first.first_wins + second.second_wins()),
            Seats::RowFirst => (first.games, first.first_wins),
            Seats::RowSecond => (second.games, second.second_wins()),
        };
        Some(Cell { rate: rate(wins, games)?, sampled: own.method == Method::Sampled })
    }

    /// One bot's rates against each of the others.
    pub fn gauntlet(&self, runner: &Standing, bots: &[Standing]) -> Grid {
        let row = |other: &Standing| {
            let cells = [Seats::Both, Seats::RowFirst, Seats::RowSecond]
                .map(|seats| self.cell(runner, other, seats));
            [other.bot.clone()]
                .into_iter()
                .chain(cells.iter().map(|cell| Cell::text(cell.as_ref())))
                .collect()
        };
        let rows = bots.iter().filter(|other| other.index != runner.index).map(row);
        Grid::default()
            .text(["opponent"])
            .figures(["in all", "moving first", "moving second"])
            .rows(rows)
    }
}
