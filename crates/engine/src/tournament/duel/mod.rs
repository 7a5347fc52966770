//! Two bots, playing pairs of games until a sequential test knows which is stronger.

mod scoreboard;

use std::ops::{ControlFlow, Range};
use std::time::Instant;

use anyhow::{Result, bail};
use ishitori_analysis::asking::{BatchSize, Startup};
use ishitori_analysis::games::GameLog;
use ishitori_analysis::plan::{
    Bot, Event, GameSettings, OpeningBook, Openings, Plan, Seating, seeds,
};
use ishitori_analysis::report::{DuelEnd, DuelReport, faults};
use ishitori_analysis::stats::sequential::{Pairs, SequentialTest, Verdict};
use ishitori_analysis::text::printable;
use ishitori_analysis::variants::{Variant, with_game};
use ishitori_bot::Rng;

use self::scoreboard::{GameResult, SEATINGS, Scoreboard};
use crate::context::RunContext;
use crate::os::signals::{self, Interrupted};
use crate::os::threads;
use crate::players::{Pool, require_started};
use crate::tournament::{Batch, Detail};

/// In a game with no more positions, each is an opening once before any is twice.
const FEW_OPENINGS: usize = 20_000;
/// The most moves that are played ahead of the test.
const MOST_MOVES: u64 = 1 << 18;

pub struct DuelSettings {
    /// The duel is in the first that both bots play.
    pub games: Vec<GameSettings>,
    pub seed: u64,
    pub test: SequentialTest,
    pub most_games: u64,
}

pub fn duel(bots: [Bot; 2], settings: &DuelSettings, context: &RunContext) -> Result<DuelReport> {
    let mut names = Vec::from(bots.each_ref().map(|bot| bot.name.clone()));
    names.sort();
    let (limits, failures) = (settings.games[0].limits, Default::default());
    let plan =
        Plan { seed: settings.seed, limits, bots: bots.into(), events: Vec::new(), failures };
    let (pool, mut refusals) = (Pool::new(&plan, 2 * context.jobs, context)?, String::new());
    'games: for each in &settings.games {
        let event = Event {
            name: format!("duel: {}", each.rules),
            rules: each.rules.clone(),
            openings: Openings::Random,
            games: settings.most_games,
            move_time_ms: each.move_time_ms,
            bots: names.clone(),
            gauntlet: None,
            runners: Vec::new(),
            skipped: Vec::new(),
        };
        for bot in &plan.bots {
            match with_game!(&event.rules, |game| pool.try_out(game, &event, &bot.name))? {
                Startup::Declined(reason) => {
                    refusals += &format!(
                        "\n  {} declines {}: {}",
                        bot.label(),
                        each.rules,
                        printable(&reason)
                    );
                    continue 'games;
                }
                startup => require_started(startup, bot, each)?,
            }
        }
        return with_game!(&event.rules, |game| Duel::new(game, &plan, &event, &pool)?
            .play(settings.test, context));
    }
    bail!(
        "there are no rules that both bots play:{refusals}\n\
         help: choose other rules, such as with --game"
    )
}

struct Duel<'a, G: Variant> {
    game: &'a G,
    plan: &'a Plan,
    event: &'a Event,
    pool: &'a Pool,
    /// Every position in a shuffled order, and their number; or nothing, if there are many.
    first_openings: (OpeningBook<G>, u64),
    later_openings: OpeningBook<G>,
}

impl<'a, G: Variant> Duel<'a, G> {
    fn new(game: &'a G, plan: &'a Plan, event: &'a Event, pool: &'a Pool) -> Result<Self> {
        let (mut shuffled, mut rng) = (Vec::new(), Rng::new(seeds::openings(plan.seed, event)));
        for space in game.space().iter().filter(|space| space.count() <= FEW_OPENINGS) {
            for rank in 0..space.count() {
                shuffled.push(game.start());
                space.load(rank, &mut shuffled[rank]);
                shuffled.swap(rank, rng.below(rank as u32 + 1) as usize);
            }
        }
        let (count, later_openings) =
            (shuffled.len() as u64, OpeningBook::new(game, event, plan.seed)?);
        Ok(Duel {
            game,
            plan,
            event,
            pool,
            first_openings: (OpeningBook::List(shuffled), count),
            later_openings,
        })
    }

