//! `referee report`.

use std::path::PathBuf;

use anyhow::Result;
use ishitori_analysis::report::Report;
use ishitori_render::formats::json::Large;
use ishitori_render::tournament;
use ishitori_tournament::record;

use super::flags::Format;
use crate::terminal::{Terminal, output};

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
    print(&record::report(&args.records, shows_games(args.format), &Terminal)?, args.format)
}

/// Whether a report in this format shows individual games, so that sample games must be kept.
pub fn shows_games(format: Format) -> bool {
    format == Format::Html
}

pub fn print(report: &Report, format: Format) -> Result<()> {
    match format.of_document() {
        Some(format) => output::document(tournament::document(report), format),
        None => output::large_json(Large::Report(report)),
    }
}

#[cfg(test)]
mod tests {
    use ishitori_render::{OutputFormat, formats};
    use ishitori_testing::{RECORD_V1, damaged, seeded};
    use ishitori_tournament::record::{Merged, Reader};
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn whatever_is_read_from_a_damaged_record_can_be_shown(bytes in damaged(RECORD_V1)) {
            if let Ok(Some(mut reader)) = Reader::begin("r", &bytes[..]) {
                let mut merged = Merged::new(&reader.plan, true);
                let _ = merged.absorb(&mut reader);
                let report = Report::played(&merged.plan, &merged.tallies, None);
                let page = formats::to_string(tournament::document(&report), OutputFormat::Html);
                prop_assert!(page.unwrap().ends_with("</html>\n"));
            }
        }
    }
}
