//! Noticing the files that bots write, which a record must not hold against them.

use std::collections::BTreeMap;
use std::path::PathBuf;

use ishitori_analysis::plan::Bot;

use crate::os::files::Stamp;
use crate::players::own_files::{OwnFiles, is_code};
use crate::record::difference::Written;

/// A bot's name, and that of one of its files.
type Key = (String, String);

pub struct WriteWatch {
    bots: Vec<Bot>,
    /// A file that was not there at first has no stamp.
    unchanged: BTreeMap<Key, (PathBuf, Option<Stamp>)>,
    written: Written,
}

impl WriteWatch {
    /// Watches the bots' other files, but for code.
    pub fn of(bots: &[Bot]) -> WriteWatch {
        let stamped = |(key, path): (Key, PathBuf)| (key, (path.clone(), Stamp::of(&path)));
        let unchanged = data_files(bots).map(stamped).collect();
        WriteWatch { bots: bots.to_vec(), unchanged, written: Written::new() }
    }

    /// Takes the files that have appeared since as written.
    pub fn look_for_new_files(&mut self) {
        for (key, path) in data_files(&self.bots).filter(|(key, _)| !self.written.contains(key)) {
            self.unchanged.entry(key).or_insert((path, None));
        }
    }

    /// Those that have changed since the last call.
    pub fn take_written(&mut self) -> Written {
        let changed = self.unchanged.iter().filter(|(_, (path, stamp))| Stamp::of(path) != *stamp);
        let changed: Written = changed.map(|(key, _)| key.clone()).collect();
        changed.iter().for_each(|key| drop(self.unchanged.remove(key)));
        self.written.extend(changed.iter().cloned());
        changed
    }
}

fn data_files(bots: &[Bot]) -> impl Iterator<Item = (Key, PathBuf)> {
    bots.iter().flat_map(|bot| {
        let data = OwnFiles::of(bot).others.into_iter().filter(|(_, path)| !is_code(path));
        data.map(|(name, path)| ((bot.name.clone(), name), path))
    })
}
