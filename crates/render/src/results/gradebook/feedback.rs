//! A student's page of feedback, which names no classmate.

use ishitori_analysis::compare::{CANNOT_START, Summary};
use ishitori_analysis::course::Hints;
use ishitori_analysis::grades::ClassTournament;
use ishitori_analysis::policy::Cutoff;
use ishitori_analysis::text::{count, duration, percent, plural};
use ishitori_core::Seat;

use super::row::GradeRow;
use crate::document::{Block, Body, Document, Entry, Evidence, ShownGame};
use crate::results::comparison::guarded;
use crate::results::game::{self, MOST_ROWS};
use crate::results::tournament::range;
use crate::results::{assignment, entered};

pub fn document<'a>(
    row: &'a GradeRow,
    class: Option<&'a ClassTournament>,
    hints: Hints,
) -> Document<'a> {
    Document::new(move |body| {
        body.title(format!("Feedback for {}", row.bot));
        outline(body, row);
        if let Some(sentence) = class.and_then(|class| place(row, class)) {
            body.paragraph(sentence);
        }
        if let Some(alias) = &row.alias {
            body.paragraph(format!("Its alias in the standings is {alias}."));
        }
        if !row.later_parts.is_empty() {
            assignment::part_heading(body, &row.points.parts[0].event);
        }
        first_part(body, row, hints);
        // The winner's moves give the theory away, and so do the remarks on the loser's.
        let game = class.filter(|_| hints == Hints::All).and_then(|class| lost_game(row, class));
        if let Some(game) = game {
            body.add(Block::Game(game));
        }
        for (part, grade) in row.points.parts[1..].iter().zip(&row.later_parts) {
            assignment::part_heading(body, &part.event);
            assignment::one_part(body, grade, None, hints);
        }
    })
}

/// What holds for the whole submission.
pub fn outline(body: &mut Body, row: &GradeRow) {
    assignment::total(body, &row.points);
    if let Some(remark) = &row.remark {
        body.paragraph(remark);
    }
}

pub fn first_part(body: &mut Body, row: &GradeRow, hints: Hints) {
    match &row.comparison {
        Some(found) => guarded::overview(body, found, hints),
        None => {
            row.entry.iter().for_each(|entry| entered::lay_out(body, entry));
            body.outcome(&row.verdict);
        }
    }
    why_it_does_not_run(body, row);
    score(body, row);
    if let Some(found) = &row.comparison {
        guarded::details(body, found, None, hints);
    }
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
    if let Some(sentences) = row.comparison.as_ref().and_then(|found| why_partial(&found.summary)) {
        body.paragraph(sentences);
    }
}

fn why_partial(summary: &Summary) -> Option<String> {
    let cause = match summary.cutoff? {
        Cutoff::Faults => "It hung or crashed so often that asking stopped.".into(),
        Cutoff::TimeBudget(budget) => format!(
            "Each submission has {} for all its answers together, and this one used that up.",
            duration(budget)
        ),
    };
    let positions = plural(summary.all_positions, "position");
    let effect = if summary.positions < summary.all_positions {
        format!(
            "It was asked about only {} of the {positions}. The others count as wrong in the score",
            count(summary.positions)
        )
    } else {
        format!("It answered at all {positions}, but not as often as planned. Those answers count")
    };
    Some(format!("{cause} {effect}, and it is left out of the class tournament."))
}

pub fn place(row: &GradeRow, class: &ClassTournament) -> Option<String> {
    let standing = class.standing(row.index?)?;
    let others = class.standings.iter().filter(|other| other.place == standing.place).count() - 1;
    let shared = match others {
        0 => String::new(),
        others => format!(", shared with {}", plural(others as u64, "other bot")),
    };
    let doubt = standing.interval.map(|interval| format!(" (95% interval: {})", range(interval)));
    Some(format!(
        "Place {} of {} in the class tournament{shared}. It wins {} of its games there{}.",
        standing.place,
        count(class.standings.len() as u64),
        percent(standing.win_rate),
        doubt.unwrap_or_default()
    ))
}

fn lost_game(row: &GradeRow, class: &ClassTournament) -> Option<ShownGame> {
    let log = &class.lost_game(class.standing(row.index?)?)?.log;
    let names = Seat::BOTH
        .map(|seat| if seat == log.winner { "a classmate's bot" } else { row.bot.as_str() });
    Some(game::show(&class.rules, "A game that it lost".into(), names, log, MOST_ROWS))
}
