//! A bot's points in an assignment, and how it did in each part.

use ishitori_analysis::course::{Assignment, Hints, PartPoints, Points};
use ishitori_analysis::grades::BotGrade;
use ishitori_analysis::plan::Bot;
use ishitori_analysis::text::{percent, points};

use super::comparison::guarded;
use crate::document::{Block, Body, Document, Entry, Evidence, Level, Table};

/// One bot against best play in every part.
pub fn document<'a>(assignment: &'a Assignment, grade: &'a BotGrade, bot: &'a Bot) -> Document<'a> {
    Document::new(move |body| {
        let task = assignment.title.as_deref().unwrap_or("the assignment");
        body.title(format!("{} in {task}", bot.name));
        // A web page may be passed on, and a command would show the paths on this machine.
        let reproducible = (!body.is_web_page()).then_some(bot);
        for (part, grade) in assignment.parts.iter().zip(grade.parts()) {
            part_heading(body, &part.name);
            one_part(body, grade, reproducible, assignment.hints);
        }
        body.heading("Points");
        total(body, &Points::new(assignment, Some(grade)));
    })
}

pub(super) fn part_heading(body: &mut Body, name: &str) {
    body.add(Block::Heading(Level::Major, format!("Part: {name}")));
}

pub(super) fn one_part(body: &mut Body, grade: &BotGrade, bot: Option<&Bot>, hints: Hints) {
    match &grade.comparison {
        Some(found) => {
            guarded::overview(body, found, hints);
            guarded::details(body, found, bot, hints);
        }
        None => {
            let reason = grade.entry.detail.as_deref().unwrap_or_default();
            let evidence = Evidence { fault: grade.entry.fault.clone(), reproduce: None };
            body.entry(Entry {
                evidence,
                ..Entry::new(format!("It does not play this part: {reason}."))
            });
        }
    }
}

/// The points, and how they come about.
pub(super) fn total(body: &mut Body, all: &Points) {
    if all.parts.len() > 1 {
        let row = |part: &PartPoints| {
            let worth = out_of(part.points, part.max_points);
            vec![part.event.clone(), part.status.to_string(), percent(part.score), worth]
        };
        let table = Table::default().text(["part", "status"]).figures(["score", "points"]);
        body.table(table.rows(all.parts.iter().map(row)));
    }
    all.parts.iter().filter_map(penalty).for_each(|sentence| body.paragraph(sentence));
    body.outcome(format!("Points: {}.", out_of(all.points, all.max_points)));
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
