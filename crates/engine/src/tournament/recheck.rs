//! Asking bots again about a few recorded moves, before their games are built on.

use std::time::Duration;

use anyhow::Result;
use ishitori_analysis::asking::Question;
use ishitori_analysis::games::GameLog;
use ishitori_analysis::plan::{Event, Seating, seeds};
use ishitori_analysis::variants::{MoveData, PositionData, Variant, with_game};

use crate::context::RunContext;
use crate::os::threads;
use crate::players::Pool;
use crate::record::Merged;

const MOST_MOVES: usize = 24;
/// A slow bot is asked about fewer.
const BUDGET: Duration = Duration::from_secs(1);

/// Warns of each bot that would not make its recorded moves again, and of what follows `so`.
/// Gives their events and their indices there.
pub fn recheck(
    merged: &Merged,
    pool: &Pool,
    so: &str,
    context: &RunContext,
) -> Result<Vec<(usize, usize)>> {
    let events = &merged.plan.events;
    let mut all = Vec::from_iter(merged.specimens.iter().flatten());
    all.retain(|((event, bot), _)| pool.needs_process(&events[*event].bots[*bot]));
    all.sort_by_key(|(key, _)| **key);
    let changes =
        threads::map(context.jobs.min(pool.cap()), &all, |&(&(event, bot), specimens)| {
            let asker = Asker { event: &events[event], bot, seed: merged.plan.seed, pool };
            with_game!(&asker.event.rules, |game| asker.first_change(game, &specimens.games))
        })?;
    for change in changes.iter().flatten() {
        context.observer.warn(&format!(
            "{change}, so {so}\n\
             help: draw all chance from the seed, and keep no state between moves"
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

impl Asker<'_> {
    fn first_change<G: Variant>(
        &self,
        game: &G,
        games: &[(Seating, GameLog)],
    ) -> Result<Option<String>> {
        let Asker { event, bot, pool, .. } = *self;
        let moves = games.iter().rev().flat_map(|(seating, log)| {
            let seed = seeds::nth(seeds::pairing(self.seed, event, *seating), log.number);
            let own =
                log.steps(game).enumerate().filter(move |(_, step)| seating.bot(step.seat) == bot);
            own.take(MOST_MOVES / 4).map(move |(ply, step)| {
                (
                    step,
                    seeds::for_move(seed, ply as u64),
                    ply.checked_sub(1).map(|last| log.moves[last]),
                )
            })
        });
        let (mut player, mut spent, mut change) =
            (pool.borrow(game, event, &event.bots[bot])?, Duration::ZERO, None);
        for (step, seed, last_move) in moves.take(MOST_MOVES) {
            let answer = player.ask_one(
                game,
                Question { position: &step.before, seed, last_move },
                &mut spent,
            )?;
            if answer.as_ref().ok() != Some(&step.mv) {
                let now = answer.map_or_else(
                    |fault| fault.detail,
                    |mv| format!("it takes {}", MoveData::of(&step.before, mv)),
                );
                let (at, then) = (
                    PositionData::of(&step.before).in_words(),
                    MoveData::of(&step.before, step.mv),
                );
                let label = pool.launcher(&event.bots[bot]).bot.label();
                change = Some(format!(
                    "{label} answers differently now: at {at} it took {then}, and with the same \
                     seed {now}"
                ));
            }
            if change.is_some() || spent > BUDGET {
                break;
            }
        }
        pool.give_back(event, &event.bots[bot], player);
        Ok(change)
    }
}
