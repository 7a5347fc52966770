//! Playing an event on several threads, into a tally and a record.

use std::ops::Range;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use ishitori_analysis::games::Incident;
use ishitori_analysis::plan::{Event, OpeningBook, Plan, Seating, Shard, seeds};
use ishitori_analysis::progress::Progress;
use ishitori_analysis::report::{Clock, EARLY_ROUNDS, PartialTally, Tally};
use ishitori_analysis::variants::{Variant, with_game};
use ishitori_core::Seat;

use super::batch::{Batch, Detail};
use super::batch_sizes::BatchSizes;
use super::move_table::MoveTables;
use super::queue::GameQueue;
use super::scheduler::Scheduler;
use crate::context::RunContext;
use crate::os::signals::{self, Interrupted};
use crate::os::threads::{self, lock};
use crate::players::Pool;
use crate::record::{self, Played, Recorder};

/// How often the bots' times are added to the record.
const TIMING_INTERVAL: Duration = Duration::from_secs(1);

/// What stays the same throughout a run.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub plan: &'a Plan,
    pub pool: &'a Pool,
    pub context: &'a RunContext,
    pub shard: Shard,
    pub recorder: Option<&'a Recorder>,
}

/// Plays this shard's games of every event, but for those `played` already.
/// After an error, the tallies hold the games that were finished.
pub fn play(run: &Run, played: &[Played], tallies: &mut [Tally]) -> Result<()> {
    let mut dealt = 0;
    for ((event, played), tally) in run.plan.events.iter().zip(played).zip(tallies) {
        let work = event.seatings().flat_map(|seating| {
            let share = run.shard.share(event.rounds(), &mut dealt);
            played.gaps(seating, share).into_iter().map(move |rounds| (seating, rounds))
        });
        with_game!(&event.rules, |game| play_event(run, game, event, work, tally))?;
        run.pool.retire(event);
    }
    Ok(())
}

fn play_event<G: Variant>(
    run: &Run,
    game: &G,
    event: &Event,
    work: impl Iterator<Item = (Seating, Range<u64>)>,
    tally: &mut Tally,
) -> Result<()> {
    let has_process: Vec<bool> = event.bots.iter().map(|bot| run.pool.needs_process(bot)).collect();
    let jobs = match has_process.iter().filter(|&&has| has).count() {
        0 => run.context.jobs,
        processes => run.context.jobs.min(run.pool.cap() / processes.min(2)),
    };
    let queue = GameQueue::new(work, &has_process, run.pool.cap());

    // A record needs each game's moves, and the first games of a pairing are compared.
    let builtins: Vec<_> =
        event.bots.iter().map(|bot| run.pool.launcher(bot).bot.builtin()).collect();
    let opponents =
        builtins.iter().flatten().count().saturating_sub(1).min(event.opponents()) as u64;
    let later_games =
        event.games.saturating_sub(2 * EARLY_ROUNDS).saturating_mul(opponents) / run.shard.count;
    let tables = (run.recorder.is_none() && later_games > 0)
        .then(|| MoveTables::new(game, &builtins, later_games))
        .flatten();
    let has_table = (0..builtins.len())
        .map(|bot| tables.as_ref().is_some_and(|tables| tables.has(bot)))
        .collect();
    let scheduler = Scheduler::new(
        queue,
        BatchSizes::new(has_table, game.stones_in_all()),
        tally.restarts(),
        run.plan.limits,
    );
    let runner = EventRunner {
        run,
        game,
        event,
        openings: OpeningBook::new(game, event, run.plan.seed)?,
        progress: run.context.observer.begin(&event.name, scheduler.games()),
        tables,
        keeps_games: tally.kept.is_some(),
        totals: Mutex::new(Totals {
            tally,
            unrecorded: vec![Clock::default(); event.bots.len()],
            recorded_at: Instant::now(),
        }),
    };
    let mut outcomes = threads::on_threads(jobs, || runner.work(&scheduler))?;
    outcomes.push(runner.record_timing(&mut lock(&runner.totals)));
    // A failure matters more than an interruption.
    outcomes.sort_by_key(|outcome| outcome.as_ref().is_err_and(|error| error.is::<Interrupted>()));
    outcomes.into_iter().collect()
}

/// An event in play.
struct EventRunner<'a, G: Variant> {
    run: &'a Run<'a>,
    game: &'a G,
    event: &'a Event,
    openings: OpeningBook<G>,
    progress: Progress,
    tables: Option<MoveTables<G>>,
    keeps_games: bool,
    totals: Mutex<Totals<'a>>,
}

