//! Recorded games, move by move.

use std::iter::from_fn;

use ishitori_analysis::games::{GradedMove, Replay};
use ishitori_analysis::text::list;
use ishitori_analysis::text::moves::Named;
use ishitori_core::Grade;

use super::game::{self, Grading, MOST_ROWS};
use crate::document::{Block, Body, Document, Group, Table};

/// A long game is laid out in tables of this many moves, so that only one is held at a time.
const MOVES_A_TABLE: usize = 5000;
/// How many of the winning moves are named beside a blunder.
const MOST_WINNING: usize = 3;

/// Each game is written before the next is read.
pub fn document(games: &mut dyn Iterator<Item = Replay>) -> Document<'_> {
    Document::new(|body| {
        let mut games = games.peekable();
        body.web_title("Ishitori games");
        if body.is_web_page() && games.peek().is_none() {
            body.paragraph("No game matches.");
            return;
        }
        body.group(Group::SideBySide, |body| {
            body.each(games, |body, replay| {
                body.group(Group::Column, |body| one_game(body, &replay))
            });
        });
    })
}

fn one_game(body: &mut Body, replay: &Replay) {
    let names = replay.names.each_ref().map(String::as_str);
    let [first, second] = names;
    let Replay { event, rules, log, .. } = replay;
    let title = format!("Event {event}, game {}: {first} against {second}", log.number + 1);
    if body.is_web_page() {
        let shown = game::show(Grading::EveryBlunder, rules, title, names, log, MOST_ROWS);
        body.add(Block::Game(shown));
    } else {
        body.heading(title);
        body.each(move_tables(replay), Body::table);
        body.paragraph(format!("{} {}", replay.result(), game::cause_of_loss(rules, names, log)));
    }
    if let Some(fault) = &replay.fault {
        body.add(Block::Fault(fault.clone()));
    }
    body.add(Block::BlankLine);
}

fn move_tables(replay: &Replay) -> impl Iterator<Item = Table> {
    let mut rows =
        (1..).zip(replay.moves()).map(|(number, step)| move_row(number, step)).peekable();
    from_fn(move || {
        rows.peek()?;
        let table = Table::default().figures(["#"]).text([
            "bot",
            "position",
            "takes",
            "grade",
            "would have won",
        ]);
        Some(table.rows(rows.by_ref().take(MOVES_A_TABLE)))
    })
}

fn move_row(number: u64, step: GradedMove) -> Vec<String> {
    let would_have_won = match step.grade {
        Grade::Blunder => list(step.winning.iter().take(MOST_WINNING), "or"),
        Grade::Winning | Grade::Lost => String::new(),
    };
    vec![
        number.to_string(),
        step.bot,
        step.position.to_string(),
        step.mv.to_string(),
        step.grade.name().into(),
        would_have_won,
    ]
}
