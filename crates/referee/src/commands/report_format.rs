//! The formats of a tournament's report, for `run` and `report`.

use anyhow::Result;
use ishitori_analysis::report::Report;
use ishitori_render::OutputFormat;
use ishitori_render::formats::json::Large;
use ishitori_render::tournament;

use crate::terminal::output;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Table,
    Json,
    Csv,
    Markdown,
    Html,
    Xlsx,
}

impl Format {
    /// Whether the format shows individual games, so that sample games must be kept.
    pub fn shows_games(self) -> bool {
        self == Format::Html
    }
}

pub fn print(report: &Report, format: Format) -> Result<()> {
    let document = tournament::document(report);
    match format {
        Format::Table => output::document(document, OutputFormat::Text),
        Format::Markdown => output::document(document, OutputFormat::Markdown),
        Format::Json => output::large_json(Large::Report(report)),
        Format::Csv => output::document(document, OutputFormat::Csv),
        Format::Xlsx => output::document(document, OutputFormat::Xlsx),
        Format::Html => output::document(document, OutputFormat::Html),
    }
}

#[cfg(test)]
mod tests {
    use ishitori_testing::{RECORD_V1, damaged, seeded};
    use ishitori_tournament::record::{Merged, Reader};
    use proptest::prelude::*;

    use super::*;
    use ishitori_render::formats;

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
