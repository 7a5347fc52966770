//! The formats of a tournament's report, for `run` and `report`.

use anyhow::Result;
use ishitori_analysis::report::Report;
use ishitori_render::report;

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
    /// Whether it shows single games, which the tallies must then keep.
    pub fn shows_games(self) -> bool {
        self == Format::Html
    }
}

pub fn print(report: &Report, format: Format) -> Result<()> {
    match format {
        Format::Table => {
            output::print(&report::page::page(report, report::page::Room::Terminal).terminal())
        }
        Format::Markdown => {
            output::print(&report::page::page(report, report::page::Room::Unlimited).markdown())
        }
        Format::Json => output::json(report),
        Format::Csv => output::bytes(&report::sheet::sheet(report).csv()?),
        Format::Xlsx => output::bytes(&report::sheet::sheet(report).xlsx()?),
        Format::Html => output::print(&report::html::render(report, true)?),
    }
}

#[cfg(test)]
mod tests {
    use ishitori_engine::record::{Merged, Reader};
    use ishitori_testing::{RECORD_V1, damaged, seeded};
    use proptest::prelude::*;

    use super::*;
    use ishitori_render::report::html;

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn whatever_is_read_from_a_damaged_record_can_be_shown(bytes in damaged(RECORD_V1)) {
            if let Ok(Some(mut reader)) = Reader::begin("r", &bytes[..]) {
                let mut merged = Merged::new(&reader.plan, true);
                let _ = merged.absorb(&mut reader);
                let page = html::render(&Report::played(&merged.plan, &merged.tallies, None), true);
                prop_assert!(page.unwrap().ends_with("</html>\n"));
            }
        }
    }
}
