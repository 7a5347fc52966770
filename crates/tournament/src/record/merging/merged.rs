//! Adding records up, never counting a game twice.

use std::collections::{BTreeSet, HashMap};
use std::io::Read;

use anyhow::Result;
use ishitori_analysis::games::{GameLog, Incident};
use ishitori_analysis::plan::{Plan, Seating, Shard};
use ishitori_analysis::report::{PartialTally, Tally};
use ishitori_core::Seat;

use crate::record::difference::{Written, require_same_bots, require_same_plan};
use crate::record::format::RecordedBot;
use crate::record::played::Played;
use crate::record::reading::{GameKey, Reader, RecordEntry, RecordedGame};

/// A bot in an event, by their indices in the plan and in that event.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EventBot {
    pub event: usize,
    pub bot: usize,
}

/// The games of any number of records with the same plan. `tallies` and `played` are by event.
pub struct Merged {
    pub plan: Plan,
    /// The bots, with the file hashes from all records read so far.
    pub bots: Vec<RecordedBot>,
    pub tallies: Vec<Tally>,
    pub played: Vec<Played>,
    /// For each event index, the games that were read more than once.
    pub(super) repeated: HashMap<usize, Played>,
    /// How many copies of games were left out.
    pub(super) repeats: u64,
    /// For each game whose copies disagree, the digest of the copy that counts.
    preferred: HashMap<GameKey, u64>,
    pub written: Written,
    /// A few games of each bot, if they are wanted.
    pub sample_games: Option<HashMap<EventBot, SampleGames>>,
    shards: BTreeSet<Shard>,
}

/// A bot's 1st, 2nd, 4th, 8th game and so on: a small sample with both early and late games.
#[derive(Default)]
pub struct SampleGames {
    seen: u64,
    pub games: Vec<(Seating, GameLog)>,
}

impl Merged {
    pub fn new(plan: &Plan, keep_samples: bool) -> Merged {
        Merged {
            plan: plan.clone(),
            bots: Vec::new(),
            tallies: Tally::for_plan(plan, keep_samples),
            played: plan.events.iter().map(Played::new).collect(),
            repeated: HashMap::new(),
            repeats: 0,
            preferred: HashMap::new(),
            written: Written::new(),
            sample_games: None,
            shards: BTreeSet::new(),
        }
    }

    pub fn with_sample_games(self) -> Merged {
        Merged { sample_games: Some(HashMap::new()), ..self }
    }

    pub(super) fn preferring(self, preferred: HashMap<GameKey, u64>) -> Merged {
        Merged { preferred, ..self }
    }

    /// Reads the rest of a record.
    pub fn absorb(&mut self, reader: &mut Reader<impl Read>) -> Result<()> {
        let complaint = format!("{} has other settings than the first record", reader.name());
        require_same_plan(&self.plan, &reader.plan, &complaint)?;
        // A timing line belongs to the games above it, and is left out if they are copies.
        let mut is_fresh = true;
        while let Some(entry) = reader.next_entry()? {
            match entry {
                RecordEntry::Game(game) => is_fresh = self.add(game),
                RecordEntry::Timing(timing) if is_fresh => {
                    self.tallies[timing.event].clocks[timing.bot].add(timing.clock)
                }
                RecordEntry::Timing(_) => {}
            }
        }
        self.plan.scoring.clone_from(&reader.plan.scoring);
        self.shards.extend(&reader.shards);
        self.written.extend(reader.written.iter().cloned());
        require_same_bots(&self.bots, &reader.bots, &self.written, &complaint)?;
        for theirs in &reader.bots {
            match self.bots.iter_mut().find(|bot| bot.spec.name == theirs.spec.name) {
                Some(bot) => bot.files.extend(theirs.files.clone()),
                None => self.bots.push(theirs.clone()),
            }
        }
        Ok(())
    }

