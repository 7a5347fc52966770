//! `referee run`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, bail};

use super::flags::{self, LimitFlags, RuleFlags};
use crate::analysis::exact;
use crate::bots::{Dossier, Pool, roster};
use crate::config::{self, Problem, Request, Tournament};
use crate::games::{self, Run};
use crate::os::signals::{self, Interrupted};
use crate::output;
use crate::plan::{Plan, Shard};
use crate::record::{Destination, Merged};
use crate::report::{Format, Report};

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
    /// Enter a built-in, a library or a command line; a lone one meets the built-ins
    #[arg(long, value_name = "[NAME=]BOT")]
    bot: Vec<String>,
    /// Enter every bot in a folder
    #[arg(long, value_name = "DIR")]
    bot_dir: Vec<String>,
    /// Play only this event of the file
    #[arg(long, value_name = "NAME")]
    event: Option<String>,
    /// Games for each two bots [default: 1000]
    #[arg(long, value_name = "N")]
    games: Option<String>,
    /// The source of all chance [default: a fresh one]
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
    /// Compute the win rates, and play no games
    #[arg(long, conflicts_with_all = ["record", "shard", "resume"])]
    exact: bool,
    /// With --exact, seeds a position for bots that are not built in [default: 16]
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
            ("max_processes", &self.max_processes),
        ]);
        Request {
            file: self.file.clone(),
            flags: flags.with_list("openings", "--opening", &self.opening),
            bots: self.bot.clone(),
            bot_dirs: self.bot_dir.clone(),
            event: self.event.clone(),
        }
    }
}

pub fn run(args: &Args) -> Result<()> {
    let (began, jobs) = (Instant::now(), flags::jobs(&args.jobs)?);
    let mut tournament = Tournament::load(&args.request())?;
    if args.exact {
        tournament.check_events(config::check_computable)?;
        let sampling = flags::sampling(&args.samples, tournament.plan.seed)?;
        let (pool, plan) = (start_bots(args, &mut tournament, jobs)?, &tournament.plan);
        let rates = plan
            .events
            .iter()
            .map(|event| exact::compute(event, &pool, plan.limits, sampling, jobs));
        let rates = rates.collect::<Result<Vec<_>>>()?;
        return Report::computed(plan, &rates, began.elapsed().as_secs_f64()).print(args.format);
    }
    let destination = claim_record(args, &mut tournament)?;
    let pool = start_bots(args, &mut tournament, jobs)?;
    play(args, &tournament.plan, (pool, jobs), destination, began)
}

/// Takes hold of the record, and completes the plan with its seed and fingerprints.
fn claim_record(args: &Args, tournament: &mut Tournament) -> Result<Option<Destination>> {
    let claim = |path| Destination::claim(path, args.resume, args.format.shows_games());
    let destination = args.record.as_deref().map(claim).transpose()?;
    match destination.as_ref().and_then(Destination::seed) {
        _ if tournament.seeded => {}
        Some(seed) => tournament.plan.seed = seed,
        None if args.shard.is_some() => bail!(
            "--shard needs a fixed seed, or the shards would be of different tournaments\n\
             help: give every shard the same --seed, or set `seed` in the tournament file"
        ),
        None => {}
    }
    if destination.is_some() {
        for bot in &mut tournament.plan.bots {
            bot.fingerprint = bot
                .hash_files()
                .with_context(|| format!("cannot read the files of {}", bot.label()))?;
        }
    } else if args.shard.is_some() {
        output::warn("without --record, this shard cannot be merged with the others");
    }
    Ok(destination)
}

/// Settles who plays in each event.
fn start_bots(args: &Args, tournament: &mut Tournament, jobs: usize) -> Result<Pool> {
    let plan = &mut tournament.plan;
    let dossiers =
        plan.bots.iter().map(|bot| Dossier::logged(bot, args.bot_logs.as_deref(), args.resume));
    let pool =
        Pool::new(dossiers.collect::<Result<_>>()?, plan.limits, tournament.max_processes, jobs)?;
    roster::settle(plan, &pool, jobs, args.keep_going)?;
    let help =
        "choose other rules with --game or another event with --event, or enter bots that play";
    tournament.check_events(|event| {
        roster::shortfall(event).map_or(Ok(()), |lack| Err(Problem::new(lack).help(help)))
    })?;
    Ok(pool)
}

fn play(
    args: &Args,
    plan: &Plan,
    (pool, jobs): (Pool, usize),
    destination: Option<Destination>,
    began: Instant,
) -> Result<()> {
    let (recorder, earlier) = destination.map(|to| to.begin(plan, args.shard)).transpose()?.unzip();
    let Merged { played, mut tallies, .. } =
        earlier.flatten().unwrap_or_else(|| Merged::new(plan, args.format.shows_games()));
    let run = Run {
        plan,
        pool: &pool,
        jobs,
        shard: args.shard.unwrap_or(Shard::WHOLE),
        recorder: recorder.as_ref(),
    };
    let outcome = signals::deferred(|| games::play(&run, &played, &mut tallies));
    drop(pool);
    match &outcome {
        Ok(()) => recorder.iter().try_for_each(|recorder| recorder.finish())?,
        Err(error) if !error.is::<Interrupted>() => return outcome,
        Err(_) if recorder.is_some() => {
            output::note("interrupted; the same command with --resume plays the rest")
        }
        Err(_) => output::note("interrupted, so the results are partial"),
    }
    let printed =
        Report::played(plan, &tallies, Some(began.elapsed().as_secs_f64())).print(args.format);
    outcome.and(printed)
}
