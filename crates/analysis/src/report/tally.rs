//! The sums of an event's games. Nothing in them but the clocks depends on the
//! order in which games are added, and their size does not grow with the games.

use std::collections::{BTreeMap, HashMap};

use ishitori_core::Seat;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::kept_games::{EARLY_ROUNDS, KeptGames};
use crate::asking::{FaultCounts, FaultKind};
use crate::games::{GameLog, Incident, Score};
use crate::plan::{Event, Plan, Seating, SeatingMap};

/// The time that a bot took for some moves.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Clock {
    pub moves: u64,
    pub seconds: f64,
    /// The sum of the squares of the measurements that make up `seconds`. It estimates their
    /// variance, so a single long pause adds an uncertainty as large as the pause.
    #[serde(default)]
    pub squares: f64,
}

impl Clock {
    /// A clock that holds a single measurement.
    pub fn new(moves: u64, seconds: f64) -> Clock {
        Clock { moves, seconds, squares: seconds * seconds }
    }

    pub fn add(&mut self, other: Clock) {
        self.moves = self.moves.saturating_add(other.moves);
        self.seconds += other.seconds;
        self.squares += other.squares;
    }

    pub fn per_move(self) -> Option<f64> {
        (self.moves > 0).then(|| self.seconds / self.moves as f64)
    }
}

/// The games of one seating. Arrays are by seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub games: u64,
    pub first_wins: u64,
    pub chances: [u64; 2],
    pub blunders: [u64; 2],
    /// How many games of the early rounds have been added.
    early: u16,
    /// How many of the early games differ.
    pub distinct: u16,
}

impl Counts {
    #[inline]
    pub fn add_game(&mut self, score: &Score, winner: Seat) {
        self.games += 1;
        self.first_wins += u64::from(winner == Seat::First);
        for seat in 0..2 {
            self.chances[seat] += u64::from(score.chances[seat]);
            self.blunders[seat] += u64::from(score.blunders[seat]);
        }
    }

    /// Adds the counts of `more`, except for `early` and `distinct`.
    #[inline]
    fn add(&mut self, more: &Counts) {
        self.games += more.games;
        self.first_wins += more.first_wins;
        for seat in 0..2 {
            self.chances[seat] += more.chances[seat];
            self.blunders[seat] += more.blunders[seat];
        }
    }
}

/// Totals for some games of one seating, accumulated outside the shared tally to reduce lock
/// contention. Both live and recorded games reach the tally through this type.
#[derive(Default)]
pub struct PartialTally {
    counts: Counts,
    /// Each seat's faults.
    faults: [FaultCounts; 2],
    /// The games of the early rounds.
    early: Vec<GameLog>,
}

impl From<Counts> for PartialTally {
    fn from(counts: Counts) -> PartialTally {
        PartialTally { counts, ..PartialTally::default() }
    }
}

impl PartialTally {
    pub fn games(&self) -> u64 {
        self.counts.games
    }

    /// `log` is called only for games of the early rounds. Later games are only counted.
    #[inline]
    pub fn add_game(
        &mut self,
        round: u64,
        score: &Score,
        winner: Seat,
        log: impl FnOnce() -> GameLog,
    ) {
        self.counts.add_game(score, winner);
        if let Some(kind) = score.forfeit {
            self.faults[score.mover().index()][kind as usize] += 1;
        }
        if Tally::is_early(round) {
            self.early.push(log());
        }
    }
}

pub struct Tally {
    early_rounds: u64,
    pub counts: SeatingMap<Counts>,
    /// Each seat's faults, for the seatings that have any.
    pub faults: BTreeMap<Seating, [FaultCounts; 2]>,
    /// The hashes of each seating's early games, dropped once all of these games have been added.
    hashes: HashMap<Seating, Vec<u64>>,
    /// For a bot and a seating, its fault in the game with the lowest number.
    pub incidents: BTreeMap<(usize, Seating), Incident>,
    /// Whole games, if the report is to show some.
    pub kept: Option<KeptGames>,
    /// Each bot's time.
    pub clocks: Vec<Clock>,
    /// For each bot, whether it repeats recorded answers, so that its faults cost no restart.
    pub is_recorded: Vec<bool>,
}

impl Tally {
    /// An empty tally for each event.
    pub fn for_plan(plan: &Plan, keeps_games: bool) -> Vec<Tally> {
        plan.events.iter().map(|event| Tally::new(event, keeps_games)).collect()
    }

    pub fn new(event: &Event, keeps_games: bool) -> Tally {
        Tally {
            early_rounds: event.rounds().min(EARLY_ROUNDS),
            counts: SeatingMap::new(event),
            faults: BTreeMap::new(),
            hashes: HashMap::new(),
            incidents: BTreeMap::new(),
            kept: keeps_games.then(|| KeptGames::new(event)),
            clocks: vec![Clock::default(); event.bots.len()],
            is_recorded: vec![false; event.bots.len()],
        }
    }

    /// Whether a round is early. Its games then need the hash of their moves, and also the moves
    /// themselves if games are kept.
    #[inline]
    pub fn is_early(round: u64) -> bool {
        round < EARLY_ROUNDS
    }

    pub fn add(&mut self, seating: Seating, partial: PartialTally) {
        self.counts[seating].add(&partial.counts);
        let faults = partial.faults.as_flattened();
        if faults.iter().any(|&count| count > 0) {
            let sums = self.faults.entry(seating).or_default().as_flattened_mut();
            sums.iter_mut().zip(faults).for_each(|(sum, count)| *sum += count);
        }
        if !partial.early.is_empty() {
            self.add_early_games(seating, partial.early);
        }
    }

    fn add_early_games(&mut self, seating: Seating, games: Vec<GameLog>) {
        let counts = &mut self.counts[seating];
        let mut hashes = self.hashes.remove(&seating).unwrap_or_default();
        for log in games {
            let hash = log.hash();
            if let Err(at) = hashes.binary_search(&hash) {
                hashes.insert(at, hash);
                counts.distinct += 1;
            }
            counts.early += 1;
            if let Some(kept) = &mut self.kept {
                kept.offer(seating, log);
            }
        }
        if u64::from(counts.early) < self.early_rounds {
            self.hashes.insert(seating, hashes);
        }
    }

    pub fn add_incident(&mut self, seating: Seating, incident: Incident) {
        let key = (seating.bot(Seat::to_move(incident.ply.into())), seating);
        if self.incidents.get(&key).is_none_or(|first| incident.number < first.number) {
            self.incidents.insert(key, incident);
        }
    }

    /// For each bot, its faults by kind.
    pub fn faults_by_bot(&self) -> Vec<FaultCounts> {
        let mut faults = vec![[0; FaultKind::COUNT]; self.clocks.len()];
        for (&seating, counts) in &self.faults {
            for seat in Seat::BOTH {
                let sums = faults[seating.bot(seat)].iter_mut();
                sums.zip(counts[seat.index()]).for_each(|(sum, n)| *sum += n);
            }
        }
        faults
    }

    /// For each bot, the restarts that it has needed.
    pub fn restarts(&self) -> Vec<u64> {
        let restarts = |faults: FaultCounts| {
            FaultKind::VARIANTS
                .iter()
                .copied()
                .zip(faults)
                .filter(|(kind, _)| kind.restarts())
                .map(|(_, n)| n)
                .sum()
        };
        let bots = self.faults_by_bot().into_iter().zip(&self.is_recorded);
        bots.map(|(faults, &is_recorded)| if is_recorded { 0 } else { restarts(faults) }).collect()
    }
}
