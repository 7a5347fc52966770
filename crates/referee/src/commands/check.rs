//! `referee check`.

use anyhow::Result;
use ishitori_engine::check::{CheckSettings, check_all};

use super::Verdict;
use super::flags::{self, LimitFlags, RuleFlags, Subjects, TableJsonOrCsv};
use crate::config::{Setting, rules, values};
use crate::render::check as page;
use crate::terminal::{self, output};

/// Test that a bot keeps the contract
#[derive(clap::Args)]
#[command(after_help = "Examples:
  referee check mine.py
  referee check ./libmine.so --game parity
  referee check 'node bot.js' --position 1,4,7 --seed 5
  referee check --bot-dir class --format csv")]
pub struct Args {
    #[command(flatten)]
    subjects: Subjects,
    /// Ask about this position only: 1,4,6 or STONES,MINE,THEIRS
    #[arg(long)]
    position: Option<String>,
    /// The seed to send with that position
    #[arg(long, value_name = "N", requires = "position")]
    seed: Option<String>,
    /// How to write the results
    #[arg(long, default_value = "table", ignore_case = true)]
    format: TableJsonOrCsv,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

pub fn run(args: &Args) -> Result<Verdict> {
    let position = args.position.as_ref().map(|text| Setting::flag("--position", text));
    let seed = flags::parse("--seed", &args.seed, values::seed)?;
    let mut games = args.limits.settings(rules::candidates(&args.rules.settings())?)?;
    if position.is_some() {
        // Its numbers are a position of one game only.
        games.truncate(1);
    }

    let position = position.map(|given| rules::unfinished(&games[0].rules, &given)).transpose()?;
    let (bots, context) = (args.subjects.bots()?, terminal::context(args.subjects.jobs()?));
    let all = check_all(&bots, &CheckSettings { games, position, seed }, &context)?;
    output::despite_closing(match (args.format, args.subjects.is_class()) {
        (TableJsonOrCsv::Table, false) => output::print(&page::one(&all[0])),
        (TableJsonOrCsv::Table, true) => output::print(&page::class(&all)),
        (TableJsonOrCsv::Json, false) => output::json(&all[0]),
        (TableJsonOrCsv::Json, true) => output::json_list("bots", &all),
        (TableJsonOrCsv::Csv, _) => page::csv(&all),
    })?;
    Ok(if all.iter().all(|report| report.passed) { Verdict::Passed } else { Verdict::Failed })
}
