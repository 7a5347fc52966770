//! The pairs of a duel that have been counted.

use std::collections::HashMap;

use ishitori_core::{Move, Seat};

use super::Duel;
use crate::plan::{Event, Seating};
use crate::stats::sequential::Pairs;
use crate::stats::{PartialTally, Tally};
use crate::tournament::{GameLog, Incident};
use crate::variants::{PositionData, Variant};

/// The seatings of a pair's two games.
pub const SEATINGS: [Seating; 2] =
    [Seating { first: 0, second: 1 }, Seating { first: 1, second: 0 }];

/// A game, and the fault that ended it.
pub type Outcome = (GameLog, Option<Incident>);

/// A bot, a position, and the last move if the bot wants it.
type Situation = (usize, PositionData, Option<Move>);

pub struct Scoreboard {
    pub pairs: Pairs,
    pub tally: Tally,
    /// A's index in the event.
    a: usize,
    /// The move in each situation, until a bot varies one.
    choices: Option<HashMap<Situation, Move>>,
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

    /// Whether each bot is known to have made the same move whenever a situation came again.
    pub fn is_deterministic(&self) -> bool {
        self.choices.is_some()
    }

    pub(super) fn add<G: Variant>(&mut self, duel: &Duel<G>, pair: [Outcome; 2]) {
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
    choices: &mut HashMap<Situation, Move>,
    duel: &Duel<G>,
    seating: Seating,
    log: &GameLog,
) -> bool {
    let wants = duel.event.names(seating).map(|name| duel.pool.launcher(name).wants_last_move());
    let last_moves = [None].into_iter().chain(log.moves.iter().copied().map(Some));
    log.steps(duel.game).zip(last_moves).any(|(step, last_move)| {
        let situation = (
            seating.bot(step.seat),
            PositionData::of(&step.before),
            last_move.filter(|_| wants[Seat::index(step.seat)]),
        );
        *choices.entry(situation).or_insert(step.mv) != step.mv
    })
}
