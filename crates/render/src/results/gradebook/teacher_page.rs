//! The teacher's own page: submissions to review by hand, how the class did, and every student.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use ishitori_analysis::compare::{ClassStatus, Comparison};
use ishitori_analysis::course::{GradeRow, Gradebook, PartResult};
use ishitori_analysis::policy::{Cutoff, Randomness};
use ishitori_analysis::sorting::Sort;
use ishitori_analysis::text::{count, list, percent, plural, points, quoted};

use super::{concerns, summary, wording};
use crate::document::{Block, Body, Document, Level, Table, or_dash};
use crate::results::comparison::shared_causes;

/// The number of histogram bins for shares of the points below 100%.
const BANDS: usize = 10;
/// The length of the longest bar, in characters.
const LONGEST_BAR: usize = 24;

pub fn document(book: &Gradebook) -> Document<'_> {
    Document::new(move |body| {
        let rows = &book.rows;
        let counted = Vec::from_iter(rows.iter().filter(|row| row.counted_share().is_some()));
        body.title("The class's grades");
        body.names(rows.iter().map(|row| &row.bot));
        body.aside("This page is for the teacher alone. The page for the class is index.html.");
        manual_review(body, rows);
        body.heading("Points");
        body.outcome(overview(&counted));
        body.table(spread(&counted));
        commonest_causes(body, &counted);
        same_play(body, rows);
        body.heading("Every student");
        body.table(every_student(rows));
    })
}

fn manual_review(body: &mut Body, rows: &[GradeRow]) {
    let concerns = concerns::by_cause(rows);
    body.heading("Who needs a look by hand");
    if concerns.is_empty() {
        body.paragraph("Nobody.");
    }
    for (concern, students) in concerns {
        let title =
            format!("{}: {}", concerns::title(concern), plural(students.len() as u64, "student"));
        body.add(Block::Heading(Level::Minor, title));
        body.aside(concerns::advice(concern));
        let line = |(row, detail): (&GradeRow, String)| {
            vec![row.bot.clone(), or_dash(row.points.points, points), detail]
        };
        let table = Table::default().figures(["student", "points"]).text(["what happened"]);
        body.table(table.rows(students.into_iter().map(line)));
    }
}

fn overview(rows: &[&GradeRow]) -> String {
    let mut all: Vec<f64> = rows.iter().filter_map(|row| row.points.points).collect();
    all.order_by(f64::total_cmp);
    let Some(last) = all.len().checked_sub(1) else { return "No submission has points.".into() };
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

/// One bin of the histogram.
struct Band {
    label: String,
    students: usize,
}

fn spread(rows: &[&GradeRow]) -> Table {
    let share = |row: &&GradeRow| row.counted_share().filter(|&share| row.has_run() || share > 0.0);
    let scores = rows.iter().filter_map(share);
    let band = |index: usize| {
        let from = 100 * index / BANDS;
        let label = match index {
            BANDS => "100%".into(),
            _ => format!("{from}% to under {}%", from + 100 / BANDS),
        };
        let is_within = |score: &f64| ((score * BANDS as f64 + 1e-9) as usize).min(BANDS) == index;
        Band { label, students: scores.clone().filter(is_within).count() }
    };
    let mut bands: Vec<Band> = (0..=BANDS).rev().map(band).collect();
    bands.push(Band { label: "did not run".into(), students: rows.len() - scores.count() });
    let most = bands.iter().map(|band| band.students).fold(LONGEST_BAR, usize::max);
    let row = |Band { label, students }| {
        vec![label, count(students as u64), "█".repeat((students * LONGEST_BAR).div_ceil(most))]
    };
    Table::default()
        .text(["points"])
        .figures(["students"])
        .text([""])
        .rows(bands.into_iter().map(row))
}

fn commonest_causes(body: &mut Body, rows: &[&GradeRow]) {
    let mut students_by_cause: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for row in rows {
        for cause in BTreeSet::from_iter(row.results().iter().flat_map(causes)) {
            students_by_cause.entry(cause).or_default().push(&row.bot);
        }
    }
    if students_by_cause.is_empty() {
        return;
    }
    let mut all = Vec::from_iter(students_by_cause);
    all.order_by_key(|(_, students)| Reverse(students.len()));
    let lines = all
        .into_iter()
        .map(|(cause, students)| vec![count(students.len() as u64), cause, list(students, "and")]);
    body.heading("The commonest causes");
    body.table(Table::default().figures(["students"]).text(["cause", "who"]).rows(lines));
}

/// What went wrong in one part, worded identically for all bots with the same problem.
fn causes(result: &PartResult) -> Vec<String> {
    let wording = wording::describe(result);
    match result.comparison() {
        Some(found) => causes_in_part(found),
        None if result.status().has_run() => Vec::from_iter(wording.and_then(|it| it.finding)),
        None => Vec::from_iter(wording.map(|it| it.verdict)),
    }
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
        vec![number.to_string(), or_dash(students[0].score, percent), list(names, "and")]
    });
    body.heading("The same play");
    body.aside(
        "These bots gave the same answers wherever they were asked, in every part. That accuses nobody: programs \
         that follow one method play alike.",
    );
    body.table(Table::default().figures(["same_play", "score"]).text(["who"]).rows(lines));
}

fn every_student(rows: &[GradeRow]) -> Table {
    let line = |row: &GradeRow| [summary::table_row(row), vec![notes(row).join(" ")]].concat();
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
    if let Some(adjustment) = &row.adjustment {
        let before = adjustment.points_before.filter(|&before| Some(before) != row.points.points);
        notes.extend(before.map(|before| format!("Adjusted from {} points.", points(before))));
        notes.extend(adjustment.reason.as_ref().map(|reason| format!("Your note: {reason}")));
    }
    for entry in row.results().iter().flat_map(|result| &result.entry) {
        let graded = entry.in_words().map(|words| format!("Graded: {words}."));
        for note in
            graded.into_iter().chain(entry.notes.iter().map(|note| format!("Note: {note}.")))
        {
            if !notes.contains(&note) {
                notes.push(note);
            }
        }
    }
    notes.extend(row.finding.clone());
    let label = if row.status == ClassStatus::Faults { "First fault" } else { "Cause" };
    notes.extend(row.detail.as_ref().map(|detail| format!("{label}: {detail}.")));
    let parts = row.points.parts.iter().filter(|_| row.points.parts.len() > 1);
    for part in parts.filter(|part| part.status != ClassStatus::Clean) {
        let earned =
            format!("{} of {} points", or_dash(part.points, points), points(part.max_points));
        notes.push(format!("In {}: {}, {earned}.", quoted(&part.event), part.status));
    }
    if row.chance == Some(Randomness::Unseeded) {
        notes.push("Its score may not repeat.".into());
    }
    notes
}
