//! The sums of an event's games. Nothing in them but the clocks depends on the
//! order in which games are added, and their size does not grow with the games.

use std::collections::BTreeMap;

use ishitori_core::Seat;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::plan::{Event, Plan, Seating};
use crate::players::FaultKind;
use crate::tournament::{GameLog, Incident, Score};

/// Distinct games are counted among the first 1,000 of each two bots.
pub const EARLY_ROUNDS: u64 = 500;
/// About this many of each bot's games are kept whole, for a report that shows games.
const SAMPLE: usize = 2000;
/// Longer games are not kept.
const LONGEST_KEPT: usize = 200;

/// The time that a bot took for some moves.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Clock {
    pub moves: u64,
    pub seconds: f64,
}

impl Clock {
    pub fn add(&mut self, other: Clock) {
        self.moves = self.moves.saturating_add(other.moves);
        self.seconds += other.seconds;
    }

    pub fn per_move(self) -> Option<f64> {
        (self.moves > 0).then(|| self.seconds / self.moves as f64)
    }
}

/// The games of one seating. Arrays are by seat.
#[derive(Clone, Debug, Default)]
pub struct Counts {
    pub games: u64,
    pub first_wins: u64,
    pub chances: [u64; 2],
    pub blunders: [u64; 2],
    /// By seat, and then by kind.
    pub faults: [[u64; FaultKind::COUNT]; 2],
}

/// Some games of one seating, added up apart from the tally so that jobs seldom wait
/// for it. Games that are played and games that are read both come this way.
#[derive(Default)]
pub struct PartialTally {
    counts: Counts,
    early: Vec<GameLog>,
}

impl PartialTally {
    /// `log` is called only for the few games of which more than counts is kept.
    #[inline]
    pub fn add_game(
        &mut self,
        round: u64,
        score: &Score,
        winner: Seat,
        log: impl FnOnce() -> GameLog,
    ) {
        let counts = &mut self.counts;
        counts.games += 1;
        counts.first_wins += u64::from(winner == Seat::First);
        for seat in 0..2 {
            counts.chances[seat] += u64::from(score.chances[seat]);
            counts.blunders[seat] += u64::from(score.blunders[seat]);
        }
        if let Some(kind) = score.forfeit {
            counts.faults[score.mover().index()][kind as usize] += 1;
        }
        if Tally::is_early(round) {
            self.early.push(log());
        }
    }
}

/// How varied a seating's early games are.
#[derive(Default)]
pub struct Variety {
    pub games: u64,
    /// Their hashes, until the last has come and only the count is needed.
    hashes: Vec<u64>,
    pub distinct: u64,
}

pub struct Tally {
    early_rounds: u64,
    sampled_rounds: u64,
    pub counts: BTreeMap<Seating, Counts>,
    pub variety: BTreeMap<Seating, Variety>,
    /// For a bot and a seating, its fault in the game with the lowest number.
    pub incidents: BTreeMap<(usize, Seating), Incident>,
    /// By the game's number, and its seating.
    pub samples: BTreeMap<(u64, Seating), GameLog>,
    /// By bot.
    pub clocks: Vec<Clock>,
}

impl Tally {
    /// An empty tally for each event.
    pub fn for_plan(plan: &Plan, keep_samples: bool) -> Vec<Tally> {
        plan.events.iter().map(|event| Tally::new(event, keep_samples)).collect()
    }

    fn new(event: &Event, keep_samples: bool) -> Tally {
        let sampled = ((SAMPLE / 2 / event.opponents()) as u64).clamp(1, EARLY_ROUNDS);
        Tally {
            early_rounds: event.rounds().min(EARLY_ROUNDS),
            sampled_rounds: if keep_samples { sampled } else { 0 },
            counts: BTreeMap::new(),
            variety: BTreeMap::new(),
            incidents: BTreeMap::new(),
            samples: BTreeMap::new(),
            clocks: vec![Clock::default(); event.bots.len()],
        }
    }

    /// Whether a round's games must come with the hash of their moves.
    #[inline]
    pub fn is_early(round: u64) -> bool {
        round < EARLY_ROUNDS
    }

    /// The games of this many rounds must come with their moves.
    pub fn sampled_rounds(&self) -> u64 {
        self.sampled_rounds
    }

    pub fn add(&mut self, seating: Seating, PartialTally { counts: more, early }: PartialTally) {
        early.into_iter().for_each(|log| self.add_early_game(seating, log));
        let counts = self.counts.entry(seating).or_default();
        counts.games += more.games;
        counts.first_wins += more.first_wins;
        for seat in 0..2 {
            counts.chances[seat] += more.chances[seat];
            counts.blunders[seat] += more.blunders[seat];
            counts.faults[seat].iter_mut().zip(more.faults[seat]).for_each(|(sum, n)| *sum += n);
        }
    }

    fn add_early_game(&mut self, seating: Seating, log: GameLog) {
        let mix = |hash, &number: &u32| Score::mix(hash, number.into());
        let hash = log.opening.numbers().iter().fold(log.score.hash, mix);
        let variety = self.variety.entry(seating).or_default();
        if let Err(at) = variety.hashes.binary_search(&hash) {
            variety.hashes.insert(at, hash);
            variety.distinct += 1;
        }
        variety.games += 1;
        if variety.games == self.early_rounds {
            variety.hashes = Vec::new();
        }
        if log.number / 2 < self.sampled_rounds && log.moves.len() <= LONGEST_KEPT {
            self.samples.insert((log.number, seating), log);
        }
    }

    pub fn add_incident(&mut self, seating: Seating, incident: Incident) {
        let key = (seating.bot(Seat::to_move(incident.ply.into())), seating);
        if self.incidents.get(&key).is_none_or(|first| incident.number < first.number) {
            self.incidents.insert(key, incident);
        }
    }

    /// For each bot, its faults by kind.
    pub fn faults(&self) -> Vec<[u64; FaultKind::COUNT]> {
        let mut faults = vec![[0; FaultKind::COUNT]; self.clocks.len()];
        for (&seating, counts) in &self.counts {
            for seat in Seat::BOTH {
                let sums = faults[seating.bot(seat)].iter_mut();
                sums.zip(counts.faults[seat.index()]).for_each(|(sum, n)| *sum += n);
            }
        }
        faults
    }

    /// For each bot, the restarts that it has needed.
    pub fn restarts(&self) -> Vec<u64> {
        let restarts = |faults: [u64; FaultKind::COUNT]| {
            FaultKind::VARIANTS
                .iter()
                .copied()
                .zip(faults)
                .filter(|(kind, _)| kind.restarts())
                .map(|(_, n)| n)
                .sum()
        };
        self.faults().into_iter().map(restarts).collect()
    }
}
