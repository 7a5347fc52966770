//! `referee check`.

mod exam;
mod findings;
mod page;
mod questions;

use anyhow::Result;
use findings::Findings;

use super::Verdict;
use super::flags::{self, LimitFlags, RuleFlags, Subjects, TableJsonOrCsv};
use crate::bots::Dossier;
use crate::config::{Setting, rules, values};
use crate::notation::with_game;
use crate::output::{self, Progress};
use crate::plan::Bot;
use crate::sync;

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
    let mut games = args.limits.terms(rules::candidates(&args.rules.settings())?)?;
    if position.is_some() {
        // Its numbers are a position of one game only.
        games.truncate(1);
    }

    let bots = args.subjects.bots()?;
    let progress = Progress::new("checking", bots.len() as u64);
    let examine = |bot: &Bot| {
        let (dossier, mut exams) = (Dossier::new(bot), Vec::new());
        for terms in &games {
            exams.push(with_game!(&terms.rules, |game| {
                exam::hold(
                    game,
                    &dossier,
                    terms,
                    &questions::choose(game, position.as_ref(), seed)?,
                )?
            }));
        }
        progress.advance(1);
        Ok(Findings::new(bot, games.iter().zip(exams)))
    };
    let all = sync::map(args.subjects.jobs()?, &bots, examine)?;
    drop(progress);

    output::despite_closing(match (args.format, args.subjects.is_class()) {
        (TableJsonOrCsv::Table, false) => output::print(&page::one(&all[0])),
        (TableJsonOrCsv::Table, true) => output::print(&page::class(&all)),
        (TableJsonOrCsv::Json, false) => output::json(&all[0]),
        (TableJsonOrCsv::Json, true) => output::json_list("bots", &all),
        (TableJsonOrCsv::Csv, _) => page::csv(&all),
    })?;
    Ok(if all.iter().all(|findings| findings.passed) { Verdict::Passed } else { Verdict::Failed })
}
