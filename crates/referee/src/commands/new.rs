//! `referee new`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use ishitori_analysis::text::printable_lines;

use crate::scaffold::adapter;
use crate::scaffold::bot::{self, Template};
use crate::terminal::output;

/// Write a working bot to start from, or an adapter for a program that exists
#[derive(clap::Args)]
#[command(after_help = "Examples:
  referee new python mine
  referee new rust bots/deep
  referee new adapter their_game.py")]
pub struct Args {
    /// The language of the bot, or `adapter`
    #[arg(ignore_case = true)]
    language: NewKind,
    /// The folder to write the bot in, where nothing is overwritten; or the adapter's program
    path: PathBuf,
    /// The adapter's file [default: adapter.py or the like, in the current folder]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Look into the adapter's program only within the sandbox
    #[arg(long)]
    sandbox: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum NewKind {
    Rust,
    C,
    Python,
    #[value(alias = "js")]
    Javascript,
    Java,
    /// A program that speaks the line protocol, as a model for any other language
    Perl,
    Adapter,
}

pub fn run(args: &Args) -> Result<()> {
    let new_bot = |template| {
        ensure!(
            args.out.is_none() && !args.sandbox,
            "--out and --sandbox are only for `referee new adapter`"
        );
        bot::create(template, &args.path)
    };
    let next_steps = match args.language {
        NewKind::Rust => new_bot(Template::Rust),
        NewKind::C => new_bot(Template::C),
        NewKind::Python => new_bot(Template::Python),
        NewKind::Javascript => new_bot(Template::Javascript),
        NewKind::Java => new_bot(Template::Java),
        NewKind::Perl => new_bot(Template::Perl),
        NewKind::Adapter => {
            adapter::create(&args.path, args.out.as_deref(), args.sandbox.then_some(&[]))
        }
    }?;
    output::print(&(printable_lines(&next_steps) + "\n"))
}