struct Totals<'a> {
    tally: &'a mut Tally,
    unrecorded: Vec<Clock>,
    recorded_at: Instant,
}

impl<G: Variant> EventRunner<'_, G> {
    /// One job: takes batches until there are none.
    fn work(&self, scheduler: &Scheduler) -> Result<()> {
        let EventRunner { run, game, event, .. } = *self;
        let (mut batch, mut lines) = (Batch::new(game), Vec::new());
        let worker = scheduler.join();
        while let Some((seating, rounds)) = worker.take() {
            let names = event.names(seating);
            let wants = names.map(|name| run.pool.launcher(name).wants_last_move());
            let detail = match rounds.start {
                _ if wants.contains(&true) => Detail::Moves,
                first if run.recorder.is_some() || self.keeps_games && Tally::is_early(first) => {
                    Detail::Moves
                }
                first if Tally::is_early(first) => Detail::Hash,
                _ => Detail::Counts,
            };
            let (seed, games) =
                (seeds::pairing(run.plan.seed, event, seating), rounds.end - rounds.start);
            let tables = self.tables.as_ref().filter(|_| detail == Detail::Counts);
            if let Some((counts, clocks)) =
                tables.and_then(|tables| tables.play(&self.openings, seating, rounds.clone(), seed))
            {
                worker.finish(seating, games, clocks);
                self.add_to_tally(seating, counts.into(), Vec::new(), clocks)?;
                signals::check()?;
                continue;
            }
            batch.set_up(&self.openings, seating, rounds, seed, detail);
            let mut players = run.pool.borrow_both(game, event, names)?;
            let outcome = batch.play(&mut players, |seat| worker.count_restart(seating.bot(seat)));
            for (name, player) in names.into_iter().zip(players) {
                run.pool.give_back(event, name, player);
            }
            worker.finish(seating, games, batch.clocks);

            let incidents = batch.incidents(run.recorder.is_some(), wants);
            if let Some(recorder) = run.recorder {
                self.write_lines(&batch, seating, &incidents, &mut lines);
                recorder.append(&lines)?;
            }
            let mut part = PartialTally::default();
            for (round, board, winner) in batch.finished() {
                part.add_game(round, &board.score, winner, || {
                    batch.log(&self.openings, round, board, winner)
                });
            }
            self.add_to_tally(seating, part, incidents, batch.clocks)?;
            outcome?;
        }
        Ok(())
    }

    /// A fault's line comes before its game's, so no cut leaves the game without it.
    fn write_lines(
        &self,
        batch: &Batch<G>,
        seating: Seating,
        incidents: &[Incident],
        lines: &mut Vec<u8>,
    ) {
        lines.clear();
        let layout = record::GameLayout::new(self.event, seating);
        let (mut opening, mut incidents) = (self.game.start(), incidents.iter());
        for (round, board, winner) in batch.finished() {
            if let Some(incident) = board.score.forfeit.and_then(|_| incidents.next()) {
                record::write_fault(lines, self.event, seating, incident);
            }
            self.openings.set_up(round, &mut opening);
            layout.write(
                lines,
                seating.number(round),
                &opening,
                &board.moves,
                winner,
                board.score.forfeit,
            );
        }
    }

    fn add_to_tally(
        &self,
        seating: Seating,
        part: PartialTally,
        incidents: Vec<Incident>,
        clocks: [Clock; 2],
    ) -> Result<()> {
        self.progress.advance(part.games());
        let totals = &mut *lock(&self.totals);
        totals.tally.add(seating, part);
        incidents.into_iter().for_each(|incident| totals.tally.add_incident(seating, incident));
        for seat in Seat::BOTH {
            let (bot, clock) = (seating.bot(seat), clocks[seat.index()]);
            totals.tally.clocks[bot].add(clock);
            totals.unrecorded[bot].add(clock);
        }
        if totals.recorded_at.elapsed() > TIMING_INTERVAL {
            self.record_timing(totals)?;
        }
        Ok(())
    }

    fn record_timing(&self, totals: &mut Totals) -> Result<()> {
        totals.recorded_at = Instant::now();
        let Some(recorder) = self.run.recorder else { return Ok(()) };
        let mut lines = Vec::new();
        for (bot, clock) in self.event.bots.iter().zip(&mut totals.unrecorded) {
            if clock.moves > 0 {
                record::write_timing(&mut lines, self.event, bot, std::mem::take(clock));
            }
        }
        recorder.append(&lines)
    }
}
