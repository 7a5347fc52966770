//! The few complete games that a tally keeps as examples. The selection does not depend on the
//! order in which games arrive.

use std::collections::BTreeMap;

use crate::games::GameLog;
use crate::plan::{Event, Seating};
use crate::variants::{Variant, with_game};

/// About this many games of each bot are looked at for its mistakes, or as many as
/// fit in `SAMPLE_MOVES` for all bots together.
const SAMPLE: u64 = 2000;
const SAMPLE_MOVES: u64 = 1 << 20;
/// Longer games are not kept.
pub const LONGEST_KEPT: usize = 10_000;

/// The early rounds are the first 1,000 games of each pair of bots. Only these games are checked
/// for being distinct, or kept as examples.
pub const EARLY_ROUNDS: u64 = 500;

/// A game, and who played it.
#[derive(Clone)]
pub struct SeatedGame {
    pub seating: Seating,
    pub log: GameLog,
}

/// A sort key that is smallest for the most instructive loss. The best example is lost by a single
/// blunder, then by several, then by a forfeit. With neither, the opening was already lost.
pub(crate) fn example_priority(log: &GameLog) -> impl Ord + use<> {
    let blunders = log.score.blunders[log.winner.other().index()];
    let has_forfeited = log.score.forfeit.is_some();
    let is_blameless = blunders == 0 && !has_forfeited;
    (is_blameless, has_forfeited, blunders == 0, blunders)
}

pub struct KeptGames {
    /// How many of the first rounds are sampled.
    rounds: u64,
    /// In a large field, each bot is sampled only against this many neighbours on either side.
    reach: usize,
    /// The games that are searched for mistakes, by their number and seating.
    pub samples: BTreeMap<(u64, Seating), GameLog>,
    /// For each bot, its most instructive loss.
    pub losses: Vec<Option<SeatedGame>>,
    /// Whether a game was too long to keep.
    pub has_longer: bool,
}

impl KeptGames {
    pub fn new(event: &Event) -> KeptGames {
        let stones = with_game!(&event.rules, |game| game.stones_in_all());
        let bots = event.bots.len().max(1);
        let opponents = event.opponents() as u64;
        let each = (2 * SAMPLE_MOVES / bots as u64 / stones.clamp(32, 1000)).clamp(4, SAMPLE);
        KeptGames {
            rounds: (each / 2 / opponents).clamp(1, EARLY_ROUNDS),
            reach: if event.gauntlet.is_some() { bots } else { each as usize / 4 },
            samples: BTreeMap::new(),
            losses: vec![None; event.bots.len()],
            has_longer: false,
        }
    }

    pub fn offer(&mut self, seating: Seating, log: GameLog) {
        if log.moves.len() > LONGEST_KEPT {
            self.has_longer = true;
            return;
        }
        self.offer_as_loss(seating, &log);
        self.offer_as_sample(seating, log);
    }

    fn offer_as_loss(&mut self, seating: Seating, log: &GameLog) {
        let order = |seating: Seating, log: &GameLog| (example_priority(log), log.number, seating);
        let loss = &mut self.losses[seating.bot(log.winner.other())];
        if loss.as_ref().is_none_or(|old| order(seating, log) < order(old.seating, &old.log)) {
            *loss = Some(SeatedGame { seating, log: log.clone() });
        }
    }

    fn offer_as_sample(&mut self, seating: Seating, log: GameLog) {
        let apart = seating.first.abs_diff(seating.second);
        let are_neighbours = apart.min(self.losses.len() - apart) <= self.reach;
        if log.number / 2 < self.rounds && are_neighbours {
            self.samples.insert((log.number, seating), log);
        }
    }
}
