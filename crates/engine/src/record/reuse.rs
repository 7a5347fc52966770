//! Taking over, from earlier records, the games that a new plan would play in the same way.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use ishitori_core::Seat;

use super::difference::{Written, bot_changes, file_changes, in_both};
use super::{Entry, GameLayout, Merged, Reader, RecordedGame, Recorder, write_fault};
use crate::context::Observer;
use crate::plan::{Event, Plan, Seating, Shard};
use crate::text::{list_some, plural, quoted};
use crate::variants::with_game;

/// Adds an old record's games to `merged` and to the new record, and tells how many they were.
pub fn reuse(
    path: &Path,
    merged: &mut Merged,
    shard: Shard,
    recorder: Option<&Recorder>,
    observer: &dyn Observer,
) -> Result<u64> {
    let mut reader = Reader::open(path, Some(observer))?;
    let (old, new) = (reader.plan.clone(), merged.plan.clone());
    let (same_bots, mut changes) = same_bots(path, &old, &new)?;
    let is_comparable = old.seed == new.seed
        && (old.limits.start_time_ms, old.limits.memory)
            == (new.limits.start_time_ms, new.limits.memory);
    if !is_comparable {
        changes.insert(0, "the seed, start_time or memory differs".into());
    }
    let mut targets = Vec::new();
    for event in &old.events {
        let namesake = new.events.iter().position(|new| new.name == event.name);
        let same = namesake.filter(|&at| is_same(event, &new.events[at]));
        changes.extend(
            namesake
                .filter(|_| same.is_none())
                .map(|_| format!("{} has other rules, openings or move_time", event.label())),
        );
        let index = |at: usize, bot: &String| {
            new.events[at].index_of(bot).filter(|_| same_bots.contains(bot))
        };
        targets.push(
            same.filter(|_| is_comparable)
                .map(|at| (at, event.bots.iter().map(|bot| index(at, bot)).collect::<Vec<_>>())),
        );
    }
    let (shares, mut lines, mut taken) = (shares(&new, shard), Vec::new(), 0);
    while let Some(entry) = reader.next_entry()? {
        crate::os::signals::check()?;
        let Entry::Game(game) = entry else { continue };
        let Some((event, bots)) = &targets[game.event] else { continue };
        let [Some(first), Some(second)] = Seat::BOTH.map(|seat| bots[game.seating.bot(seat)])
        else {
            continue;
        };
        let (seating, round) = (Seating { first, second }, game.log.number / 2);
        let share =
            shares.get(&(*event, seating)).cloned().unwrap_or(0..new.events[*event].rounds());
        if !new.events[*event].plays(seating)
            || !share.contains(&round)
            || merged.played[*event].contains(seating, round)
        {
            continue;
        }
        let game = RecordedGame { event: *event, seating, ..game.clone() };
        if let Some(recorder) = recorder {
            write(&mut lines, &new.events[*event], &game);
            if lines.len() > 1 << 20 {
                recorder.append(&std::mem::take(&mut lines))?;
            }
        }
        taken += u64::from(merged.add(&game));
    }
    recorder.map_or(Ok(()), |recorder| recorder.append(&lines))?;
    reader.warn_of_cuts(observer);
    let why = Some(list_some(changes.iter(), 5, "and"))
        .filter(|why| !why.is_empty())
        .map(|why| format!("; not more, since {why}"));
    observer.note(&format!(
        "took over {} from {}{}",
        plural(taken, "game"),
        path.display(),
        why.unwrap_or_default()
    ));
    Ok(taken)
}

fn is_same(old: &Event, new: &Event) -> bool {
    (&old.rules, &old.openings, old.move_time_ms) == (&new.rules, &new.openings, new.move_time_ms)
}

/// The names of the bots that are the same in both, and a remark on each of the others.
fn same_bots(path: &Path, old: &Plan, new: &Plan) -> Result<(BTreeSet<String>, Vec<String>)> {
    let mut written = Written::new();
    if path.is_file()
        && in_both(old, new).any(|(old, new)| !file_changes(old, new, &written).is_empty())
    {
        // Only the whole record tells which files a bot writes.
        let mut reader = Reader::open(path, None)?;
        while reader.next_entry()?.is_some() {}
        written = reader.written;
    }
    let is_same = |(old, new): &(_, _)| {
        bot_changes(old, new).is_empty() && file_changes(old, new, &written).is_empty()
    };
    let (same, changed): (Vec<_>, Vec<_>) =
        in_both(old, new).map(|(old, new)| (old.clone(), new.clone())).partition(is_same);
    let changed = changed.iter().map(|(bot, _)| format!("{} has changed", quoted(&bot.name)));
    Ok((same.into_iter().map(|(bot, _)| bot.name).collect(), changed.collect()))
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
