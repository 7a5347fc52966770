//! The results of the Ishitori referee, as people read them.
//!
//! This crate touches no file and no terminal. It has no public interface: it serves the referee
//! of the same version, and anything in it may change in any release.
#![doc(hidden)]
#![allow(missing_docs)]
#![deny(clippy::print_stdout, clippy::print_stderr, clippy::dbg_macro)]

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

use ishitori_analysis::text::{printable_lines, wrap};

/// A heading, bold on a terminal.
pub fn heading(text: &str) -> String {
    let bold = anstyle::Style::new().bold();
    format!("{bold}{}{bold:#}\n", wrap("", text).trim_end())
}

/// The template escapes markup; this spells out control codes.
pub fn web_page(template: &impl askama::Template) -> anyhow::Result<String> {
    Ok(printable_lines(&template.render()?) + "\n")
}
