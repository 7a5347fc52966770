//! The pairs of a duel that have been counted.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;
use ishitori_analysis::asking::{Answers, FaultKind, Question, Stop};
use ishitori_analysis::games::{GameLog, Incident};
use ishitori_analysis::plan::{Event, Seating, seeds};
use ishitori_analysis::report::{PartialTally, Tally};
use ishitori_analysis::stats::sequential::Pairs;
use ishitori_analysis::variants::{PositionData, Variant};
use ishitori_core::{Move, Seat};

use super::Duel;
use crate::players::Player;

/// About so many questions go into showing that two bots draw no chance.
const QUESTIONS: usize = 8192;
const FEWEST_SEEDS: usize = 16;
const MOST_SEEDS: usize = 256;

/// The seatings of a pair's two games.
pub const SEATINGS: [Seating; 2] =
    [Seating { first: 0, second: 1 }, Seating { first: 1, second: 0 }];

/// A game, and the fault that ended it.
pub type GameResult = (GameLog, Option<Incident>);

/// A bot, a position, and the last move if the bot wants it.
type Situation = (usize, PositionData, Option<Move>);

pub struct Scoreboard {
    pub pairs: Pairs,
    pub tally: Tally,
    /// A's index in the event.
    a: usize,
    /// The move in each situation, or `None` for a forfeit, until a bot varies one.
    choices: Option<HashMap<Situation, Option<Move>>>,
}

impl Scoreboard {
    /// Moves are remembered only if the openings can run out.
    pub fn new(event: &Event, a: &str, has_few_openings: bool) -> Scoreboard {
        Scoreboard {
            pairs: Pairs::default(),
            tally: Tally::new(event, false),
            a: event.index_of(a).expect("both bots are in the event"),
            choices: has_few_openings.then(HashMap::new),
        }
    }

    /// Whether each bot has made one move in each situation, and makes it with other seeds too:
    /// many situations have come up only once.
    pub(super) fn is_deterministic<G: Variant>(&mut self, duel: &Duel<G>) -> Result<bool> {
        let Some(choices) = self.choices.take() else { return Ok(false) };
        let seeds = (QUESTIONS / choices.len().max(1)).clamp(FEWEST_SEEDS, MOST_SEEDS);
        let mut choices = Vec::from_iter(choices);
        choices.sort_unstable();
        for same in choices.chunk_by(|(a, _), (b, _)| a.0 == b.0) {
            let name = &duel.event.bots[same[0].0.0];
            let mut player = duel.pool.borrow(duel.game, duel.event, name)?;
            let repeats = repeats(duel, &mut player, same, seeds);
            duel.pool.give_back(duel.event, name, player);
            if !repeats? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn add<G: Variant>(&mut self, duel: &Duel<G>, pair: [GameResult; 2]) {
        let mut won = 0;
        for (seating, (log, incident)) in SEATINGS.into_iter().zip(pair) {
            won += usize::from(seating.bot(log.winner) == self.a);
            self.choices.take_if(|choices| varies(choices, duel, seating, &log));
            let (mut part, score) = (PartialTally::default(), log.score);
            part.add_game(log.number / 2, &score, log.winner, || log);
            self.tally.add(seating, part);
            incident.into_iter().for_each(|incident| self.tally.add_incident(seating, incident));
        }
        match won {
            0 => self.pairs.b += 1,
            1 => self.pairs.split += 1,
            _ => self.pairs.a += 1,
        }
    }
}

/// Notes a game's moves, and tells whether one differs from an earlier one in its situation.
fn varies<G: Variant>(
    choices: &mut HashMap<Situation, Option<Move>>,
    duel: &Duel<G>,
    seating: Seating,
    log: &GameLog,
) -> bool {
    let wants = duel.event.names(seating).map(|name| duel.pool.launcher(name).wants_last_move());
    let last_moves = [None].into_iter().chain(log.moves.iter().copied().map(Some));
    let mut turns: Vec<_> = log.steps(duel.game).map(|step| (step.before, Some(step.mv))).collect();
    if log.score.forfeit.is_some() {
        let end =
            log.steps(duel.game).last().map_or_else(|| log.opening(duel.game), |step| step.after);
        turns.push((end, None));
    }
    // Asking about a crash again and again would take long.
    log.score.forfeit.is_some_and(FaultKind::restarts)
        || (0..).zip(turns).zip(last_moves).any(|((ply, (position, mv)), last_move)| {
            let seat = Seat::to_move(ply);
            let last_move = last_move.filter(|_| wants[seat.index()]);
            let situation = (seating.bot(seat), PositionData::of(&position), last_move);
            *choices.entry(situation).or_insert(mv) != mv
        })
}

/// Whether a bot makes its choices with each of some fresh seeds.
fn repeats<G: Variant>(
    duel: &Duel<G>,
    player: &mut Player<G>,
    choices: &[(Situation, Option<Move>)],
    seeds: usize,
) -> Result<bool> {
    let mut answers = Answers::default();
    for (index, ((_, position, last_move), choice)) in (0..).zip(choices) {
        let position = duel.game.position(&position.numbers())?;
        let questions = (0..seeds).map(|sample| Question {
            position: &position,
            seed: seeds::for_move(seeds::nth(duel.plan.seed, index), sample as u64),
            last_move: *last_move,
        });
        answers.clear();
        match player.ask(questions, &mut answers, &mut Duration::default()) {
            Ok(()) => {}
            Err(Stop::Fault(_)) => return Ok(false),
            Err(Stop::Halt(error)) => return Err(error),
        }
        if (0..seeds).any(|at| answers.check(duel.game, &position, at).ok() != *choice) {
            return Ok(false);
        }
    }
    Ok(true)
}
