//! Taking over, from earlier records, the games that a new plan would play in the same way.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use ishitori_analysis::plan::{Bot, Event, Plan, Seating, Shard};
use ishitori_analysis::progress::Observer;
use ishitori_analysis::text::{list_some, plural, quoted};
use ishitori_analysis::variants::with_game;
use ishitori_core::Seat;

use super::recorder::Recorder;
use crate::players::languages::is_code;
use crate::record::difference::{Written, bot_changes, hash_of_file, in_both, unwritten_files};
use crate::record::format::{FIRST_RELEASE, GameLayout, SECOND_RELEASE, write_fault};
use crate::record::merging::Merged;
use crate::record::reading::{Reader, RecordEntry, RecordedGame, Tracked};

/// An earlier record, held against a new plan.
pub struct OldRecord<'a> {
    path: &'a Path,
    /// By old event: its place in the new plan, and that of each bot, where they are the same.
    places: Vec<Option<(usize, Vec<Option<usize>>)>>,
    /// Why not more is taken over.
    changes: Vec<String>,
    /// The bots that are as they were, with the files that their old games depend on.
    unchanged: Vec<Bot>,
}

impl<'a> OldRecord<'a> {
    pub fn open(path: &'a Path, new: &Plan, observer: &dyn Observer) -> Result<OldRecord<'a>> {
        let mut reader = Reader::open(path, Some(observer))?;
        if new.bots.iter().any(|bot| bot.fingerprint.is_some()) {
            // Only the whole record tells which files a bot reads and writes.
            while reader.next_entry()?.is_some() {}
        }
        let old = reader.plan.clone();
        let (alike, changed): (Vec<_>, Vec<_>) = in_both(&old, new)
            .partition(|(old, new)| plays_alike(old, new, &reader.written, &reader.release));
        let changed: BTreeSet<&str> = changed.iter().map(|(bot, _)| bot.name.as_str()).collect();
        let unchanged =
            alike.into_iter().map(|(bot, _)| with_unwritten_files(bot, &reader.written)).collect();
        for (_, bot) in in_both(&old, new).filter(|(bot, _)| !changed.contains(&*bot.name)) {
            if bot.has_process() && bot.fingerprint.is_none() {
                observer.warn(&format!(
                    "{} names no file, so a change in its code cannot be seen\n\
                     help: name its script or program by a path",
                    bot.label()
                ));
            }
        }
        let mut changes: Vec<String> =
            changed.iter().map(|bot| format!("{} has changed", quoted(bot))).collect();
        let limits = |plan: &Plan| (plan.seed, plan.limits.start_time_ms, plan.limits.memory);
        let is_comparable = limits(&old) == limits(new);
        if !is_comparable {
            changes.insert(0, "the seed, start_time or memory differs".into());
        }
        let place = |event: &Event| {
            let at = new.events.iter().position(|new| new.name == event.name)?;
            if !is_same(event, &new.events[at]) {
                changes.push(format!("{} has other rules, openings or move_time", event.label()));
                return None;
            }
            let index = |bot: &String| {
                new.events[at].index_of(bot).filter(|_| !changed.contains(bot.as_str()))
            };
            is_comparable.then(|| (at, event.bots.iter().map(index).collect()))
        };
        let places = old.events.iter().map(place).collect();
        Ok(OldRecord { path, places, changes, unchanged })
    }

    /// Takes over no game of a bot in an event of the new plan, which no longer plays as it did.
    pub fn leave_out(&mut self, plan: &Plan, event: usize, bot: usize) {
        for (_, bots) in self.places.iter_mut().flatten().filter(|(at, _)| *at == event) {
            bots.iter_mut().filter(|at| **at == Some(bot)).for_each(|at| *at = None);
        }
        let change = format!("{} answers differently", quoted(&plan.events[event].bots[bot]));
        self.changes.extend((!self.changes.contains(&change)).then_some(change));
    }

    /// The games that it would give, without a word about them.
    pub fn preview(&self, plan: &Plan, shard: Shard, observer: &dyn Observer) -> Result<Merged> {
        let mut merged = Merged::new(plan, false).with_specimens();
        self.copy(&mut Reader::open(self.path, Some(observer))?, &mut merged, shard, None)?;
        Ok(merged)
    }

    /// Adds its games to `merged` and to the new record, and tells how many they were.
    pub fn take_over(
        self,
        merged: &mut Merged,
        shard: Shard,
        recorder: Option<&Recorder>,
        observer: &dyn Observer,
    ) -> Result<u64> {
        let mut reader = Reader::open(self.path, Some(observer))?;
        if let Some(recorder) = recorder {
            self.unchanged.iter().for_each(|bot| recorder.carry_over_files(bot));
        }
        let taken = self.copy(&mut reader, merged, shard, recorder)?;
        reader.warn_of_cuts(observer);
        let mut note = format!("took over {} from {}", plural(taken, "game"), self.path.display());
        if !self.changes.is_empty() {
            note += &format!("; not more, since {}", list_some(self.changes.iter(), 5, "and"));
        }
        observer.note(&note);
        Ok(taken)
    }

    fn copy(
        &self,
        reader: &mut Reader<Tracked>,
        merged: &mut Merged,
        shard: Shard,
        recorder: Option<&Recorder>,
    ) -> Result<u64> {
        let (shares, mut lines, mut taken) = (shares(&merged.plan, shard), Vec::new(), 0);
        while let Some(entry) = reader.next_entry()? {
            crate::os::signals::check()?;
            let RecordEntry::Game(game) = entry else { continue };
            let Some((at, bots)) = &self.places[game.event] else { continue };
            let [Some(first), Some(second)] = Seat::BOTH.map(|seat| bots[game.seating.bot(seat)])
            else {
                continue;
            };
            let (event, seating, round) =
                (&merged.plan.events[*at], Seating { first, second }, game.log.number / 2);
            let share = shares.get(&(*at, seating)).cloned().unwrap_or(0..event.rounds());
            if !event.plays(seating)
                || !share.contains(&round)
                || merged.played[*at].contains(seating, round)
            {
                continue;
            }
            let game = RecordedGame { event: *at, seating, ..game.clone() };
            if let Some(recorder) = recorder {
                write(&mut lines, event, &game);
                if lines.len() > 1 << 20 {
                    recorder.append(&std::mem::take(&mut lines))?;
                }
            }
            taken += u64::from(merged.add(&game));
        }
        recorder.map_or(Ok(()), |recorder| recorder.append(&lines))?;
        Ok(taken)
    }
}

fn is_same(old: &Event, new: &Event) -> bool {
    (&old.rules, &old.openings, old.move_time_ms) == (&new.rules, &new.openings, new.move_time_ms)
}

/// This is stricter than resuming, since a doubt costs only the time to play again.
fn plays_alike(old: &Bot, new: &Bot, written: &Written, release: &str) -> bool {
    let is_as_it_was =
        |(name, hash): (&String, &String)| hash_of_file(new, name).as_ref() == Some(hash);
    let was_known = |name: &String| match release {
        FIRST_RELEASE => true,
        SECOND_RELEASE if is_code(name.as_ref()) => true,
        _ => old.files.contains_key(name),
    };
    bot_changes(old, new).is_empty()
        && unwritten_files(old, written).all(is_as_it_was)
        && unwritten_files(new, written).all(|(name, _)| was_known(name))
        && (new.builtin().is_some() || old.sandbox == new.sandbox)
}

fn with_unwritten_files(bot: &Bot, written: &Written) -> Bot {
    let files = unwritten_files(bot, written).map(|(name, hash)| (name.clone(), hash.clone()));
    Bot { files: files.collect(), ..bot.clone() }
}

/// A shard's rounds, by event and seating. The whole has no entries.
fn shares(plan: &Plan, shard: Shard) -> HashMap<(usize, Seating), Range<u64>> {
    let (mut dealt, mut shares) = (0, HashMap::new());
    for (index, event) in plan.events.iter().enumerate().filter(|_| shard != Shard::WHOLE) {
        shares.extend(
            event
                .seatings()
                .map(|seating| ((index, seating), shard.share(event.rounds(), &mut dealt))),
        );
    }
    shares
}

fn write(
    lines: &mut Vec<u8>,
    event: &Event,
    RecordedGame { seating, log, incident, .. }: &RecordedGame,
) {
    let layout = GameLayout::new(event, *seating);
    incident.iter().for_each(|incident| write_fault(lines, event, *seating, incident));
    with_game!(&event.rules, |game| layout.write(
        lines,
        log.number,
        &log.opening(game),
        &log.moves,
        log.winner,
        log.score.forfeit
    ));
}
