//! Plays a duel's pairs of games until a stopping condition is met.

use std::ops::{ControlFlow, Range};
use std::time::Instant;

use anyhow::Result;
use ishitori_analysis::asking::BatchSize;
use ishitori_analysis::plan::{Event, Plan, Seating, seeds};
use ishitori_analysis::report::{DuelEnd, DuelReport, faults};
use ishitori_analysis::stats::Interval;
use ishitori_analysis::stats::sequential::{Pairs, SequentialTest, Verdict};
use ishitori_analysis::variants::Variant;
use ishitori_runner::context::RunContext;
use ishitori_runner::sys::signals::{self, Interrupted};
use ishitori_runner::sys::threads;

use super::determinism::DeterminismCheck;
use super::openings::DuelOpenings;
use super::scoreboard::{Pair, PlayedGame, Scoreboard};
use crate::games::batch::{Batch, Detail, WhichFaults};
use crate::pool::Pool;

/// The maximum number of moves in a batch, which is played before the test sees its results.
const MOST_MOVES: u64 = 1 << 18;

pub struct Duel<'a, G: Variant> {
    game: &'a G,
    plan: &'a Plan,
    event: &'a Event,
    pool: &'a Pool,
    openings: DuelOpenings<G>,
}

impl<'a, G: Variant> Duel<'a, G> {
    pub fn new(game: &'a G, plan: &'a Plan, event: &'a Event, pool: &'a Pool) -> Result<Self> {
        let openings = DuelOpenings::new(game, event, plan.seed)?;
        Ok(Duel { game, plan, event, pool, openings })
    }

    /// Plays the duel. `board` must have no pairs yet, but may hold the faults of earlier games.
    pub fn play(
        &self,
        board: &mut Scoreboard,
        test: SequentialTest,
        context: &RunContext,
    ) -> Result<DuelReport> {
        let mut end = DuelEnd::Interrupted;
        signals::defer();
        let outcome = self.play_until_known(board, test, context).and_then(|reached| {
            end = reached;
            Ok(signals::stop_deferring()?)
        });
        match outcome {
            Err(error) if !error.is::<Interrupted>() => Err(error),
            _ => Ok(self.report(board, end, test)),
        }
    }

    fn report(&self, board: &Scoreboard, end: DuelEnd, test: SequentialTest) -> DuelReport {
        let pairs = board.pairs;
        let win_rate = pairs.win_rate();
        let (verdict, win_rate_interval) = match (end, win_rate) {
            (DuelEnd::Openings, Some(rate)) if (rate - 0.5).abs() <= test.margin => {
                (Verdict::Even, Interval::point(rate))
            }
            (DuelEnd::Openings, Some(rate)) => {
                (if rate > 0.5 { Verdict::A } else { Verdict::B }, Interval::point(rate))
            }
            _ => (test.verdict(pairs), test.interval(pairs)),
        };
        DuelReport {
            a: self.plan.bots[0].name.clone(),
            b: self.plan.bots[1].name.clone(),
            seed: self.plan.seed,
            rules: self.event.rules.clone(),
            openings: self.event.openings.clone(),
            even_games_from_start: None,
            verdict,
            stopped_by: end,
            games: 2 * pairs.count(),
            pairs,
            win_rate,
            win_rate_interval,
            confidence: test.confidence,
            margin: test.margin,
            faults: faults::collect(self.plan, self.event, &board.tally),
            calls: self.pool.calls(),
        }
    }