    fn play(&self, test: SequentialTest, context: &RunContext) -> Result<DuelReport> {
        let mut board =
            Scoreboard::new(self.event, &self.plan.bots[0].name, self.first_openings.1 > 0);
        let mut end = DuelEnd::Interrupted;
        signals::defer();
        let outcome = self.play_until_known(&mut board, test, context).map(|found| end = found);
        let outcome = outcome.and_then(|()| Ok(signals::stop_deferring()?));
        outcome.or_else(|error| if error.is::<Interrupted>() { Ok(()) } else { Err(error) })?;
        let (pairs, win_rate) = (board.pairs, board.pairs.win_rate());
        let (verdict, win_rate_interval) = match (end, win_rate) {
            (DuelEnd::Openings, Some(rate)) if (rate - 0.5).abs() <= test.margin => {
                (Verdict::Even, [rate; 2])
            }
            (DuelEnd::Openings, Some(rate)) => {
                (if rate > 0.5 { Verdict::A } else { Verdict::B }, [rate; 2])
            }
            _ => (test.verdict(pairs), test.interval(pairs)),
        };
        Ok(DuelReport {
            a: self.plan.bots[0].name.clone(),
            b: self.plan.bots[1].name.clone(),
            seed: self.plan.seed,
            rules: self.event.rules.clone(),
            verdict,
            stopped_by: end,
            games: 2 * pairs.count(),
            pairs,
            win_rate,
            win_rate_interval,
            confidence: test.confidence,
            margin: test.margin,
            faults: faults::collect(self.plan, self.event, &board.tally),
        })
    }

    /// Pairs are played side by side but counted in order, so jobs change nothing.
    fn play_until_known(
        &self,
        board: &mut Scoreboard,
        test: SequentialTest,
        context: &RunContext,
    ) -> Result<DuelEnd> {
        let progress = context.observer.begin("duel", self.event.games);
        let (jobs, mut size) = (context.jobs.min(self.pool.cap() / 2), BatchSize::FIRST);
        let widest = (MOST_MOVES / self.game.stones_in_all()).max(1);
        loop {
            let (first, few) = (board.pairs.count(), self.first_openings.1);
            let (last, width) = (
                self.event.rounds().min(if first < few { few } else { u64::MAX }),
                size.0.min(widest),
            );
            let starts = (first..last).step_by(width as usize).take(jobs);
            let shares: Vec<Range<u64>> =
                starts.map(|start| start..last.min(start + width)).collect();
            let began = Instant::now();
            let played = threads::map(jobs, &shares, |rounds| self.play_pairs(rounds.clone()))?;
            size.adjust_to_time(width, began.elapsed().as_secs_f64());
            for pair in played.into_iter().flatten() {
                board.add(self, pair);
                progress.advance(2);
                if board.pairs.count() == few && board.is_deterministic(self)? {
                    return Ok(DuelEnd::Openings);
                } else if test.verdict(board.pairs) != Verdict::Undecided {
                    return Ok(DuelEnd::Test);
                } else if !board.tally.faults.is_empty()
                    && board
                        .tally
                        .restarts()
                        .into_iter()
                        .any(|count| self.plan.limits.disqualify(count))
                {
                    return Ok(DuelEnd::MaxFaults);
                } else if board.pairs.count() == self.event.rounds() {
                    return Ok(DuelEnd::Games);
                }
            }
            let Pairs { a, b, split } = board.pairs;
            progress.describe(&format!("pairs +{a} -{b} ={split}"));
        }
    }

    fn play_pairs(&self, rounds: Range<u64>) -> Result<Vec<[GameResult; 2]>> {
        let [first, second] = SEATINGS.map(|seating| self.play_seating(seating, rounds.clone()));
        Ok(first?.into_iter().zip(second?).map(Into::into).collect())
    }

    fn play_seating(&self, seating: Seating, rounds: Range<u64>) -> Result<Vec<GameResult>> {
        let Duel { game, event, pool, .. } = *self;
        let openings = if rounds.start < self.first_openings.1 {
            &self.first_openings.0
        } else {
            &self.later_openings
        };
        let (mut batch, names) = (Batch::new(game), event.names(seating));
        batch.set_up(
            openings,
            seating,
            rounds,
            seeds::pairing(self.plan.seed, event, seating),
            Detail::Moves,
        );
        let mut players = pool.borrow_both(game, event, names)?;
        let outcome = batch.play(&mut players, |_| ControlFlow::Continue(()));
        let mut incidents = batch
            .incidents(true, players.each_ref().map(|player| player.wants_last_move()))
            .into_iter();
        names
            .into_iter()
            .zip(players)
            .for_each(|(name, player)| pool.give_back(event, name, player));
        let logs = batch
            .finished()
            .map(|(round, board, winner)| batch.log(openings, round, board, winner));
        outcome?;
        let with_incident = |log: GameLog| {
            let incident = log.score.forfeit.and_then(|_| incidents.next());
            (log, incident)
        };
        Ok(logs.map(with_incident).collect())
    }
}
