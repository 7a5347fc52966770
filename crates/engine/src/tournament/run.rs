//! A whole run: from a plan, by way of its record and its bots, to a report.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use ishitori_analysis::plan::{Bot, Plan, Shard};
use ishitori_analysis::policy::Sampling;
use ishitori_analysis::report::Report;

use super::recheck::recheck;
use super::runner::{self, Run};
use super::{exact, roster};
use crate::context::RunContext;
use crate::discovery;
use crate::os::files::Moment;
use crate::os::signals::{self, Interrupted};
use crate::players::{Entrant, Pool};
use crate::record::{Destination, FileWatch, Merged, OldRecord, Reader, Recorder};

pub struct RunOptions {
    /// Whether the user chose the plan's seed. If not, a record's is taken over.
    pub seeded: bool,
    pub max_processes: usize,
    /// Whether to play without the bots that cannot start.
    pub keep_going: bool,
    pub record: Option<PathBuf>,
    pub resume: bool,
    /// Earlier records, whose games need not be played again.
    pub reuse: Vec<PathBuf>,
    pub shard: Option<Shard>,
    /// Whether the report needs games to show.
    pub keep_samples: bool,
}

pub struct Outcome {
    pub report: Report,
    /// The report is then partial.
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
    let pool = start_bots(&mut plan, options, needs_files, context)?;
    let watch = needs_files.then(|| FileWatch::begin(&mut plan, &pool, first_start)).transpose()?;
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
    let reused = options.reuse.iter().map(|path| reuse(path, &run, &mut merged));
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
    if interrupted {
        observer.note(match recorder {
            Some(_) => "interrupted; the same command with --resume plays the rest",
            None => "interrupted, so the results are partial",
        });
    }
    let report = Report::played(&plan, &tallies, Some(began.elapsed().as_secs_f64()));
    Ok(Outcome { report: Report { reused_games, ..report }, interrupted })
}

/// Takes over an old record's games, of the bots that still answer as they did.
fn reuse(path: &Path, run: &Run, merged: &mut Merged) -> Result<u64> {
    let (Run { plan, pool, context, shard, recorder }, observer) = (*run, &*run.context.observer);
    let mut old = OldRecord::open(path, plan, observer)?;
    if plan.bots.iter().any(Bot::has_process) {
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
    let pool = start_bots(&mut plan, options, false, context)?;
    let rates = plan
        .events
        .iter()
        .map(|event| exact::compute(event, &pool, plan.limits, sampling, context));
    let rates = rates.collect::<Result<Vec<_>>>()?;
    let report = Report::computed(&plan, &rates, began.elapsed().as_secs_f64());
    Ok(Outcome { report, interrupted: false })
}

/// Takes hold of the record, and takes over its seed.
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
    if let Some(destination) = &destination {
        destination.leave_out_new_kinds(plan);
    } else if options.shard.is_some() {
        observer.warn("without --record, this shard cannot be merged with the others");
    }
    Ok(destination)
}

/// Settles who plays in each event. With `watch_files`, the files that the bots open are logged.
fn start_bots(
    plan: &mut Plan,
    options: &RunOptions,
    watch_files: bool,
    context: &RunContext,
) -> Result<Pool> {
    plan.seed_bots();
    let mut entrants = discovery::entrants(&plan.bots, context)?;
    if watch_files {
        entrants.iter_mut().try_for_each(Entrant::watch_files)?;
    }
    let pool = Pool::new(entrants, plan.limits, options.max_processes, context)?;
    roster::settle(plan, &pool, options.keep_going, context)?;
    Ok(pool)
}
