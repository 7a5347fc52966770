//! Why a position is won or lost, and a whole game's solution.

use ishitori_analysis::text::list;
use ishitori_analysis::variants::{
    Calculation, MoveData, PositionData, Rules, Shorthand, TableText, Variant, with_game,
};
use ishitori_core::{TooManyPositions, Value};

use crate::document::{Block, Body, Document, Table};

/// Who wins a position, and why. `short` is set if the user gave the position in shorthand.
pub fn of_position<'a, G: Variant>(
    game: &'a G,
    position: &'a G::Position,
    short: Option<&'a Shorthand>,
) -> Document<'a> {
    Document::new(move |body| {
        // A finished or shorthand position may have been given without a start. The start in the
        // rules is then made up, and is not shown.
        if !game.is_over(position) && short.is_none() {
            body.title(game.rules().to_string());
        }
        let place = short
            .map_or_else(|| PositionData::of(position).in_words(), |short| short.words.clone());
        body.outcome(format!("At {place}, {}.", verdict(game, position)));
        winning_moves(body, game, position);
        body.paragraph(game.theory());
        calculation(body, game.calculation(position));
    })
}

fn verdict<G: Variant>(game: &G, position: &G::Position) -> &'static str {
    match (game.is_over(position), game.value(position)) {
        (false, Value::Win) => "the player to move wins",
        (false, Value::Loss) => "the player to move loses, whatever they take",
        (true, Value::Win) => "the game is over, and the player who moved last has lost",
        (true, Value::Loss) => "the game is over, and the player who moved last has won",
    }
}

fn winning_moves<G: Variant>(body: &mut Body, game: &G, position: &G::Position) {
    let line = |mv| {
        let left = game.explain_after(position, mv);
        format!("take {}, leaving {left}\n", MoveData::of(position, mv))
    };
    let lines: String = game.winning_moves(position).map(line).collect();
    if !lines.is_empty() {
        body.paragraph("The winning moves:");
        body.verbatim(lines);
    }
}

fn calculation(body: &mut Body, Calculation { table, remark }: Calculation) {
    if let [titles, rows @ ..] = &table[..] {
        body.table(Table::default().text(&titles[..1]).figures(&titles[1..]).rows(rows.to_vec()));
    }
    if let Some(remark) = remark {
        body.paragraph(remark);
    }
}

/// The solution of every position, which may be millions of lines.
pub fn of_game(rules: &Rules) -> Result<Document<'_>, TooManyPositions> {
    with_game!(rules, |game| whole_table(game))
}

fn whole_table<G: Variant>(game: &G) -> Result<Document<'_>, TooManyPositions> {
    let pieces = game.table_text()?;
    Ok(Document::new(move |body| {
        body.title(game.rules().to_string());
        body.outcome(match &MoveData::winning(game, &game.start())[..] {
            [] => "The second player wins.".into(),
            moves => format!("The first player wins, by taking {}.", list(moves, "or")),
        });
        body.paragraph(game.theory());
        body.each(pieces, |body, piece| match piece {
            TableText::Paragraph(text) => body.paragraph(text),
            TableText::Line(line) => body.add(Block::Line(line)),
            TableText::Blank => body.add(Block::BlankLine),
        });
    }))
}
