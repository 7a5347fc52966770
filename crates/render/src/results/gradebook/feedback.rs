//! A student's page of feedback, which names no classmate.

use ishitori_analysis::compare::ClassStatus;
use ishitori_analysis::course::Hints;
use ishitori_analysis::grades::ClassTournament;
use ishitori_analysis::text::{count, percent, plural};
use ishitori_core::Seat;

use super::row::GradeRow;
use crate::document::{Block, Body, Document, ShownGame};
use crate::results::comparison::{View, first_advice, guarded, opening};
use crate::results::game::{self, MOST_ROWS};
use crate::results::tournament::range;
use crate::results::{assignment, entered, mending};

pub fn document<'a>(
    row: &'a GradeRow,
    class: Option<&'a ClassTournament>,
    hints: Hints,
) -> Document<'a> {
    Document::new(move |body| {
        body.title(format!("Feedback for {}", row.bot));
        outline(body, row, hints);
        if !row.later_parts.is_empty() {
            assignment::part_heading(body, &row.points.parts[0].event);
        }
        opening_of_first_part(body, row, hints);
        standing(body, row, class);
        details_of_first_part(body, row, hints);
        // The winner's moves give the theory away, and so do the remarks on the loser's.
        let game = class.filter(|_| hints == Hints::All).and_then(|class| lost_game(row, class));
        if let Some(game) = game {
            body.add(Block::Game(game));
        }
        for (part, grade) in row.points.parts[1..].iter().zip(&row.later_parts) {
            assignment::part_heading(body, &part.event);
            assignment::one_part(body, grade, View::of_student(hints));
        }
    })
}

/// What holds for the whole submission.
pub fn outline(body: &mut Body, row: &GradeRow, hints: Hints) {
    let first = match (&row.comparison, &row.failure) {
        (Some(found), _) => first_advice(found, hints),
        (None, Some(fault)) => Some(mending::cause_of_failure(fault)),
        (None, None) => row.refusal.clone(),
    };
    let later = row.later_parts.iter().map(|part| assignment::advice_on_part(part, hints));
    // Without a bot there are no parts to tell apart, and the one cause follows at once.
    let advice = [first].into_iter().chain(later).filter(|_| !row.later_parts.is_empty());
    assignment::total(body, &row.points, advice);
    if let Some(remark) = &row.remark {
        body.paragraph(remark);
    }
}

pub fn first_part(body: &mut Body, row: &GradeRow, hints: Hints) {
    opening_of_first_part(body, row, hints);
    details_of_first_part(body, row, hints);
}

fn opening_of_first_part(body: &mut Body, row: &GradeRow, hints: Hints) {
    if let Some(found) = &row.comparison {
        return opening::lay_out(body, found, View::of_student(hints));
    }
    body.outcome(format!("Score: {}. {}", percent(row.score), row.verdict));
    row.failure.iter().for_each(|fault| mending::failure(body, fault));
    row.refusal.iter().for_each(|why| mending::lay_out(body, why, None));
    row.entry.iter().for_each(|entry| entered::lay_out(body, entry, true));
}

fn details_of_first_part(body: &mut Body, row: &GradeRow, hints: Hints) {
    if let Some(found) = &row.comparison {
        guarded::details(body, found, View::of_student(hints));
    }
}

/// The bot's place and alias, or why it has none.
fn standing(body: &mut Body, row: &GradeRow, class: Option<&ClassTournament>) {
    let Some(place) = class.and_then(|class| place(row, class)) else {
        return why_no_place(row, class).into_iter().for_each(|sentence| body.paragraph(sentence));
    };
    // The place is a paragraph of its own, since late work may have it replaced.
    body.paragraph(place);
    if let Some(alias) = &row.alias {
        body.paragraph(format!("Its alias in the standings is {alias}."));
    }
}

/// `None` for a lone submission, which has no class to speak of.
fn why_no_place(row: &GradeRow, class: Option<&ClassTournament>) -> Option<String> {
    let reason = match row.status {
        _ if class.is_none() && row.alias.is_none() => return None,
        ClassStatus::Missing => "no bot was found in it",
        ClassStatus::Broken => "its bot cannot start",
        ClassStatus::Declined => "its bot does not play these rules",
        ClassStatus::Partial => "asking stopped before all its bot's moves were known",
        ClassStatus::Clean | ClassStatus::Mistakes | ClassStatus::Faults => {
            "none was held when it was graded"
        }
    };
    Some(format!("This submission has no place in the class tournament, since {reason}."))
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
