//! Adding records up, never counting a game twice.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result};
use rangemap::RangeSet;

use super::difference::{Written, require_same_files};
use super::{Entry, Reader, require_same_plan};
use crate::context::Observer;
use crate::plan::{Plan, Seating, Shard};
use crate::stats::{PartialTally, Report, Tally};
use crate::text::{list_some, plural};

const MOST_SHARDS_NAMED: usize = 20;

/// The rounds of an event that have been played. Runs of them take no more room than one.
#[derive(Clone, Default)]
pub struct Played(BTreeMap<Seating, RangeSet<u64>>);

impl Played {
    /// Notes a game by its number, and tells whether it is new.
    pub fn insert(&mut self, seating: Seating, number: u64) -> bool {
        let (rounds, round) = (self.0.entry(seating).or_default(), number / 2);
        let new = !rounds.contains(&round);
        rounds.insert(round..round + 1);
        new
    }

    /// The parts of `rounds` that are still to play.
    pub fn gaps(&self, seating: Seating, rounds: Range<u64>) -> Vec<Range<u64>> {
        self.0
            .get(&seating)
            .unwrap_or(&RangeSet::new())
            .gaps(&rounds)
            .filter(|gap| !gap.is_empty())
            .collect()
    }
}

/// The games of any number of records with one plan. Vectors are by event.
pub struct Merged {
    pub plan: Plan,
    pub tallies: Vec<Tally>,
    pub played: Vec<Played>,
    /// Games that were there more than once.
    pub repeats: u64,
    pub written: Written,
    shards: BTreeSet<Shard>,
}

impl Merged {
    pub fn new(plan: &Plan, keep_samples: bool) -> Merged {
        Merged {
            plan: plan.clone(),
            tallies: Tally::for_plan(plan, keep_samples),
            played: vec![Played::default(); plan.events.len()],
            repeats: 0,
            written: Written::new(),
            shards: BTreeSet::new(),
        }
    }

    /// Reads the rest of a record.
    pub fn absorb(&mut self, reader: &mut Reader<impl Read>) -> Result<()> {
        let complaint = format!("{} has another plan than the first record", reader.name());
        require_same_plan(&self.plan, &reader.plan, &complaint)?;
        while let Some(entry) = reader.next_entry()? {
            match entry {
                Entry::Game(event, seating, log)
                    if self.played[event].insert(seating, log.number) =>
                {
                    let (mut part, score) = (PartialTally::default(), log.score);
                    part.add_game(log.number / 2, &score, log.winner, || log);
                    self.tallies[event].add(seating, part);
                }
                Entry::Game(..) => self.repeats += 1,
                Entry::Fault(event, seating, incident) => {
                    self.tallies[event].add_incident(seating, incident)
                }
                Entry::Timing(event, bot, clock) => self.tallies[event].clocks[bot].add(clock),
            }
        }
        self.shards.extend(&reader.shards);
        self.written.append(&mut reader.written);
        require_same_files(&self.plan, &reader.plan, &self.written, &complaint)
    }

    /// The shards of which there is no record, though there is of their siblings.
    fn absent_shards(&self) -> Vec<Shard> {
        let counts: BTreeSet<u64> = self.shards.iter().map(|shard| shard.count).collect();
        let all = counts
            .into_iter()
            .flat_map(|count| (1..=count).map(move |index| Shard { count, index }));
        all.filter(|shard| !self.shards.contains(shard)).collect()
    }
}

/// The report on all the games of some records.
pub fn report(records: &[PathBuf], keep_samples: bool, observer: &dyn Observer) -> Result<Report> {
    let mut merged = None;
    for path in records {
        let mut reader = Reader::open(path, Some(observer))?;
        merged
            .get_or_insert_with(|| Merged::new(&reader.plan, keep_samples))
            .absorb(&mut reader)?;
        if reader.tail().cut {
            observer.warn(&format!(
                "{} ends in the middle of a line, which is left out",
                reader.name()
            ));
        }
    }
    let merged = merged.context("there is no record to report on")?;
    if merged.repeats > 0 {
        let repeats = plural(merged.repeats, "game");
        observer.note(&format!("left out {repeats} that had been counted already"));
    }
    let report = Report::played(&merged.plan, &merged.tallies, None);
    if report.missing_games() > 0 {
        let advice = match &merged.absent_shards()[..] {
            [] => "run each unfinished record's command again, with --resume".into(),
            absent => format!(
                "there is no record of shard {}",
                list_some(absent.iter(), MOST_SHARDS_NAMED, "or")
            ),
        };
        observer.warn(&format!("missing {}; {advice}", plural(report.missing_games(), "game")));
    }
    Ok(report)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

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
            let games: u64 =
                events.iter().flat_map(|event| &event.pairings).filter_map(|p| p.games).sum();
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
