//! The shortest line that beats a bot, as a game to step through and to play.

use ishitori_analysis::compare::{Comparison, Refutation};
use ishitori_core::Seat;

use crate::document::{Block, BoardLine, Body, ShownGame};
use crate::results::game::{self, MOST_ROWS};

/// Nobody would play a longer line by hand.
const LONGEST_ON_A_BOARD: usize = 5000;

pub fn lay_out(body: &mut Body, comparison: &Comparison) {
    if let Some(line) = comparison.refutation.as_ref().filter(|_| body.is_web_page()) {
        body.add(Block::Game(show(comparison, line)));
    }
}

fn show(comparison: &Comparison, line: &Refutation) -> ShownGame {
    let names = Seat::BOTH
        .map(|seat| if seat == line.seat { comparison.bot.as_str() } else { "its opponent" });
    let title = "The shortest line that beats it".into();
    let mut shown = game::show(
        game::Grading::LosingMove,
        &comparison.summary.rules,
        title,
        names,
        &line.game(),
        MOST_ROWS,
    );
    if let Some(fault) = line.forfeit() {
        shown.result =
            format!("{} forfeits {}. So its opponent wins.", comparison.bot, fault.reason());
    } else if line.finish.is_none() {
        shown.result = "Now its opponent can force a win, which takes too long to show.".into();
    }
    shown.is_on_board = comparison.map.is_some();
    shown
}

/// The line for the page's board, if it can be played to its end.
pub fn for_board(line: &Refutation) -> Option<BoardLine> {
    let log = line.game();
    (line.finish.is_some() && log.moves.len() <= LONGEST_ON_A_BOARD).then(|| BoardLine {
        opening: log.opening.numbers(),
        bot_starts: line.seat == Seat::First,
        moves: log.moves,
        forfeit: line.forfeit().map(|fault| format!("It forfeits {}.", fault.reason())),
    })
}
