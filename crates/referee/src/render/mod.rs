//! Results as people and programs read them.

pub mod check;
pub mod class;
pub mod comparison;
pub mod comparison_page;
pub mod duel;
pub mod faults;
pub mod game;
pub mod gradebook;
pub mod grid;
pub mod page;
pub mod replay;
pub mod report;
pub mod sheet;
pub mod solution;

use ishitori_engine::text::wrap;

/// A heading, bold on a terminal.
pub fn heading(text: &str) -> String {
    let bold = anstyle::Style::new().bold();
    format!("{bold}{}{bold:#}\n", wrap("", text).trim_end())
}

/// The template escapes markup; this spells out control codes.
pub fn web_page(template: &impl askama::Template) -> anyhow::Result<String> {
    Ok(ishitori_engine::text::printable_lines(&template.render()?) + "\n")
}