    /// Counts a game unless it is a duplicate, and returns whether it was counted.
    pub fn add(&mut self, game: &RecordedGame) -> bool {
        let is_preferred =
            self.preferred.get(&game.key()).is_none_or(|&digest| digest == game.digest());
        let &RecordedGame { event, seating, ref log, ref incident } = game;
        let round = game.round();
        if !is_preferred || !self.played[event].insert(seating, round..round + 1) {
            let repeated =
                self.repeated.entry(event).or_insert_with(|| Played::new(&self.plan.events[event]));
            repeated.insert(seating, round..round + 1);
            self.repeats += 1;
            return false;
        }
        if let Some(sample_games) = &mut self.sample_games {
            for bot in Seat::BOTH.map(|seat| seating.bot(seat)) {
                let own = sample_games.entry(EventBot { event, bot }).or_default();
                own.seen += 1;
                if own.seen.is_power_of_two() {
                    own.games.push((seating, log.clone()));
                }
            }
        }
        let mut part = PartialTally::default();
        part.add_game(round, &log.score, log.winner, || log.clone());
        self.tallies[event].add(seating, part);
        if let Some(incident) = incident {
            self.tallies[event].add_incident(seating, Incident::clone(incident));
        }
        true
    }

    /// The shards without a record, for each shard count that occurs in the records.
    pub(super) fn absent_shards(&self) -> Vec<Shard> {
        let counts: BTreeSet<u64> = self.shards.iter().map(|shard| shard.count).collect();
        let all = counts
            .into_iter()
            .flat_map(|count| (1..=count).map(move |index| Shard { count, index }));
        all.filter(|shard| !self.shards.contains(shard)).collect()
    }

    /// The shards that have a record but are missing some of their games.
    pub(super) fn unfinished_shards(&self) -> Vec<Shard> {
        let is_unfinished = |shard: &Shard| {
            let mut dealt = 0;
            self.plan.events.iter().zip(&self.played).any(|(event, played)| {
                event.seatings().any(|seating| {
                    !played.gaps(seating, shard.share(event.rounds(), &mut dealt)).is_empty()
                })
            })
        };
        self.shards.iter().copied().filter(is_unfinished).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use ishitori_analysis::report::Report;

    const GOOD: &[u8] = ishitori_testing::RECORD_V1;

    fn read(bytes: &[u8]) -> Result<Option<Report>> {
        let Some(mut reader) = Reader::begin("r.jsonl", bytes)? else { return Ok(None) };
        let mut merged = Merged::new(&reader.plan, true);
        merged.absorb(&mut reader)?;
        Ok(Some(Report::played(&merged.plan, &merged.tallies, None)))
    }

    #[test]
    fn a_cut_at_any_byte_leaves_the_games_before_it() {
        for cut in (0..GOOD.len()).filter(|&cut| cut % 7 == 0 || GOOD[cut] == b'\n') {
            let whole_lines = GOOD[..=cut].split_inclusive(|&byte| byte == b'\n');
            let is_game =
                |line: &&[u8]| line.starts_with(br#"{"type":"game""#) && line.ends_with(b"\n");
            let events =
                read(&GOOD[..cut]).unwrap().map(|report| report.events).unwrap_or_default();
            let games: u64 = events.iter().filter_map(|event| event.games).sum();
            assert_eq!(games, whole_lines.filter(is_game).count() as u64, "cut at {cut}");
        }
    }

    #[test]
    fn a_header_cut_at_any_byte_is_no_header() {
        let end = GOOD.iter().position(|&byte| byte == b'\n').unwrap();
        assert_eq!((0..end).find(|&cut| !matches!(read(&GOOD[..cut]), Ok(None))), None);
    }

    proptest! {
        #![proptest_config(ishitori_testing::seeded())]

        #[test]
        fn a_damaged_record_gives_a_report_or_a_line_number(bytes in ishitori_testing::damaged(GOOD)) {
            if let Err(error) = read(&bytes) {
                prop_assert!(format!("{error:#}").contains("r.jsonl, line "), "{error:#}");
            }
        }
    }
}
