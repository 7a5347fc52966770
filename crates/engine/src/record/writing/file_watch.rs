//! Following which files the bots of a record read, and which they write.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use ishitori_analysis::plan::{Bot, BotSource, Plan};

use super::second_release;
use crate::os::files::{self, Moment};
use crate::players::languages::is_code;
use crate::players::{OwnFiles, Pool};
use crate::record::format::{write_read, write_written};

/// With many bots, looking at their files takes at most one part in so many of a run's time.
const TIME_SHARE: u32 = 20;

/// A bot's name, and that of one of its files.
type Key = (String, String);

pub struct FileWatch {
    bots: Vec<OwnFiles>,
    /// When the first bot was started.
    began: Moment,
    /// The hash of each file that has been seen, until the record has it.
    unrecorded: BTreeMap<Key, String>,
    recorded: BTreeSet<Key>,
    /// The files of data that no bot is yet known to have written.
    unwritten: BTreeMap<Key, PathBuf>,
    next_look: Instant,
}

impl FileWatch {
    /// Completes a plan whose bots have started with how each was started, and with the hashes
    /// of its files. The watch goes on from there.
    pub fn begin(plan: &mut Plan, pool: &Pool, began: Moment) -> Result<FileWatch> {
        let mut watch = FileWatch {
            bots: Vec::new(),
            began,
            unrecorded: BTreeMap::new(),
            recorded: BTreeSet::new(),
            unwritten: BTreeMap::new(),
            next_look: Instant::now(),
        };
        for bot in plan.bots.iter_mut().filter(|bot| !matches!(bot.source, BotSource::Builtin(_))) {
            let own = OwnFiles::of(pool.entrant(&bot.name));
            *bot = own.entrant().as_started();
            take_fingerprint(bot, &own)
                .with_context(|| format!("cannot read the files of {}", bot.label()))?;
            let named = own.named_by_command().into_iter().map(|(name, (_, file))| (name, file));
            for (name, file) in own.at_start().into_iter().chain(named) {
                let hash = watch.follow((bot.name.clone(), name.clone()), &file);
                bot.files.extend(hash.map(|hash| (name, hash)));
            }
            watch.bots.push(own);
        }
        Ok(watch)
    }

    /// Notes that the record has the files of a plan's bots.
    pub fn take_as_recorded(&mut self, plan: &Plan) {
        for bot in &plan.bots {
            self.recorded.extend(bot.files.keys().map(|name| (bot.name.clone(), name.clone())));
        }
    }

    /// Has the record list the files that an earlier record has for a bot.
    pub fn carry_over(&mut self, bot: &Bot) {
        for (name, hash) in &bot.files {
            self.unrecorded.entry((bot.name.clone(), name.clone())).or_insert(hash.clone());
        }
    }

    /// Appends a line for each file that has been read or written since the last look, unless
    /// that was a moment ago.
    pub fn write_news(&mut self, out: &mut Vec<u8>) {
        let now = Instant::now();
        if now >= self.next_look {
            self.look(out);
            self.next_look = now + now.elapsed() * TIME_SHARE;
        }
    }

    /// Likewise, once the bots have ended.
    pub fn write_last_news(&mut self, out: &mut Vec<u8>) {
        for own in &self.bots {
            for (name, (_, file)) in own.named_by_command() {
                let key = (own.entrant().bot.name.clone(), name);
                if !self.recorded.contains(&key) && !is_code(&file) {
                    self.unwritten.insert(key, file);
                }
            }
        }
        self.look(out);
    }

    fn look(&mut self, out: &mut Vec<u8>) {
        let keyed = |own: &OwnFiles| {
            let bot = own.entrant().bot.name.clone();
            own.newly_opened().into_iter().map(move |(name, file)| ((bot.clone(), name), file))
        };
        for (key, file) in self.bots.iter().flat_map(keyed).collect::<Vec<_>>() {
            self.follow(key, &file);
        }
        for (key, hash) in std::mem::take(&mut self.unrecorded) {
            if self.recorded.insert(key.clone()) {
                write_read(out, key.0, key.1, hash);
            }
        }
        let began = self.began;
        self.unwritten.retain(|(bot, name), file| {
            let is_written = began.precedes_change_of(file);
            if is_written {
                write_written(out, bot.clone(), name.clone());
            }
            !is_written
        });
    }

    /// Begins to follow a file, and gives its hash.
    fn follow(&mut self, key: Key, file: &Path) -> Option<String> {
        let hash = files::hash_of(file)?;
        if !is_code(file) {
            self.unwritten.insert(key.clone(), file.into());
        }
        self.unrecorded.insert(key, hash.clone());
        Some(hash)
    }
}

fn take_fingerprint(bot: &mut Bot, own: &OwnFiles) -> std::io::Result<()> {
    let entered = &own.entered;
    bot.folder = Some(own.folder.clone());
    bot.fingerprint = (!entered.is_empty()).then(|| files::hash(entered)).transpose()?;
    match (&bot.source, own.entrant().source()) {
        (BotSource::Command(_), _) => {
            let mut words: Vec<usize> =
                own.named_by_command().into_values().map(|(index, _)| index).collect();
            words.sort_unstable();
            bot.hashed_words = Some(words);
            let without = |at| [&entered[..at], &entered[at + 1..]].concat();
            let fewer = (0..entered.len()).map(without).filter(|fewer| !fewer.is_empty());
            bot.earlier_fingerprints = fewer.flat_map(|fewer| files::hash(&fewer)).collect();
        }
        (_, Some(source)) => {
            bot.earlier_fingerprints = Vec::from_iter(second_release::fingerprint(source))
        }
        _ => {}
    }
    Ok(())
}
