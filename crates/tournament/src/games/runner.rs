//! Playing an event on several threads, into a tally and a record.

use std::ops::Range;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use ishitori_analysis::games::Incident;
use ishitori_analysis::plan::{Event, OpeningBook, Plan, Seating, Shard, seeds};
use ishitori_analysis::progress::Progress;
use ishitori_analysis::report::{Clock, EARLY_ROUNDS, PartialTally, Tally};
use ishitori_analysis::sorting::Sort;
use ishitori_analysis::variants::{Variant, with_game};
use ishitori_core::Seat;
use ishitori_runner::context::RunContext;
use ishitori_runner::sys::signals::{self, Interrupted};
use ishitori_runner::sys::threads::{self, lock};

use super::batch::{Batch, Detail, Finished, WhichFaults};
use super::batch_sizes::BatchSizes;
use super::move_table::{MoveTables, TableGames};
use super::queue::GameQueue;
use super::scheduler::{Scheduler, Worker};
use crate::pool::Pool;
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

/// Plays this shard's games of every event, except for the games in `played`. After an error, the
/// tallies hold the games that were finished.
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
    tally.is_recorded = event.bots.iter().map(|bot| run.pool.bot(bot).is_none()).collect();
    let queue = GameQueue::new(work, &has_process, run.pool.cap());

    let tables = move_tables(run, game, event);
    let has_table = (0..event.bots.len())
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
    let mut outcomes =
        threads::map(jobs, &vec![(); jobs.max(1)], |()| Ok(runner.work(&scheduler)))?;
    outcomes.push(runner.record_timing(&mut lock(&runner.totals)));
    // A failure matters more than an interruption.
    outcomes.order_by_key(|outcome| outcome.as_ref().is_err_and(|error| error.is::<Interrupted>()));
    outcomes.into_iter().collect()
}

/// Tables for an event's built-ins, if enough games can be played from them.
fn move_tables<G: Variant>(run: &Run, game: &G, event: &Event) -> Option<MoveTables<G>> {
    // Table play stores no moves, but a record needs them for every game and a report for early
    // ones.
    let builtins: Vec<_> = event.bots.iter().map(|bot| run.pool.bot(bot)?.spec.builtin()).collect();
    let opponents =
        builtins.iter().flatten().count().saturating_sub(1).min(event.opponents()) as u64;
    let later_games =
        event.games.saturating_sub(2 * EARLY_ROUNDS).saturating_mul(opponents) / run.shard.count;
    if run.recorder.is_some() || later_games == 0 {
        return None;
    }
    MoveTables::new(game, &builtins, later_games)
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
    /// Each bot's time since `recorded_at`.
    unrecorded: Vec<Clock>,
    recorded_at: Instant,
}

impl<G: Variant> EventRunner<'_, G> {
    /// One job: takes batches until there are none.
    fn work(&self, scheduler: &Scheduler) -> Result<()> {
        let mut batch = Batch::new(self.game);
        let mut lines = Vec::new();
        let worker = scheduler.join();
        while let Some((seating, rounds)) = worker.take() {
            let detail = self.detail_needed(seating, rounds.start);
            let seed = seeds::pairing(self.run.plan.seed, self.event, seating);
            let games = rounds.end - rounds.start;
            let tables = self.tables.as_ref().filter(|_| detail == Detail::Counts);
            let from_tables = tables
                .and_then(|tables| tables.play(&self.openings, seating, rounds.clone(), seed));
            if let Some(TableGames { counts, clocks }) = from_tables {
                worker.finish(seating, games, clocks);
                self.add_to_tally(seating, counts.into(), Vec::new(), clocks)?;
                signals::check()?;
            } else {
                batch.set_up(&self.openings, seating, rounds, seed, detail);
                self.play_batch(&mut batch, seating, games, &worker, &mut lines)?;
            }
        }
        Ok(())
    }

    fn wants_last_move(&self, seating: Seating) -> [bool; 2] {
        self.event.names(seating).map(|name| self.run.pool.wants_last_move::<G>(name))
    }

    /// How much must be kept of the games in a batch that begins with this round.
    fn detail_needed(&self, seating: Seating, first_round: u64) -> Detail {
        let is_early = Tally::is_early(first_round);
        let needs_moves = self.wants_last_move(seating).contains(&true)
            || self.run.recorder.is_some()
            || self.keeps_games && is_early;
        if needs_moves {
            Detail::Moves
        } else if is_early {
            Detail::Hash
        } else {
            Detail::Counts
        }
    }

    /// Plays a batch that is set up. The games that were finished are kept even after an error.
    fn play_batch(
        &self,
        batch: &mut Batch<G>,
        seating: Seating,
        games: u64,
        worker: &Worker,
        lines: &mut Vec<u8>,
    ) -> Result<()> {
        let names = self.event.names(seating);
        let mut players = self.run.pool.borrow_both(self.game, self.event, names)?;
        let outcome = batch.play(&mut players, |seat| worker.count_restart(seating.bot(seat)));
        for (name, player) in names.into_iter().zip(players) {
            self.run.pool.give_back(self.event, name, player);
        }
        worker.finish(seating, games, batch.clocks);
        self.keep_results(batch, seating, lines)?;
        outcome
    }

    /// Adds a batch's finished games to the record and the tally. `lines` is a buffer to reuse.
    fn keep_results(
        &self,
        batch: &mut Batch<G>,
        seating: Seating,
        lines: &mut Vec<u8>,
    ) -> Result<()> {
        let which = match self.run.recorder {
            Some(_) => WhichFaults::All,
            None => WhichFaults::FirstOfEachSeat,
        };
        let incidents = batch.incidents(which, self.wants_last_move(seating));
        if let Some(recorder) = self.run.recorder {
            self.write_lines(batch, seating, &incidents, lines);
            recorder.append(lines)?;
        }
        let mut part = PartialTally::default();
        for game in batch.finished() {
            part.add_game(game.round, &game.board.score, game.winner, || {
                batch.log(&self.openings, &game)
            });
        }
        self.add_to_tally(seating, part, incidents, batch.clocks)
    }

    /// Writes each fault's line before its game's line, so a truncated record never has a game
    /// without its fault.
    fn write_lines(
        &self,
        batch: &Batch<G>,
        seating: Seating,
        incidents: &[Incident],
        lines: &mut Vec<u8>,
    ) {
        lines.clear();
        let layout = record::GameLayout::new(self.event, seating);
        let mut opening = self.game.start();
        let mut incidents = incidents.iter();
        for Finished { round, board, winner } in batch.finished() {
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
        for incident in incidents {
            totals.tally.add_incident(seating, incident);
        }
        for seat in Seat::BOTH {
            let bot = seating.bot(seat);
            let clock = clocks[seat.index()];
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
