//! Finding out whether two bots always make the same move in the same situation. If they do, a
//! duel is decided once every opening has been played.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;
use ishitori_analysis::asking::{Answers, FaultKind, Question, Stop};
use ishitori_analysis::games::GameLog;
use ishitori_analysis::plan::{Event, Seating, seeds};
use ishitori_analysis::variants::{PositionData, Variant};
use ishitori_core::{Move, Seat};
use ishitori_runner::player::Player;

use crate::pool::Pool;

/// The approximate number of queries spent on confirming that two bots are deterministic.
const QUESTIONS: usize = 8192;
const FEWEST_SEEDS: usize = 16;
const MOST_SEEDS: usize = 256;

/// All that a deterministic bot's move depends on.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Situation {
    bot: usize,
    position: PositionData,
    /// The opponent's last move, if the bot reads it.
    last_move: Option<Move>,
}

/// A bot's move, or `None` for a forfeit.
type Reply = Option<Move>;

/// The moves seen from two bots that have behaved deterministically so far.
pub struct DeterminismCheck<'a, G: Variant> {
    game: &'a G,
    event: &'a Event,
    pool: &'a Pool,
    replies: HashMap<Situation, Reply>,
}

impl<'a, G: Variant> DeterminismCheck<'a, G> {
    pub fn new(game: &'a G, event: &'a Event, pool: &'a Pool) -> Self {
        DeterminismCheck { game, event, pool, replies: HashMap::new() }
    }

    /// Notes a game's moves, and returns whether the bots may still be deterministic.
    pub fn observe(&mut self, seating: Seating, log: &GameLog) -> bool {
        // Confirming a crash would restart the bot for every query, which is too slow.
        if log.score.forfeit.is_some_and(FaultKind::restarts) {
            return false;
        }
        let wants_last_move =
            self.event.names(seating).map(|name| self.pool.wants_last_move::<G>(name));
        let moves = log.steps(self.game).map(|step| (step.before, Some(step.mv)));
        let forfeit = log.score.forfeit.map(|_| (log.final_position(self.game), None));
        let mut last_move = None;
        for (ply, (position, reply)) in (0..).zip(moves.chain(forfeit)) {
            let seat = Seat::to_move(ply);
            let situation = Situation {
                bot: seating.bot(seat),
                position: PositionData::of(&position),
                last_move: last_move.filter(|_| wants_last_move[seat.index()]),
            };
            if *self.replies.entry(situation).or_insert(reply) != reply {
                return false;
            }
            last_move = reply;
        }
        true
    }

    /// Whether both bots repeat their replies with other seeds. Many situations have come up only
    /// once, so the games alone do not show that.
    pub fn confirm(mut self, seed: u64) -> Result<bool> {
        let mut replies = Vec::from_iter(self.replies.drain());
        replies.sort_unstable();
        let samples = (QUESTIONS / replies.len().max(1)).clamp(FEWEST_SEEDS, MOST_SEEDS);
        for of_one_bot in replies.chunk_by(|(a, _), (b, _)| a.bot == b.bot) {
            let (situation, _) = &of_one_bot[0];
            let name = &self.event.bots[situation.bot];
            let mut player = self.pool.borrow(self.game, self.event, name)?;
            let repeats = self.repeats(&mut player, of_one_bot, seed, samples);
            self.pool.give_back(self.event, name, player);
            if !repeats? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether a bot gives each of its replies again, with `samples` fresh seeds.
    fn repeats(
        &self,
        player: &mut Player<G>,
        replies: &[(Situation, Reply)],
        seed: u64,
        samples: usize,
    ) -> Result<bool> {
        let mut answers = Answers::default();
        for (index, (situation, reply)) in (0..).zip(replies) {
            let position = self.game.position(&situation.position.numbers())?;
            let questions = (0..samples).map(|sample| Question {
                position: &position,
                seed: seeds::for_move(seeds::nth(seed, index), sample as u64),
                last_move: situation.last_move,
            });
            answers.clear();
            match player.ask(questions, &mut answers, &mut Duration::default()) {
                Ok(()) => {}
                Err(Stop::Fault(_)) => return Ok(false),
                Err(Stop::Halt(error)) => return Err(error),
            }
            if (0..samples).any(|sample| answers.check(self.game, &position, sample).ok() != *reply)
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
