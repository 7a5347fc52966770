//! `referee run`.

use std::path::PathBuf;

use anyhow::Result;
use ishitori_analysis::plan::Shard;
use ishitori_runner::context::{LogFolder, RunContext};
use ishitori_runner::sys::signals::Interrupted;
use ishitori_tournament::games::{self, RunOptions};

use super::flags::{self, Format, LimitFlags, RuleFlags};
use super::report;
use crate::config::bots::entering::EntryFlags;
use crate::config::{self, Request, Tournament};
use crate::terminal::{self, output};

/// Play a tournament and report who won
#[derive(clap::Args)]
#[command(after_help = "Examples:
  referee run
  referee run --bot pattern --bot perfect --games 1e6
  referee run --bot mine.py --game parity
  referee run --bot-dir class --keep-going --format html > results.html
  referee run --seed 1 --record games.jsonl --resume
  referee run --bot pattern --bot perfect --exact")]
pub struct Args {
    /// The tournament file [default: ./tournament.toml, else one of built-ins]
    file: Option<PathBuf>,
    /// Enter a source file, FILE:FUNCTION, a folder, a built-in, a library or a command line; a
    /// lone one meets the built-ins, unless a file is given
    #[arg(long, value_name = "[NAME=]BOT")]
    bot: Vec<String>,
    /// Enter every bot in a folder
    #[arg(long, value_name = "DIR")]
    bot_dir: Vec<String>,
    #[command(flatten)]
    entering: EntryFlags,
    /// Set one option of a bot; NAME may be left out if only one takes options
    #[arg(long, value_name = "[NAME.]KEY=VALUE")]
    option: Vec<String>,
    /// Enter a bot once for each of these values of an option
    #[arg(long, value_name = "[NAME.]KEY=VALUE,VALUE")]
    sweep: Vec<String>,
    /// Play only this event of the file
    #[arg(long, value_name = "NAME")]
    event: Option<String>,
    /// Games for each two bots [default: 1000]
    #[arg(long, value_name = "N")]
    games: Option<String>,
    /// The seed of all random numbers [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    /// Where games begin [default: start]
    #[arg(long, value_name = "start|all|random")]
    openings: Option<String>,
    /// Begin at this position; repeat it for a list
    #[arg(long, value_name = "POSITION", conflicts_with = "openings")]
    opening: Vec<String>,
    /// Play only this bot's pairings
    #[arg(long, value_name = "NAME")]
    gauntlet: Option<String>,
    /// How to order bots that the overall table cannot tell apart [default: none]
    #[arg(long, value_name = "time|none")]
    tiebreak: Option<String>,
    /// Compute the win rates, and play no games
    #[arg(long, conflicts_with_all = ["record", "shard", "resume", "reuse"])]
    exact: bool,
    /// With --exact, samples at each position for bots that are not built in [default: 16]
    #[arg(long, value_name = "N", requires = "exact")]
    samples: Option<String>,
    /// Skip the bots that cannot start
    #[arg(long)]
    keep_going: bool,
    /// Games to play side by side [default: all cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<String>,
    /// The most bot processes at once [default: 64]
    #[arg(long, value_name = "N")]
    max_processes: Option<String>,

    /// How to write the results
    #[arg(long, default_value = "table", ignore_case = true, help_heading = "Results")]
    format: Format,
    /// Save every game in a new file
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    record: Option<PathBuf>,
    /// Play only the games that the record lacks
    #[arg(long, requires = "record", help_heading = "Results")]
    resume: bool,
    /// Take over the games of an earlier record that would be played in the same way
    #[arg(long, value_name = "OLD", help_heading = "Results")]
    reuse: Vec<PathBuf>,
    /// Play share I of N, counted from 1
    #[arg(long, value_name = "I/N", help_heading = "Results")]
    shard: Option<Shard>,
    /// Keep each bot's stderr in a folder, up to 1 MiB a bot
    #[arg(long, value_name = "DIR", help_heading = "Results")]
    bot_logs: Option<PathBuf>,

    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Args {
    fn request(&self) -> Request {
        let flags = self.limits.add_to(self.rules.settings()).with_flags([
            ("games", &self.games),
            ("seed", &self.seed),
            ("openings", &self.openings),
            ("gauntlet", &self.gauntlet),
            ("tiebreak", &self.tiebreak),
            ("max_processes", &self.max_processes),
        ]);
        Request {
            file: self.file.clone(),
            flags: flags.with_list("openings", "--opening", &self.opening),
            bots: self.bot.clone(),
            bot_dirs: self.bot_dir.clone(),
            entering: self.entering.clone(),
            options: self.option.clone(),
            sweeps: self.sweep.clone(),
            may_be_empty: false,
            event: self.event.clone(),
        }
    }
}

pub fn run(args: &Args) -> Result<()> {
    let logs = args.bot_logs.clone().map(|dir| LogFolder { dir, append: args.resume });
    let context = RunContext { logs, ..terminal::context(flags::jobs(&args.jobs)?) };
    let tournament = Tournament::load(&args.request())?;
    let options = RunOptions {
        seeded: tournament.seeded,
        max_processes: tournament.max_processes,
        keep_going: args.keep_going,
        record: args.record.clone(),
        resume: args.resume,
        reuse: args.reuse.clone(),
        shard: args.shard,
        keep_samples: report::shows_games(args.format),
        ..RunOptions::default()
    };
    let plan = tournament.plan.clone();
    let outcome = if args.exact {
        tournament.check_events(config::check_computable)?;
        let sampling = flags::sampling(&args.samples, plan.seed)?;
        games::compute(plan, &options, sampling, &context)
    } else {
        games::run(plan, &options, &context)
    };
    let outcome = outcome.map_err(|error| tournament.locate(error))?;
    if outcome.interrupted {
        output::note(match args.record {
            Some(_) => "interrupted; the same command with --resume plays the rest",
            None => "interrupted, so the results are partial",
        });
    }
    let printed = report::print(&outcome.report, args.format);
    if outcome.interrupted { Err(Interrupted.into()) } else { printed }
}
