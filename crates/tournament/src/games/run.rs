//! A whole run: opens the record, starts the bots, plays the plan and builds the report.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use ishitori_analysis::plan::{BotSpec, Event, GameSettings, Plan, Shard};
use ishitori_analysis::policy::{Policy, Sampling};
use ishitori_analysis::positions::StateSpace;
use ishitori_analysis::rates::{Rates, cross_table};
use ishitori_analysis::report::Report;
use ishitori_analysis::variants::with_game;
use ishitori_runner::context::RunContext;
use ishitori_runner::sys::files::Moment;
use ishitori_runner::sys::signals::{self, Interrupted};
use ishitori_runner::sys::threads;

use super::recheck::recheck;
use super::roster;
use super::runner::{self, Run};
use crate::pool::{Entrant, Pool};
use crate::record::{Destination, FileWatch, Merged, OldRecord, Reader, RecordedBot, Recorder};

#[derive(Default)]
pub struct RunOptions {
    /// Ready-made entrants for some of the plan's bot names. Other bots are resolved from their
    /// specs.
    pub entrants: HashMap<String, Entrant>,
    /// Whether the user chose the plan's seed. If not, a resumed or reused record supplies it.
    pub seeded: bool,
    pub max_processes: usize,
    /// Whether to play without the bots that cannot start.
    pub keep_going: bool,
    pub record: Option<PathBuf>,
    pub resume: bool,
    /// Earlier records, whose games need not be played again.
    pub reuse: Vec<PathBuf>,
    pub shard: Option<Shard>,
    /// Whether to keep example games for the report.
    pub keep_samples: bool,
}

pub struct Outcome {
    pub report: Report,
    /// Whether the run was interrupted, in which case the report is partial.
    pub interrupted: bool,
}

/// Plays the plan's games.
pub fn run(mut plan: Plan, options: &RunOptions, context: &RunContext) -> Result<Outcome> {
    let (began, observer) = (Instant::now(), &*context.observer);
    let destination = claim_record(&mut plan, options, context)?;
    let needs_files = destination.is_some() || !options.reuse.is_empty();
    // A bot may write to its files as soon as it starts.
    let has_files = plan.bots.iter().any(|bot| bot.builtin().is_none());
    let first_start =
        if needs_files && has_files { Moment::before_all_further_changes() } else { Moment::now() };
    let pool = start_bots(&mut plan, options, context)?;
    let watch =
        needs_files.then(|| FileWatch::begin(&plan, &pool, first_start, observer)).transpose()?;
    let bots = watch.as_ref().map(|watch| watch.bots.clone()).unwrap_or_default();
    signals::defer();
    let begin = |(destination, watch): (Destination, FileWatch)| {
        destination.begin(&plan, options.shard, watch, observer)
    };
    let (recorder, earlier) = destination.zip(watch).map(begin).transpose()?.unzip();
    let mut merged = earlier.flatten().unwrap_or_else(|| Merged::new(&plan, options.keep_samples));
    merged.plan.clone_from(&plan);
    recheck(&merged, &pool, "the result may differ from that of an uninterrupted run", context)?;
    let shard = options.shard.unwrap_or(Shard::WHOLE);
    let run = Run { plan: &plan, pool: &pool, context, shard, recorder: recorder.as_ref() };
    let reused = options.reuse.iter().map(|path| reuse(path, &run, &bots, &mut merged));
    let reused_games = reused.sum::<Result<u64>>()?;
    let Merged { played, mut tallies, .. } = merged;
    let outcome =
        runner::play(&run, &played, &mut tallies).and_then(|()| Ok(signals::stop_deferring()?));
    drop((pool, played));
    let interrupted = match outcome {
        Err(error) if !error.is::<Interrupted>() => return Err(error),
        outcome => outcome.is_err(),
    };
    recorder.iter().try_for_each(Recorder::finish)?;
    let report = Report::played(&plan, &tallies, Some(began.elapsed().as_secs_f64()));
    Ok(Outcome { report: Report { reused_games, ..report }, interrupted })
}

