//! Checks that bots still make a sample of their recorded moves, before a run resumes or reuses
//! their games.

use std::time::Duration;

use anyhow::Result;
use ishitori_analysis::asking::Question;
use ishitori_analysis::games::{GameLog, Step};
use ishitori_analysis::plan::{Event, Seating, seeds};
use ishitori_analysis::sorting::Sort;
use ishitori_analysis::text::quoted;
use ishitori_analysis::variants::{MoveData, PositionData, Variant, with_game};
use ishitori_core::Move;
use ishitori_runner::context::RunContext;
use ishitori_runner::sys::threads;

use crate::pool::Pool;
use crate::record::{EventBot, Merged};

/// The most moves that one bot is asked about.
const MOST_MOVES: usize = 24;
/// A bot is asked about no more moves once it has thought for this long.
const BUDGET: Duration = Duration::from_secs(1);

/// Warns about each bot that does not repeat its recorded moves, and returns these bots. The
/// warning includes `consequence`.
pub fn recheck(
    merged: &Merged,
    pool: &Pool,
    consequence: &str,
    context: &RunContext,
) -> Result<Vec<EventBot>> {
    let events = &merged.plan.events;
    let mut all = Vec::from_iter(merged.sample_games.iter().flatten());
    all.retain(|(EventBot { event, bot }, _)| pool.needs_process(&events[*event].bots[*bot]));
    all.order_by_key(|(key, _)| **key);
    let changes = threads::map(
        context.jobs.min(pool.cap()),
        &all,
        |&(&EventBot { event, bot }, sample_games)| {
            let asker = Asker { event: &events[event], bot, seed: merged.plan.seed, pool };
            with_game!(&asker.event.rules, |game| asker.first_change(game, &sample_games.games))
        },
    )?;
    for change in changes.iter().flatten() {
        context.observer.warn(&format!(
            "{change}, so {consequence}\n\
             help: draw all random numbers from the seed, and keep no state between moves"
        ));
    }
    Ok(all.iter().zip(changes).filter_map(|((key, _), change)| change.map(|_| **key)).collect())
}

struct Asker<'a> {
    event: &'a Event,
    bot: usize,
    seed: u64,
    pool: &'a Pool,
}

/// A recorded move, with the seed and the last move that the bot was given.
struct RecordedMove<P> {
    step: Step<P>,
    seed: u64,
    last_move: Option<Move>,
}

impl Asker<'_> {
    /// Describes the first recorded move that the bot does not make again.
    fn first_change<G: Variant>(
        &self,
        game: &G,
        games: &[(Seating, GameLog)],
    ) -> Result<Option<String>> {
        let name = &self.event.bots[self.bot];
        let moves =
            games.iter().rev().flat_map(|(seating, log)| self.first_moves(game, *seating, log));
        let mut player = self.pool.borrow(game, self.event, name)?;
        let mut spent = Duration::ZERO;
        let mut change = None;
        for RecordedMove { step, seed, last_move } in moves.take(MOST_MOVES) {
            let question = Question { position: &step.before, seed, last_move };
            let now = match player.ask_one(game, question, &mut spent)? {
                Ok(mv) if mv == step.mv && spent > BUDGET => break,
                Ok(mv) if mv == step.mv => continue,
                Ok(mv) => format!("it takes {}", MoveData::of(&step.before, mv)),
                Err(fault) => fault.detail,
            };
            change = Some(format!(
                "bot {} answers differently now: at {} it took {}, and with the same seed {now}",
                quoted(name),
                PositionData::of(&step.before).in_words(),
                MoveData::of(&step.before, step.mv)
            ));
            break;
        }
        self.pool.give_back(self.event, name, player);
        Ok(change)
    }

    /// The bot's first few moves in a game.
    fn first_moves<'a, G: Variant>(
        &'a self,
        game: &'a G,
        seating: Seating,
        log: &'a GameLog,
    ) -> impl Iterator<Item = RecordedMove<G::Position>> + 'a {
        let game_seed = seeds::nth(seeds::pairing(self.seed, self.event, seating), log.number);
        log.steps(game)
            .enumerate()
            .filter(move |(_, step)| seating.bot(step.seat) == self.bot)
            .take(MOST_MOVES / 4)
            .map(move |(ply, step)| RecordedMove {
                step,
                seed: seeds::for_move(game_seed, ply as u64),
                last_move: ply.checked_sub(1).map(|last| log.moves[last]),
            })
    }
}
