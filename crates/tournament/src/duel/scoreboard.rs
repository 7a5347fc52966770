//! The pairs of a duel that have been counted.

use ishitori_analysis::games::{GameLog, Incident};
use ishitori_analysis::plan::{Event, Limits, Seating};
use ishitori_analysis::report::{PartialTally, Tally};
use ishitori_analysis::stats::sequential::Pairs;

pub struct PlayedGame {
    pub seating: Seating,
    pub log: GameLog,
    /// The fault that ended the game, if one did.
    pub incident: Option<Incident>,
}

/// Two games from one opening, with the seats swapped.
pub type Pair = [PlayedGame; 2];

pub struct Scoreboard {
    pub pairs: Pairs,
    pub tally: Tally,
    /// The index of bot A in the event.
    bot_a: usize,
}

impl Scoreboard {
    pub fn new(event: &Event, name_of_a: &str) -> Scoreboard {
        Scoreboard {
            pairs: Pairs::default(),
            tally: Tally::new(event, false),
            bot_a: event.index_of(name_of_a).expect("both bots are in the event"),
        }
    }

    pub fn add(&mut self, pair: Pair) {
        let mut won_by_a = 0;
        for PlayedGame { seating, log, incident } in pair {
            won_by_a += usize::from(seating.bot(log.winner) == self.bot_a);
            let score = log.score;
            let mut part = PartialTally::default();
            part.add_game(log.number / 2, &score, log.winner, || log);
            self.tally.add(seating, part);
            if let Some(incident) = incident {
                self.tally.add_incident(seating, incident);
            }
        }
        match won_by_a {
            0 => self.pairs.b += 1,
            1 => self.pairs.split += 1,
            _ => self.pairs.a += 1,
        }
    }

    pub fn has_disqualified_bot(&self, limits: Limits) -> bool {
        !self.tally.faults.is_empty()
            && self.tally.restarts().into_iter().any(|restarts| limits.disqualify(restarts))
    }
}
