//! Recorded games, move by move.

use std::iter::{from_fn, once};

use anyhow::Result;
use askama::Template;
use ishitori_analysis::games::{GradedMove, Replay};
use ishitori_analysis::text::list;
use ishitori_analysis::text::moves::Named;
use ishitori_core::Grade;

use crate::game::ShownGame;
use crate::grid::Grid;
use crate::heading;
use crate::page::Page;

/// A long game is laid out in tables of this many moves.
const MOVES_A_TABLE: usize = 5000;
const MOST_ROWS: usize = 2000;

fn title(game: &Replay) -> String {
    format!(
        "Event {}, game {}: {} against {}",
        game.event, game.log.number, game.names[0], game.names[1]
    )
}

/// A game for the terminal, in pieces.
pub fn pieces(game: &Replay) -> impl Iterator<Item = String> {
    let row = |(number, step): (u64, GradedMove)| {
        let wins = step.winning.iter().take(3).filter(|_| step.grade == Grade::Blunder);
        vec![
            number.to_string(),
            step.bot.clone(),
            step.position.to_string(),
            step.mv.to_string(),
            step.grade.name().into(),
            list(wins, "or"),
        ]
    };
    let mut rows = (1..).zip(game.moves()).map(row).peekable();
    let tables = from_fn(move || {
        let grid = Grid::default().figures(["#"]).text([
            "bot",
            "position",
            "takes",
            "grade",
            "would have won",
        ]);
        rows.peek().is_some().then(|| grid.rows(rows.by_ref().take(MOVES_A_TABLE)).render() + "\n")
    });
    let mut end = Page::default();
    end.paragraph(game.result());
    if let Some(fault) = &game.fault {
        end.verbatim(fault.to_string());
    }
    once(heading(&title(game))).chain(tables).chain([end.terminal() + "\n"])
}

#[derive(Template)]
#[template(path = "replay.html")]
struct Document {
    /// Each with its fault, if it has one.
    games: Vec<(ShownGame, Option<String>)>,
}

pub fn html(games: impl Iterator<Item = Replay>) -> Result<String> {
    let show = |game: Replay| {
        let names = game.names.each_ref().map(String::as_str);
        (
            ShownGame::new(&game.rules, title(&game), names, &game.log, MOST_ROWS),
            game.fault.map(|fault| fault.to_string()),
        )
    };
    super::web_page(&Document { games: games.map(show).collect() })
}
