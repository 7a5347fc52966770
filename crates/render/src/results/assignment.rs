//! A bot's points in an assignment, and how it did in each part.

use ishitori_analysis::compare::ClassEntry;
use ishitori_analysis::course::{Assignment, Hints, PartPoints, Points};
use ishitori_analysis::grades::BotGrade;
use ishitori_analysis::plan::Bot;
use ishitori_analysis::text::{percent, points};

use super::comparison::{View, first_advice, guarded, opening};
use super::{entered, mending};
use crate::document::{Block, Body, Document, Level, Table};

/// One bot against best play in every part.
pub fn document<'a>(assignment: &'a Assignment, grade: &'a BotGrade, bot: &'a Bot) -> Document<'a> {
    Document::new(move |body| {
        let task = assignment.title.as_deref().unwrap_or("the assignment");
        body.title(format!("{} in {task}", bot.name));
        let view =
            View { is_for_student: true, ..View::of_command(body, Some(bot), assignment.hints) };
        let advice = grade.parts().map(|part| advice_on_part(part, assignment.hints));
        total(body, &Points::new(assignment, Some(grade)), advice);
        for (part, grade) in assignment.parts.iter().zip(grade.parts()) {
            part_heading(body, &part.name);
            one_part(body, grade, view);
        }
    })
}

pub(super) fn part_heading(body: &mut Body, name: &str) {
    body.add(Block::Heading(Level::Major, format!("Part: {name}")));
}

pub(super) fn one_part(body: &mut Body, grade: &BotGrade, view: View) {
    if let Some(found) = &grade.comparison {
        opening::lay_out(body, found, view);
        return guarded::details(body, found, view);
    }
    body.outcome(format!("Score: {}. It does not play this part.", percent(0.0)));
    match &grade.entry.fault {
        Some(fault) => mending::failure(body, fault),
        None => refusal(&grade.entry).iter().for_each(|why| mending::lay_out(body, why, None)),
    }
    entered::lay_out(body, &grade.entry.entry, view.is_for_student);
}

/// Why a bot declines the rules, and what a student can do about it.
pub(super) fn refusal(entry: &ClassEntry) -> Option<String> {
    let refusal = entry.refusal.clone()?.for_student();
    Some(format!("It declines these rules: {}.", refusal.in_one_line()))
}

/// The one thing to mend in a part.
pub(super) fn advice_on_part(grade: &BotGrade, hints: Hints) -> Option<String> {
    match (&grade.comparison, &grade.entry.fault) {
        (Some(found), _) => first_advice(found, hints),
        (None, Some(fault)) => Some(mending::cause_of_failure(fault)),
        (None, None) => refusal(&grade.entry),
    }
}

/// The points, and how they come about. Of several parts' `advice`, this gives that of the part
/// which loses the most points.
pub(super) fn total(body: &mut Body, all: &Points, advice: impl Iterator<Item = Option<String>>) {
    body.outcome(format!("Points: {}.", out_of(all.points, all.max_points)));
    if all.parts.len() > 1 {
        let advised = all.parts.iter().zip(advice).filter_map(|(part, text)| Some((part, text?)));
        let kept = |part: &PartPoints| part.points - part.max_points;
        if let Some((part, text)) = advised.min_by(|a, b| kept(a.0).total_cmp(&kept(b.0))) {
            let place = format!("That is in the part {}, which loses the most points.", part.event);
            mending::lay_out(body, &format!("{text} {place}"), None);
        }
        let row = |part: &PartPoints| {
            let worth = out_of(part.points, part.max_points);
            vec![part.event.clone(), part.status.to_string(), percent(part.score), worth]
        };
        let table = Table::default().text(["part", "status"]).figures(["score", "points"]);
        body.table(table.rows(all.parts.iter().map(row)));
    }
    all.parts.iter().filter_map(penalty).for_each(|sentence| body.paragraph(sentence));
}

pub(super) fn penalty(part: &PartPoints) -> Option<String> {
    (part.penalty > 0.0).then(|| {
        format!(
            "The points for {} are {} lower, since it forfeits where no move wins. It must still \
             make a legal move there.",
            part.event,
            points(part.penalty)
        )
    })
}

fn out_of(earned: f64, most: f64) -> String {
    format!("{} of {}", points(earned), points(most))
}
