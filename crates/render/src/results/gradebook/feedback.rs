//! A student's page of feedback, which names no classmate.

use ishitori_analysis::compare::CANNOT_START;
use ishitori_analysis::report::EventReport;
use ishitori_analysis::text::{count, percent, plural};
use ishitori_core::Seat;

use super::row::GradeRow;
use crate::document::{Block, Body, Document, Entry, Evidence, ShownGame, or_dash};
use crate::results::comparison;
use crate::results::game::{self, MOST_ROWS};
use crate::results::tournament::win_rate_interval;

/// `event` is the class tournament, if there was one.
pub fn document<'a>(row: &'a GradeRow, event: Option<&'a EventReport>) -> Document<'a> {
    Document::new(move |body| {
        body.title(format!("Feedback for {}", row.bot));
        match &row.comparison {
            Some(found) => comparison::overview(body, found),
            None => body.outcome(&row.verdict),
        }
        why_it_does_not_run(body, row);
        if let Some(remark) = &row.remark {
            body.paragraph(remark);
        }
        score(body, row);
        if let Some(sentence) = event.and_then(|event| place(row, event)) {
            body.paragraph(sentence);
        }
        if let Some(alias) = &row.alias {
            body.paragraph(format!("Its alias in the standings is {alias}."));
        }
        if let Some(found) = &row.comparison {
            comparison::details(body, found, None);
        }
        if let Some(game) = event.and_then(|event| lost_game(row, event)) {
            body.add(Block::Game(game));
        }
    })
}

fn why_it_does_not_run(body: &mut Body, row: &GradeRow) {
    if let Some(fault) = &row.failure {
        let cause = format!("The cause: {}.", fault.detail.trim_start_matches(CANNOT_START));
        let evidence = Evidence { fault: Some(fault.clone()), reproduce: None };
        body.entry(Entry { evidence, ..Entry::new(cause) });
    } else if let Some(reason) = row.detail.as_ref().filter(|_| row.comparison.is_none()) {
        body.paragraph(format!("The reason: {reason}."));
    }
}

fn score(body: &mut Body, row: &GradeRow) {
    body.paragraph(format!("Score: {}.", percent(row.score)));
    if let Some(partial) = row.comparison.as_ref().filter(|found| !found.summary.complete) {
        body.paragraph(format!(
            "It hung or crashed so often that it was asked about only {} of the {}. The others \
             count as wrong in the score, and it is left out of the class tournament.",
            count(partial.summary.positions),
            plural(partial.summary.all_positions, "position")
        ));
    }
}

fn place(row: &GradeRow, event: &EventReport) -> Option<String> {
    let standing = event.standing(row.public_name())?;
    Some(format!(
        "Place {} of {} in the class tournament, with {} of its games won (95% interval: {}).",
        standing.rank,
        count(event.standings.len() as u64),
        or_dash(standing.win_rate, percent),
        win_rate_interval(standing)
    ))
}

fn lost_game(row: &GradeRow, event: &EventReport) -> Option<ShownGame> {
    let standing = event.standing(row.public_name())?;
    let log = &event.examples.get(standing.index)?.loss.as_ref()?.log;
    let names = Seat::BOTH
        .map(|seat| if seat == log.winner { "a classmate's bot" } else { row.bot.as_str() });
    Some(game::show(&event.rules, "A game that it lost".into(), names, log, MOST_ROWS))
}
