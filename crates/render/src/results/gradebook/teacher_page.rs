//! The teacher's own page: how the class did, what went wrong most often, and every student.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use ishitori_analysis::compare::{ClassStatus, Comparison};
use ishitori_analysis::policy::{Chance, Cutoff};
use ishitori_analysis::text::{count, list_some, percent, plural, points, quoted};

use super::row::GradeRow;
use crate::document::{Body, Document, Table, or_dash};
use crate::results::comparison::shared_causes;

/// Scores below 100% are counted in so many bands.
const BANDS: usize = 10;
/// The length of the longest bar, in characters.
const LONGEST_BAR: usize = 24;
const MOST_CAUSES: usize = 12;
/// How many students are named for one cause, or for one play.
const MOST_NAMED: usize = 8;

pub fn document(rows: &[GradeRow]) -> Document<'_> {
    Document::new(move |body| {
        body.title("The class's grades");
        body.names(rows.iter().map(|row| &row.bot));
        body.aside("This page is for the teacher alone. The page for the class is index.html.");
        body.outcome(overview(rows));
        body.heading("Scores");
        if let Some([first, _, ..]) = rows.first().map(|row| &row.points.parts[..]) {
            body.aside(format!(
                "Points are of all parts. Each score, status and place is of {} alone.",
                quoted(&first.event)
            ));
        }
        body.table(spread(rows));
        commonest_causes(body, rows);
        same_play(body, rows);
        body.heading("Every student");
        body.table(every_student(rows));
    })
}

fn overview(rows: &[GradeRow]) -> String {
    let mut all: Vec<f64> = rows.iter().map(|row| row.points.points).collect();
    all.sort_by(f64::total_cmp);
    let Some(last) = all.len().checked_sub(1) else { return "No submissions.".into() };
    let median = (all[last / 2] + all[last.div_ceil(2)]) / 2.0;
    let mean = all.iter().sum::<f64>() / all.len() as f64;
    let ran = rows.iter().filter(|row| row.has_run()).count();
    format!(
        "{}, of which {} ran. The median is {} of {} points, and the mean {}.",
        plural(rows.len() as u64, "submission"),
        count(ran as u64),
        points(median),
        points(rows[0].points.max_points),
        points(mean)
    )
}

/// The scores of one line of the spread.
struct Band {
    label: String,
    students: usize,
}

fn spread(rows: &[GradeRow]) -> Table {
    let scores = rows.iter().filter(|row| row.has_run()).map(|row| row.score);
    let band = |index: usize| {
        let from = 100 * index / BANDS;
        let label = match index {
            BANDS => "100%".into(),
            _ => format!("{from}% to under {}%", from + 100 / BANDS),
        };
        let is_within = |score: &f64| (score * BANDS as f64) as usize == index;
        Band { label, students: scores.clone().filter(is_within).count() }
    };
    let mut bands: Vec<Band> = (0..=BANDS).rev().map(band).collect();
    bands.push(Band { label: "did not run".into(), students: rows.len() - scores.count() });
    let most = bands.iter().map(|band| band.students).fold(LONGEST_BAR, usize::max);
    let row = |Band { label, students }| {
        vec![label, count(students as u64), "█".repeat((students * LONGEST_BAR).div_ceil(most))]
    };
    Table::default()
        .text(["score"])
        .figures(["students"])
        .text([""])
        .rows(bands.into_iter().map(row))
}

fn commonest_causes(body: &mut Body, rows: &[GradeRow]) {
    let mut students_by_cause: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for row in rows {
        for cause in causes(row) {
            students_by_cause.entry(cause).or_default().push(&row.bot);
        }
    }
    if students_by_cause.is_empty() {
        return;
    }
    let mut all = Vec::from_iter(students_by_cause);
    all.sort_by_key(|(_, students)| Reverse(students.len()));
    let lines = all.into_iter().take(MOST_CAUSES).map(|(cause, students)| {
        vec![count(students.len() as u64), cause, list_some(students.iter(), MOST_NAMED, "and")]
    });
    body.heading("The commonest causes");
    body.table(Table::default().figures(["students"]).text(["cause", "who"]).rows(lines));
}

