//! `referee new`.

use std::path::PathBuf;

use anyhow::Result;
use ishitori_analysis::text::printable_lines;

use crate::scaffold::{self, Template};
use crate::terminal::output;

/// Write a working bot to start from
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  referee new python mine\n  referee new rust bots/deep\n  \
                        referee new c quick")]
pub struct Args {
    #[arg(ignore_case = true)]
    language: Template,
    /// The folder to write it in; nothing there is overwritten
    dir: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    output::print(&(printable_lines(&scaffold::create(args.language, &args.dir)?) + "\n"))
}
