//! Reuses the games of earlier records that a new plan would play identically.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use ishitori_analysis::plan::{Event, Plan, Seating, Shard};
use ishitori_analysis::progress::Observer;
use ishitori_analysis::text::{list_some, plural, quoted};
use ishitori_analysis::variants::with_game;
use ishitori_core::Seat;
use ishitori_runner::languages;

use super::recorder::Recorder;
use crate::record::difference::{
    Written, bot_changes, builtin_change, hash_of_file, in_both, unwritten_files,
};
use crate::record::format::{GameLayout, RecordedBot, write_fault};
use crate::record::merging::Merged;
use crate::record::reading::{Reader, RecordEntry, RecordedGame, Tracked};

/// An earlier record, compared with a new plan.
pub struct OldRecord<'a> {
    path: &'a Path,
    /// For each old event, its index in the new plan and the new index of each of its bots. `None`
    /// marks an event or a bot that has changed or is gone.
    places: Vec<Option<(usize, Vec<Option<usize>>)>>,
    /// The changes that prevent more games from being reused.
    changes: Vec<String>,
}

impl<'a> OldRecord<'a> {
    /// `bots` are the bots of the `new` plan, with their current file hashes.
    pub fn open(
        path: &'a Path,
        new: &Plan,
        bots: &[RecordedBot],
        observer: &dyn Observer,
    ) -> Result<OldRecord<'a>> {
        let mut reader = Reader::open(path, Some(observer))?;
        if bots.iter().any(|bot| bot.fingerprint.is_some()) {
            // Only the whole record tells which files a bot writes.
            while reader.next_entry()?.is_some() {}
        }
        let old = &reader.plan;
        let mut changed = BTreeSet::new();
        let mut changes = Vec::new();
        for (then, now) in
            in_both(&reader.bots, bots).filter(|(_, now)| new.is_playing(&now.spec.name))
        {
            if let Some(change) = change_of(then, now, &reader.written) {
                changed.insert(now.spec.name.as_str());
                changes.push(change);
            } else if now.spec.has_process() && now.fingerprint.is_none() {
                observer.warn(&format!(
                    "{} names no file, so a change in its code cannot be seen\n\
                     help: name its script or program by a path",
                    now.spec.label()
                ));
            }
        }
        let limits = |plan: &Plan| (plan.seed, plan.limits.start_time_ms, plan.limits.memory);
        let is_comparable = limits(old) == limits(new);
        if !is_comparable {
            changes.insert(0, "the seed, start_time or memory differs".into());
        }
        let place = |event: &Event| {
            let at = new.events.iter().position(|new| new.name == event.name)?;
            if !is_same(event, &new.events[at]) {
                changes.push(format!("{} has other rules, openings or move_time", event.label()));
                return None;
            }
            let revised = old.bots.iter().filter(|bot| old.builtin_differs(new, event, bot));
            let revised = Vec::from_iter(revised);
            changes.extend(revised.iter().map(|bot| builtin_change(bot, event)));
            let index = |name: &String| {
                let is_revised = revised.iter().any(|bot| bot.name == *name);
                new.events[at].index_of(name).filter(|_| !is_revised && !changed.contains(&**name))
            };
            is_comparable.then(|| (at, event.bots.iter().map(index).collect()))
        };
        let places = old.events.iter().map(place).collect();
        Ok(OldRecord { path, places, changes })
    }

    /// Excludes from reuse the games of a bot that no longer plays as recorded. `event` and `bot`
    /// are indices in the new plan.
    pub fn leave_out(&mut self, plan: &Plan, event: usize, bot: usize) {
        for (_, bots) in self.places.iter_mut().flatten().filter(|(at, _)| *at == event) {
            bots.iter_mut().filter(|at| **at == Some(bot)).for_each(|at| *at = None);
        }
        let change = format!("{} answers differently", quoted(&plan.events[event].bots[bot]));
        self.changes.extend((!self.changes.contains(&change)).then_some(change));
    }

    /// The games that would be reused, without recording them or reporting on them.
    pub fn preview(&self, plan: &Plan, shard: Shard, observer: &dyn Observer) -> Result<Merged> {
        let mut merged = Merged::new(plan, false).with_sample_games();
        self.copy(&mut Reader::open(self.path, Some(observer))?, &mut merged, shard, None)?;
        Ok(merged)
    }

    /// Adds the reusable games to `merged` and to the new record, and returns their number.
    pub fn take_over(
        self,
        merged: &mut Merged,
        shard: Shard,
        recorder: Option<&Recorder>,
        observer: &dyn Observer,
    ) -> Result<u64> {
        let mut reader = Reader::open(self.path, Some(observer))?;

        let taken = self.copy(&mut reader, merged, shard, recorder)?;
        reader.warn_of_cuts(observer);
        let mut note = format!("reused {} from {}", plural(taken, "game"), self.path.display());
        if !self.changes.is_empty() {
            note += &format!(
                "; the others are played again, since {}",
                list_some(self.changes.iter(), 5, "and")
            );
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
            ishitori_runner::sys::signals::check()?;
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

/// Why a bot may play differently than it did in the record. This is stricter than the check for
/// resuming, since a false alarm costs only the time to play the games again.
fn change_of(old: &RecordedBot, new: &RecordedBot, written: &Written) -> Option<String> {
    let name = quoted(&new.spec.name);
    let has_other_rights = new.spec.builtin().is_none() && old.spec.sandbox != new.spec.sandbox;
    if has_other_rights || !bot_changes(old, new).is_empty() {
        return Some(format!("{name} has changed"));
    }
    let changed = unwritten_files(old, written)
        .filter(|(file, hash)| hash_of_file(new, file).as_ref() != Some(hash));
    // Unchanged code cannot need a newly added module, but it may read a newly added data file.
    let added = unwritten_files(new, written).filter(|(file, _)| {
        !old.files.contains_key(*file) && languages::of(file.as_ref()).is_none()
    });
    let (file, _) = changed.chain(added).next()?;
    Some(format!("{name} has changed, by its file {}", quoted(file)))
}

/// A shard's rounds, by event and seating. Empty for `Shard::WHOLE`.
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
