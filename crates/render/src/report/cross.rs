//! Who beat whom how often.

use ishitori_analysis::policy::Method;
use ishitori_analysis::report::{EventReport, HeadToHead, Standing};
use ishitori_analysis::stats::{rate, wilson};
use ishitori_analysis::text::{count, percentage};

use crate::grid::Grid;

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

    pub fn rate(self, result: &HeadToHead) -> Option<f64> {
        match self {
            Seats::Both => result.rate(),
            Seats::RowFirst => rate(result.wins[0], result.games[0]),
            Seats::RowSecond => rate(result.wins[1], result.games[1]),
        }
    }

    pub fn text(self, result: Option<HeadToHead>) -> String {
        let mark =
            if result.is_some_and(|result| result.method == Method::Sampled) { "~" } else { "" };
        result
            .and_then(|result| self.rate(&result))
            .map_or("-".into(), |rate| format!("{mark}{}", percentage(rate)))
    }
}

pub fn cell(event: &EventReport, row: &Standing, column: &Standing, seats: Seats) -> String {
    seats.text(event.pairings.head_to_head(row.index, column.index))
}

/// The opponents of a bot, best first, each with the bot's result against it.
pub fn opponents<'a>(event: &'a EventReport, bot: &Standing) -> Vec<(&'a Standing, HeadToHead)> {
    event
        .standings
        .iter()
        .filter_map(|other| Some((other, event.pairings.head_to_head(bot.index, other.index)?)))
        .collect()
}

/// One bot's results against some opponents.
pub fn results(event: &EventReport, opponents: &[(&Standing, HeadToHead)]) -> Grid {
    let played = event.method == Method::Played;
    let row = |&(other, result): &(&Standing, HeadToHead)| {
        let [all, first, second] =
            [Seats::Both, Seats::RowFirst, Seats::RowSecond].map(|seats| seats.text(Some(result)));
        let [low, high] = wilson(result.all_wins(), result.all_games()).map(percentage);
        let sure = [count(result.all_games() as u64), format!("{low}–{high}")]
            .into_iter()
            .filter(|_| played);
        [other.bot.clone(), all, first, second].into_iter().chain(sure).collect()
    };
    let sure = ["games", "95% interval"].into_iter().filter(|_| played);
    Grid::default()
        .text(["opponent"])
        .figures(["in all", "first", "second"])
        .figures(sure)
        .rows(opponents.iter().map(row))
}

/// The bots that run the gauntlet, and the others.
pub fn sides(event: &EventReport) -> (Vec<&Standing>, Vec<&Standing>) {
    event.standings.iter().partition(|standing| event.pairings.event.is_runner(standing.index))
}
