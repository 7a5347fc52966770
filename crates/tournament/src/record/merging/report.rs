//! The report on all the games of some records.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use ishitori_analysis::progress::Observer;
use ishitori_analysis::report::Report;
use ishitori_analysis::text::{list_some, plural};

use super::conflicts::settle_conflicts;
use super::merged::Merged;
use crate::record::reading::{GameKey, Reader};

const MOST_SHARDS_NAMED: usize = 20;

pub fn report(records: &[PathBuf], keep_samples: bool, observer: &dyn Observer) -> Result<Report> {
    let mut merged = merge(records, keep_samples, HashMap::new(), observer)?;
    // A pipe can be read only once.
    if merged.repeats > 0 && records.iter().all(|path| path.is_file()) {
        let preferred = settle_conflicts(records, &merged, observer)?;
        if !preferred.is_empty() {
            merged = merge(records, keep_samples, preferred, observer)?;
        }
    } else if merged.repeats > 0 {
        observer.warn(
            "copies of a game are not compared when a record comes through a pipe; the first \
             counts\nhelp: give files, to be told of any that disagree",
        );
    }
    if merged.repeats > 0 {
        observer.note(&format!(
            "left out {} that had been counted already",
            plural(merged.repeats, "game")
        ));
    }
    let report = Report::played(&merged.plan, &merged.tallies, None);
    if report.missing_games() > 0 {
        observer.warn(&format!(
            "missing {}; {}",
            plural(report.missing_games(), "game"),
            advice(&merged)
        ));
    }
    Ok(report)
}

fn merge(
    records: &[PathBuf],
    keep_samples: bool,
    mut preferred: HashMap<GameKey, u64>,
    observer: &dyn Observer,
) -> Result<Merged> {
    let mut merged = None;
    let mut first_scoring = None;
    let is_first_reading = preferred.is_empty();
    for path in records {
        let mut reader = Reader::open(path, Some(observer))?;
        let begin =
            || Merged::new(&reader.plan, keep_samples).preferring(std::mem::take(&mut preferred));
        merged.get_or_insert_with(begin).absorb(&mut reader)?;
        ensure!(
            *first_scoring.get_or_insert_with(|| reader.plan.scoring.clone())
                == reader.plan.scoring,
            "{} has other points, house bots or another tie-break than {}\n\
             help: run each record's command again with --resume and the same tournament file; \
             that updates these and repeats no game",
            path.display(),
            records[0].display()
        );
        if is_first_reading {
            reader.warn_of_cuts(observer);
        }
    }
    merged.context("there is no record to report on")
}

/// Advice on how to obtain the missing games.
fn advice(merged: &Merged) -> String {
    let mut advice = Vec::new();
    let absent = merged.absent_shards();
    if !absent.is_empty() {
        let shards = list_some(absent.into_iter(), MOST_SHARDS_NAMED, "or");
        advice.push(format!("there is no record of shard {shards}"));
    }
    let unfinished = merged.unfinished_shards();
    if !unfinished.is_empty() {
        let shards = list_some(unfinished.into_iter(), MOST_SHARDS_NAMED, "and");
        advice.push(format!("run the command of shard {shards} again, with --resume"));
    }
    if advice.is_empty() {
        return "run each unfinished record's command again, with --resume".into();
    }
    advice.join("; ")
}