/// Reuses an old record's games between bots that still make their recorded moves.
fn reuse(path: &Path, run: &Run, bots: &[RecordedBot], merged: &mut Merged) -> Result<u64> {
    let (Run { plan, pool, context, shard, recorder }, observer) = (*run, &*run.context.observer);
    let mut old = OldRecord::open(path, plan, bots, observer)?;
    if plan.bots.iter().any(BotSpec::has_process) {
        let games = old.preview(plan, shard, observer)?;
        for changed in recheck(&games, pool, "its games are played again", context)? {
            old.leave_out(plan, changed.event, changed.bot);
        }
    }
    old.take_over(merged, shard, recorder, observer)
}

/// Computes the plan's win rates, and plays no games.
pub fn compute(
    mut plan: Plan,
    options: &RunOptions,
    sampling: Sampling,
    context: &RunContext,
) -> Result<Outcome> {
    let began = Instant::now();
    let pool = start_bots(&mut plan, options, context)?;
    let rates = plan.events.iter().map(|event| exact_rates(&plan, event, &pool, sampling, context));
    let rates = rates.collect::<Result<Vec<_>>>()?;
    let report = Report::computed(&plan, &rates, began.elapsed().as_secs_f64());
    Ok(Outcome { report, interrupted: false })
}

/// Claims the record file. Unless the user chose a seed, adopts the seed of a resumed or reused
/// record.
fn claim_record(
    plan: &mut Plan,
    options: &RunOptions,
    context: &RunContext,
) -> Result<Option<Destination>> {
    let observer = &*context.observer;
    let claim = |path| Destination::claim(path, options.resume, options.keep_samples, observer);
    let destination = options.record.as_deref().map(claim).transpose()?;
    let mut seed = destination.as_ref().and_then(Destination::seed);
    for old in &options.reuse {
        ensure!(
            old.is_file(),
            "--reuse: {} is no file\nhelp: give a record that `referee run --record` wrote",
            old.display()
        );
        ensure!(
            options.record.as_ref().and_then(|new| new.canonicalize().ok())
                != old.canonicalize().ok(),
            "{} is both reused and recorded\nhelp: record to a new file",
            old.display()
        );
        seed = seed.or(Some(Reader::open(old, None)?.plan.seed));
    }
    match seed {
        _ if options.seeded => {}
        Some(seed) => plan.seed = seed,
        None if options.shard.is_some() => bail!(
            "--shard needs a fixed seed, or the shards would be of different tournaments\n\
             help: give every shard the same --seed, or set `seed` in the tournament file"
        ),
        None => {}
    }
    if destination.is_none() && options.shard.is_some() {
        observer.warn("without --record, this shard cannot be merged with the others");
    }
    Ok(destination)
}

/// Starts the bots, and determines which of them play in each event.
fn start_bots(plan: &mut Plan, options: &RunOptions, context: &RunContext) -> Result<Pool> {
    plan.seed_bots();
    let pool = Pool::new(plan, &options.entrants, options.max_processes, context)?;
    roster::settle(plan, &pool, options.keep_going, context)?;
    plan.calls = pool.calls();
    Ok(pool)
}

/// Asks an event's bots about every position, and computes its rates.
fn exact_rates(
    plan: &Plan,
    event: &Event,
    pool: &Pool,
    sampling: Sampling,
    context: &RunContext,
) -> Result<Rates> {
    // Sampling starts new processes, so stop the pool's first to stay within the process cap.
    pool.retire(event);
    with_game!(&event.rules, |game| {
        let states = StateSpace::new(game)?;
        let settings = GameSettings::of(event, plan.limits);
        let sampled_bots = event.bots.iter().filter(|bot| pool.needs_process(bot)).count() as u64;
        let progress = context.observer.begin("asking bots", sampled_bots * states.count());
        let policies = threads::map(context.jobs.min(pool.cap()), &event.bots, |bot| {
            let mut player = pool.fresh(game, event, bot)?;
            let subject = &mut player.as_subject(plan.bot(bot));
            Policy::learn_all(&states, subject, &settings, sampling, &progress)
        })?;
        drop(progress);
        threads::within(context.jobs, || {
            cross_table(&states, event, &Vec::from_iter(&policies), sampling, &*context.observer)
        })?
    })
}
