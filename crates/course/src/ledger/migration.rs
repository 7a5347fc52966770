//! Reading the folders of earlier releases: with a ledger of version 1, or with none.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use ishitori_analysis::compare::{ClassStatus, Measure};
use ishitori_analysis::course::{
    Figures, Layout, MigratedFeedback, PartOutcome, PartResult, Wording, Work,
};
use ishitori_analysis::plan::Entry;
use ishitori_analysis::policy::{Randomness, StoredPlay};
use ishitori_analysis::stats::Estimate;
use ishitori_analysis::stored::Compressed;
use ishitori_render::gradebook::CLASS_FILES;
use regex_lite::Regex;
use serde::Deserialize;

use super::file::{Identity, Ledger, Manifest, Record};
use super::terms::Terms;
use crate::upload::{FEEDBACK_ZIP, FILLED_SHEET};

#[derive(Deserialize)]
struct OldLedger {
    layout: Layout,
    terms: BTreeMap<String, String>,
    students: Vec<OldRecord>,
}

#[derive(Deserialize)]
struct OldRecord {
    #[serde(flatten)]
    identity: Identity,
    row: OldRow,
    feedback_text: Option<String>,
    /// The answers in the first part.
    play: Option<StoredPlay>,
}

/// A row of a version 1 ledger. Except for the points and `parts`, it describes the first part.
#[derive(Deserialize)]
struct OldRow {
    #[serde(flatten)]
    wording: Wording,
    faults: Option<u64>,
    against_perfect: Option<f64>,
    against_random: Option<f64>,
    detail: Option<String>,
    entry: Option<Entry>,
    late: bool,
    chance: Option<Randomness>,
    points: f64,
    max_points: f64,
    parts: Vec<OldPart>,
}

#[derive(Deserialize)]
struct OldPart {
    event: String,
    /// The accuracy, which was the only measure.
    score: f64,
    status: ClassStatus,
    penalty: f64,
}

pub fn from_version_1(json: &[u8], dir: &Path) -> Result<Ledger> {
    let OldLedger { layout, terms, students } = serde_json::from_slice(json)?;
    let term = |what: &str| terms.get(what).cloned().with_context(|| format!("it lacks `{what}`"));
    let hints = serde_json::from_value(term("hints")?.into())?;
    let parts = &students.first().context("it has no students")?.row.parts;
    let others =
        [("rules", term("rules")?), ("seed", term("--seed")?), ("samples", term("--samples")?)];
    let new_terms = Terms {
        part_names: parts.iter().map(|part| part.event.clone()).collect(),
        measures: vec![Measure::Accuracy; parts.len()],
        others: others.into_iter().map(|(what, words)| (what.into(), words)).collect(),
    };
    // Strip the points and the rank from old feedback: they may change, and the new page has them.
    let in_page = Regex::new(r"<p[^>]*>(Points: [\d.]+|Place \d+) of [^<]*</p>")?;
    let in_text = Regex::new(r"(?m)^(Feedback for |Points: [\d.]+ of |Place \d+ of )(.+\n)+\n?")?;
    let record = |OldRecord { identity, row, feedback_text, play }| {
        let page = fs::read_to_string(dir.join(identity.page())).ok();
        let migrated_feedback = Some(MigratedFeedback {
            hints,
            page: page
                .map(|page| Compressed::new(&in_page.replace_all(&page, "").into_owned()).into()),
            text: feedback_text.map(|text| in_text.replace_all(&text, "").into_owned()),
        });
        Record {
            identity,
            is_late_in_download: row.late,
            is_late_in_sheet: false,
            uploaded: vec![row.points / row.max_points],
            work: Work { parts: results(row, play), remark: None, migrated_feedback }.into(),
        }
    };
    Ok(Ledger {
        version: Ledger::VERSION,
        layout,
        terms: new_terms,
        hints,
        is_anonymous: term("--anonymous")? == "on",
        played: Vec::new(),
        written: without_hashes(students.iter().map(|student| student.identity.page())),
        students: students.into_iter().map(record).collect(),
    })
}

fn results(row: OldRow, mut play: Option<StoredPlay>) -> Vec<PartResult> {
    let result = |(index, part): (usize, &OldPart)| {
        let first = Some(&row).filter(|_| index == 0);
        let figures = Figures {
            status: part.status,
            measured: Estimate::exact(part.score),
            accuracy: part.score,
            forfeits_when_lost: part.penalty > 0.0,
            faults: first.and_then(|row| row.faults),
            against_perfect: first.and_then(|row| row.against_perfect).map(Estimate::exact),
            against_random: first.and_then(|row| row.against_random).map(Estimate::exact),
            chance: first.and_then(|row| row.chance),
            detail: first.and_then(|row| row.detail.clone()),
        };
        PartResult {
            entry: first.and_then(|row| row.entry.clone()),
            outcome: PartOutcome::Migrated(figures.into(), first.map(|row| row.wording.clone())),
            play: play.take(),
        }
    };
    row.parts.iter().enumerate().map(result).collect()
}

/// The students and the files of a folder without a ledger. `None` if it has no gradebook of ours.
pub fn from_gradebook(dir: &Path) -> Option<(Vec<Record>, Manifest)> {
    #[derive(Deserialize)]
    struct Row {
        bot: String,
        id: Option<String>,
        alias: String,
        feedback: String,
    }
    let mut reader = csv::Reader::from_path(dir.join("grades.csv")).ok()?;
    let rows = reader.deserialize().collect::<Result<Vec<Row>, _>>().ok()?;
    let written = without_hashes(rows.iter().map(|row| row.feedback.clone()));
    let record = |Row { bot, id, alias, .. }| Record {
        identity: Identity { name: bot, id, alias, ..Identity::default() },
        ..Record::default()
    };
    (!rows.is_empty()).then(|| (rows.into_iter().map(record).collect(), written))
}

fn without_hashes(pages: impl Iterator<Item = String>) -> Manifest {
    let fixed = CLASS_FILES.into_iter().chain([FILLED_SHEET, FEEDBACK_ZIP]).map(String::from);
    fixed.chain(pages).map(|path| (path, None)).collect()
}
