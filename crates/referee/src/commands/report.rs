//! `referee report`.

use std::path::PathBuf;

use anyhow::Result;

use crate::output;
use crate::record::{Merged, Reader};
use crate::report::{Format, Report};
use crate::text::{list_some, plural};

const MOST_SHARDS_NAMED: usize = 20;

/// Report from saved games; several records are merged
#[derive(clap::Args)]
#[command(after_help = "Examples:
  referee report games.jsonl
  referee report shard-*.jsonl --format html > results.html")]
pub struct Args {
    /// Files that `referee run --record` wrote
    #[arg(required = true, value_name = "RECORD")]
    records: Vec<PathBuf>,
    /// How to write the results
    #[arg(long, default_value = "table", ignore_case = true)]
    format: Format,
}

pub fn run(args: &Args) -> Result<()> {
    let mut merged = None;
    for path in &args.records {
        let mut reader = Reader::open(path)?;
        merged
            .get_or_insert_with(|| Merged::new(&reader.plan, args.format.shows_games()))
            .absorb(&mut reader)?;
        if reader.tail().cut {
            output::warn(&format!(
                "{} ends in the middle of a line, which is left out",
                reader.name()
            ));
        }
    }
    let merged = merged.expect("a record is required");
    if merged.repeats > 0 {
        output::note(&format!(
            "left out {} that had been counted already",
            plural(merged.repeats, "game")
        ));
    }
    let report = Report::played(&merged.plan, &merged.tallies, None);
    if report.missing_games() > 0 {
        output::warn(&format!(
            "missing {}; {}",
            plural(report.missing_games(), "game"),
            advice(&merged)
        ));
    }
    report.print(args.format)
}

fn advice(merged: &Merged) -> String {
    let absent = merged.absent_shards();
    if absent.is_empty() {
        return "run each unfinished record's command again, with --resume".into();
    }
    format!("there is no record of shard {}", list_some(absent.iter(), MOST_SHARDS_NAMED, "or"))
}
