//! The report on all the games of some records.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use ishitori_analysis::progress::Observer;
use ishitori_analysis::report::Report;
use ishitori_analysis::text::{list_some, plural, quoted};

use super::merge::{GameKey, Merged};
use super::reader::{Reader, RecordEntry};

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
    let (mut merged, is_first_reading) = (None, preferred.is_empty());
    for path in records {
        let mut reader = Reader::open(path, Some(observer))?;
        let begin =
            || Merged::new(&reader.plan, keep_samples).preferring(std::mem::take(&mut preferred));
        merged.get_or_insert_with(begin).absorb(&mut reader)?;
        if is_first_reading {
            reader.warn_of_cuts(observer);
        }
    }
    merged.context("there is no record to report on")
}

/// For each game whose copies disagree, the one to count, whatever the order of the files.
fn settle_conflicts(
    records: &[PathBuf],
    merged: &Merged,
    observer: &dyn Observer,
) -> Result<HashMap<GameKey, u64>> {
    let (mut seen, mut preferred, mut example) = (HashMap::new(), HashMap::new(), None);
    for (file, path) in records.iter().enumerate() {
        let mut reader = Reader::open(path, Some(observer))?;
        while let Some(entry) = reader.next_entry()? {
            let RecordEntry::Game(game) = entry else { continue };
            if !merged
                .repeated
                .get(&game.event)
                .is_some_and(|repeated| repeated.contains(game.seating, game.log.number / 2))
            {
                continue;
            }
            let (first, first_file) = *seen.entry(game.key()).or_insert((game.digest(), file));
            if first != game.digest() {
                let lowest = preferred.entry(game.key()).or_insert(first);
                *lowest = game.digest().min(*lowest);
                let event = &merged.plan.events[game.event];
                let ([a, b], number) = (event.names(game.seating).map(quoted), game.log.number);
                example.get_or_insert_with(|| {
                    let (one, other) = (records[first_file].display(), reader.place());
                    format!(
                        "game {number} of {a} against {b} in {}: one copy is in {one}, and \
                         another in {other}",
                        event.label()
                    )
                });
            }
        }
    }
    if let Some(example) = example {
        observer.warn(&format!(
            "the records conflict: their copies of {} disagree, such as {example}\n\
             help: a bot has timed out, or does not draw its chance from the seed; one copy \
             counts, the same in any order of the files",
            plural(preferred.len() as u64, "game")
        ));
    }
    Ok(preferred)
}

fn advice(merged: &Merged) -> String {
    let named = |shards: Vec<_>, joint| {
        Some(list_some(shards.into_iter(), MOST_SHARDS_NAMED, joint))
            .filter(|named| !named.is_empty())
    };
    let absent = named(merged.absent_shards(), "or")
        .map(|shards| format!("there is no record of shard {shards}"));
    let unfinished = named(merged.unfinished_shards(), "and")
        .map(|shards| format!("run the command of shard {shards} again, with --resume"));
    let advice: Vec<String> = absent.into_iter().chain(unfinished).collect();
    if advice.is_empty() {
        "run each unfinished record's command again, with --resume".into()
    } else {
        advice.join("; ")
    }
}