/// What went wrong with a submission, in words that others with the same trouble share.
fn causes(row: &GradeRow) -> BTreeSet<String> {
    let Some(found) = &row.comparison else {
        // Of a bot that ran earlier, only its row is known.
        return BTreeSet::from_iter(if row.has_run() {
            row.finding.clone()
        } else {
            Some(row.verdict.clone())
        });
    };
    let later = row.later_parts.iter().filter_map(|grade| grade.comparison.as_ref());
    later.chain([found]).flat_map(causes_in_part).collect()
}

fn causes_in_part(found: &Comparison) -> Vec<String> {
    let summary = &found.summary;
    let groups = found.fault_groups.iter().filter(|_| summary.misreading.is_none());
    let forfeits = groups.map(|listed| format!("It forfeits ({}).", listed.group.first.kind));
    let cutoff = summary.cutoff.map(|cutoff| match cutoff {
        Cutoff::Faults => "It hangs or crashes too often to be asked everything.".into(),
        Cutoff::TimeBudget(_) => "It uses up its time budget.".into(),
    });
    forfeits.chain(cutoff).chain(shared_causes(summary)).collect()
}

fn same_play(body: &mut Body, rows: &[GradeRow]) {
    let mut students_by_play: BTreeMap<usize, Vec<&GradeRow>> = BTreeMap::new();
    for row in rows {
        if let Some(number) = row.same_play {
            students_by_play.entry(number).or_default().push(row);
        }
    }
    if students_by_play.is_empty() {
        return;
    }
    let lines = students_by_play.into_iter().map(|(number, students)| {
        let names = students.iter().map(|row| &row.bot);
        vec![number.to_string(), percent(students[0].score), list_some(names, MOST_NAMED, "and")]
    });
    body.heading("The same play");
    body.aside(
        "These bots gave the same answers wherever they were asked. That accuses nobody: programs \
         that follow one method play alike.",
    );
    body.table(Table::default().figures(["same_play", "score"]).text(["who"]).rows(lines));
}

fn every_student(rows: &[GradeRow]) -> Table {
    let line = |row: &GradeRow| {
        vec![
            row.bot.clone(),
            row.status.to_string(),
            points(row.points.points),
            percent(row.score),
            or_dash(row.place, |place| place.to_string()),
            notes(row).join(" "),
        ]
    };
    // Columns of figures are never wrapped, so long notes cannot squeeze the names.
    Table::default()
        .figures(["student", "status", "points", "score", "place"])
        .text(["notes"])
        .rows(rows.iter().map(line))
}

fn notes(row: &GradeRow) -> Vec<String> {
    let mut notes = Vec::new();
    notes.extend(row.id.as_ref().map(|id| format!("Id: {id}.")));
    notes.extend(row.alias.as_ref().map(|alias| format!("Alias: {alias}.")));
    notes.extend(row.late.then(|| "Late.".into()));
    if let Some(entry) = &row.entry {
        notes.extend(entry.in_words().map(|words| format!("Graded: {words}.")));
        notes.extend(entry.notes.iter().map(|note| format!("Note: {note}.")));
        notes.extend(entry.advice.iter().map(|advice| format!("{advice}.")));
    }
    notes.extend(row.finding.clone());
    let label = if row.status == ClassStatus::Faults { "First fault" } else { "Cause" };
    notes.extend(row.detail.as_ref().map(|detail| format!("{label}: {detail}.")));
    for part in row.points.parts.iter().skip(1).filter(|part| part.status != ClassStatus::Clean) {
        let earned = format!("{} of {} points", points(part.points), points(part.max_points));
        notes.push(format!("In {}: {}, {earned}.", quoted(&part.event), part.status));
    }
    if row.chance == Some(Chance::Unseeded) {
        notes.push("Its score may not repeat.".into());
    }
    notes
}
