//! Why a position is won or lost, and a whole game's solution.

use std::iter::once;

use anyhow::Result;
use ishitori_analysis::text::{list, wrap};
use ishitori_analysis::variants::{
    Calculation, MoveData, PositionData, Shorthand, TableText, Variant,
};
use ishitori_core::{TooManyPositions, Value};

use crate::grid::Grid;
use crate::heading;
use crate::page::Page;

pub fn page<G: Variant>(game: &G, position: &G::Position, short: Option<&Shorthand>) -> Page {
    let verdict = match (game.is_over(position), game.value(position)) {
        (false, Value::Win) => "the player to move wins",
        (false, Value::Loss) => "the player to move loses, whatever they take",
        (true, Value::Win) => "the game is over, and the player who moved last has lost",
        (true, Value::Loss) => "the game is over, and the player who moved last has won",
    };
    let mut page = Page::default();
    // A finished position may have been given without a start, and ours is then made up.
    if !game.is_over(position) && short.is_none() {
        page.heading(game.rules().to_string());
    }
    page.paragraph(format!(
        "At {}, {verdict}.",
        short.map_or_else(|| PositionData::of(position).in_words(), |short| short.words.clone())
    ));
    let line = |mv| {
        let left = game.explain_after(position, mv);
        format!("take {}, leaving {left}\n", MoveData::of(position, mv))
    };
    let winning: String = game.winning_moves(position).map(line).collect();
    if !winning.is_empty() {
        page.paragraph("The winning moves:").verbatim(winning);
    }
    page.paragraph(game.theory());
    let Calculation { table, remark } = game.calculation(position);
    if let [titles, rows @ ..] = &table[..] {
        page.table(Grid::default().text(&titles[..1]).figures(&titles[1..]).rows(rows.to_vec()));
    }
    if let Some(remark) = remark {
        page.paragraph(remark);
    }
    page
}

/// The whole solution, in pieces.
pub fn table<G: Variant>(game: &G) -> Result<impl Iterator<Item = String>, TooManyPositions> {
    let start = match &MoveData::winning(game, &game.start())[..] {
        [] => "The second player wins.".into(),
        moves => format!("The first player wins, by taking {}.", list(moves, "or")),
    };
    let title = heading(&game.rules().to_string());
    let opening = format!("{title}{}\n{}\n", wrap("", &start), wrap("", &game.theory()));
    let pieces = game.table_text()?.map(|piece| match piece {
        TableText::Paragraph(text) => wrap("", &text),
        TableText::Line(line) => format!("  {line}\n"),
        TableText::Blank => "\n".into(),
    });
    Ok(once(opening).chain(pieces))
}
