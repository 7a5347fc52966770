//! A tournament's report, in each format.

mod cross;
pub mod html;
mod page;
mod plot;
mod sheet;
pub mod words;

use anyhow::Result;
use ishitori_engine::stats::Report;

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
        Format::Table => output::print(&page::page(report, page::Room::Terminal).terminal()),
        Format::Markdown => output::print(&page::page(report, page::Room::Unlimited).markdown()),
        Format::Json => output::json(report),
        Format::Csv => output::bytes(&sheet::sheet(report).csv()?),
        Format::Xlsx => output::bytes(&sheet::sheet(report).xlsx()?),
        Format::Html => output::print(&html::render(report, true)?),
    }
}

#[cfg(test)]
mod tests {
    use ishitori_engine::record::{Merged, Reader};
    use ishitori_testing::{RECORD_V1, damaged, seeded};
    use proptest::prelude::*;

    use super::*;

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
