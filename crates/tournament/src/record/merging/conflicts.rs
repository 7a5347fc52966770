//! Choosing between copies of a game that disagree.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use ishitori_analysis::plan::Plan;
use ishitori_analysis::progress::Observer;
use ishitori_analysis::text::{plural, quoted};

use super::merged::Merged;
use crate::record::reading::{GameKey, Reader, RecordEntry};

/// The copy of a game that was read first.
#[derive(Clone, Copy)]
struct FirstCopy<'a> {
    digest: u64,
    path: &'a Path,
}

/// For each game whose copies disagree, the digest of the copy to count. The lowest digest is
/// chosen, so the order of the files does not matter.
pub fn settle_conflicts(
    records: &[PathBuf],
    merged: &Merged,
    observer: &dyn Observer,
) -> Result<HashMap<GameKey, u64>> {
    let mut first_copies = HashMap::new();
    let mut preferred = HashMap::new();
    let mut example = None;
    for path in records {
        let mut reader = Reader::open(path, Some(observer))?;
        while let Some(entry) = reader.next_entry()? {
            let RecordEntry::Game(game) = entry else { continue };
            let repeated = merged.repeated.get(&game.event);
            if !repeated.is_some_and(|repeated| repeated.contains(game.seating, game.round())) {
                continue;
            }
            let key = game.key();
            let digest = game.digest();
            let first = *first_copies.entry(key).or_insert(FirstCopy { digest, path });
            if first.digest != digest {
                let lowest = preferred.entry(key).or_insert(first.digest);
                *lowest = digest.min(*lowest);
                example.get_or_insert_with(|| {
                    describe(&merged.plan, key, first.path, &reader.place())
                });
            }
        }
    }
    if let Some(example) = example {
        observer.warn(&format!(
            "the records conflict: their copies of {} disagree, such as {example}\n\
             help: a bot has timed out, or is random without using the seed; one copy \
             counts, the same in any order of the files",
            plural(preferred.len() as u64, "game")
        ));
    }
    Ok(preferred)
}

fn describe(plan: &Plan, game: GameKey, first_path: &Path, other_place: &str) -> String {
    let event = &plan.events[game.event];
    let [first, second] = event.names(game.seating).map(quoted);
    format!(
        "game {} of {first} against {second} in {}: one copy is in {}, and another in \
         {other_place}",
        game.number + 1,
        event.label(),
        first_path.display()
    )
}