    /// Pairs are played in parallel but counted in order, so the job count does not affect the
    /// result.
    fn play_until_known(
        &self,
        board: &mut Scoreboard,
        test: SequentialTest,
        context: &RunContext,
    ) -> Result<DuelEnd> {
        let progress = context.observer.begin("duel", self.event.games);
        let jobs = context.jobs.min(self.pool.cap() / 2);
        let mut batch_size = BatchSize::FIRST;
        let widest = (MOST_MOVES / self.game.stones_in_all()).max(1);
        // Moves are remembered only if the openings can run out.
        let mut determinism = (self.openings.shuffled_rounds > 0)
            .then(|| DeterminismCheck::new(self.game, self.event, self.pool));
        loop {
            let width = batch_size.get().min(widest);
            let batches = self.next_batches(board.pairs.count(), width, jobs);
            let began = Instant::now();
            let played = threads::map(jobs, &batches, |rounds| self.play_pairs(rounds.clone()))?;
            batch_size.adjust_to_time(width, began.elapsed().as_secs_f64());
            for pair in played.into_iter().flatten() {
                determinism.take_if(|check| {
                    !pair.iter().all(|game| check.observe(game.seating, &game.log))
                });
                board.add(pair);
                progress.advance(2);
                if let Some(end) = self.reason_to_stop(board, &mut determinism, test)? {
                    return Ok(end);
                }
            }
            let Pairs { a, b, split } = board.pairs;
            progress.describe(&format!("pairs +{a} -{b} ={split}"));
        }
    }

    /// Up to `width` rounds for each job, from `first` on. No batch mixes shuffled openings with
    /// random ones.
    fn next_batches(&self, first: u64, width: u64, jobs: usize) -> Vec<Range<u64>> {
        let mut end = self.event.rounds();
        if first < self.openings.shuffled_rounds {
            end = end.min(self.openings.shuffled_rounds);
        }
        let starts = (first..end).step_by(width as usize).take(jobs);
        starts.map(|start| start..end.min(start + width)).collect()
    }

    fn reason_to_stop(
        &self,
        board: &Scoreboard,
        determinism: &mut Option<DeterminismCheck<G>>,
        test: SequentialTest,
    ) -> Result<Option<DuelEnd>> {
        let openings_ran_out = board.pairs.count() == self.openings.shuffled_rounds;
        let is_exhausted = match determinism.take_if(|_| openings_ran_out) {
            Some(check) => check.confirm(self.plan.seed)?,
            None => false,
        };
        Ok(if is_exhausted {
            Some(DuelEnd::Openings)
        } else if test.verdict(board.pairs) != Verdict::Undecided {
            Some(DuelEnd::Test)
        } else if board.has_disqualified_bot(self.plan.limits) {
            Some(DuelEnd::MaxFaults)
        } else if board.pairs.count() == self.event.rounds() {
            Some(DuelEnd::Games)
        } else {
            None
        })
    }

    fn play_pairs(&self, rounds: Range<u64>) -> Result<Vec<Pair>> {
        let seating = Seating { first: 0, second: 1 };
        let games = self.play_seating(seating, rounds.clone());
        let return_games = self.play_seating(seating.swapped(), rounds);
        Ok(games?.into_iter().zip(return_games?).map(Into::into).collect())
    }

    fn play_seating(&self, seating: Seating, rounds: Range<u64>) -> Result<Vec<PlayedGame>> {
        let Duel { game, event, pool, .. } = *self;
        let openings = self.openings.book_for(rounds.start);
        let seed = seeds::pairing(self.plan.seed, event, seating);
        let mut batch = Batch::new(game);
        batch.set_up(openings, seating, rounds, seed, Detail::Moves);

        let names = event.names(seating);
        let mut players = pool.borrow_both(game, event, names)?;
        let outcome = batch.play(&mut players, |_| ControlFlow::Continue(()));
        let wants_last_move = names.map(|name| pool.wants_last_move::<G>(name));
        for (name, player) in names.into_iter().zip(players) {
            pool.give_back(event, name, player);
        }
        outcome?;

        let mut incidents = batch.incidents(WhichFaults::All, wants_last_move).into_iter();
        let games = batch.finished().map(|finished| PlayedGame {
            seating,
            log: batch.log(openings, &finished),
            incident: finished.board.score.forfeit.and_then(|_| incidents.next()),
        });
        Ok(games.collect())
    }
}
