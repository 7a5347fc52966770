//! `referee report`.

use std::path::PathBuf;

use anyhow::Result;
use ishitori_tournament::record;

use super::report_format::{self, Format};
use crate::terminal::Terminal;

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
    report_format::print(
        &record::report(&args.records, args.format.shows_games(), &Terminal)?,
        args.format,
    )
}
