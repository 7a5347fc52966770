//! A recorded game, move by move.

use ishitori_core::Grade;
use ishitori_engine::record::replay::{GradedMove, Replay};
use ishitori_engine::text::list;
use ishitori_engine::text::moves::Named;

use super::grid::Grid;
use super::page::Page;

pub fn page(game: &Replay) -> Page {
    let Replay { event, first, second, number, .. } = game;
    let mut page = Page::default();
    page.heading(format!("Event {event}, game {number}: {first} against {second}"));
    let row = |(number, step): (u64, &GradedMove)| {
        let wins = step.winning.iter().take(3).filter(|_| step.grade == Grade::Blunder);
        let cells = [
            step.bot.clone(),
            step.position.to_string(),
            step.mv.to_string(),
            step.grade.name().into(),
            list(wins, "or"),
        ];
        [number.to_string()].into_iter().chain(cells).collect()
    };
    let grid = Grid::default().figures(["#"]).text([
        "bot",
        "position",
        "takes",
        "grade",
        "would have won",
    ]);
    if !game.moves.is_empty() {
        page.table(grid.rows((1..).zip(&game.moves).map(row)));
    }
    page.paragraph(&game.result);
    if let Some(fault) = &game.fault {
        page.verbatim(fault.to_string());
    }
    page
}
