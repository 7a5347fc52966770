//! Hashes the files of a run's bots, and notices which of them are written during the run.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result};
use ishitori_analysis::plan::Plan;
use ishitori_analysis::progress::{Observer, Unobserved};
use ishitori_runner::languages::is_code;
use ishitori_runner::resolve::ResolvedBot;
use ishitori_runner::sys::files::{self, Moment};
use same_file::Handle;

use super::bot_files::{BotFiles, Lister};
use crate::pool::Pool;
use crate::record::format::{RecordedBot, write_written};

/// Checking the bots' files takes at most about `1 / TIME_SHARE` of a run's time.
const TIME_SHARE: u32 = 20;

/// A bot's name, and the name of one of its files.
type Key = (String, String);

pub struct FileWatch {
    /// The plan's bots, with the hashes that their files had at the start.
    pub bots: Vec<RecordedBot>,
    watched: Vec<Arc<ResolvedBot>>,
    /// When the first bot was started.
    began: Moment,
    /// The data files that are not known to have been written.
    unwritten: BTreeMap<Key, PathBuf>,
    written: BTreeSet<Key>,
    next_check: Instant,
}

impl FileWatch {
    /// Hashes the bots' files. The pool's bots must have started, so that their hosts have reported
    /// which modules they load.
    pub fn begin(
        plan: &Plan,
        pool: &Pool,
        began: Moment,
        observer: &dyn Observer,
    ) -> Result<FileWatch> {
        let all = plan.bots.iter().filter_map(|bot| pool.bot(&bot.name));
        let watched =
            Vec::from_iter(all.filter(|bot| bot.spec.source.builtin().is_none()).cloned());
        let mut watch = FileWatch {
            bots: Vec::new(),
            watched,
            began,
            unwritten: BTreeMap::new(),
            written: BTreeSet::new(),
            next_check: Instant::now(),
        };
        let mut listed = watch.list(observer);
        let mut hashes = HashMap::new();
        for spec in &plan.bots {
            let (spec, files) = (spec.clone(), BTreeMap::new());
            let mut bot =
                RecordedBot { spec, fingerprint: None, files, hashed_words: None, folder: None };
            if let Some(BotFiles { entered, folder, by_name, hashed_words }) =
                listed.remove(&bot.spec.name)
            {
                let fingerprint = (!entered.is_empty()).then(|| files::hash(&entered)).transpose();
                bot.fingerprint = fingerprint
                    .with_context(|| format!("cannot read the files of {}", bot.spec.label()))?;
                for (name, file) in by_name {
                    let hash = hashes.entry(file).or_insert_with_key(|file| watch.hash_of(file));
                    bot.files.extend(hash.clone().map(|hash| (name, hash)));
                }
                (bot.folder, bot.hashed_words) = (Some(folder), hashed_words);
            }
            watch.bots.push(bot);
        }
        Ok(watch)
    }

    /// `None` for a file that cannot be read, and for the output of a bot or of the referee. An
    /// empty data file counts as output, since `tee` and PowerShell's `>` create one before the run
    /// and fill it afterwards.
    fn hash_of(&self, file: &Path) -> Option<String> {
        let is_empty = || file.metadata().is_ok_and(|found| found.len() == 0);
        let is_output = !is_code(file) && (is_empty() || self.began.precedes_change_of(file));
        if is_output || is_own_output(file) { None } else { files::hash_of(file) }
    }

    /// Lists each bot's current files, and starts watching the data files among them.
    fn list(&mut self, observer: &dyn Observer) -> HashMap<String, BotFiles> {
        let mut lister = Lister::new(self.watched.iter().map(|bot| &**bot), observer);
        let mut listed = HashMap::new();
        for bot in &self.watched {
            let files = lister.files_of(bot);
            for (name, file) in files.by_name.iter().filter(|(_, file)| !is_code(file)) {
                let key = (bot.spec.name.clone(), name.clone());
                if !self.written.contains(&key) {
                    self.unwritten.insert(key, file.clone());
                }
            }
            listed.insert(bot.spec.name.clone(), files);
        }
        listed
    }

    /// Appends a line for each file written since the last check. Does nothing if that check was
    /// too recent.
    pub fn log_written_files(&mut self, out: &mut Vec<u8>) {
        let now = Instant::now();
        if now >= self.next_check {
            self.check(out, |_| false);
            self.next_check = now + now.elapsed() * TIME_SHARE;
        }
    }

    /// The final check, after the bots have exited. It also covers files that they created, and
    /// files that the referee's own output is redirected to.
    pub fn log_written_files_at_end(&mut self, out: &mut Vec<u8>) {
        self.list(&Unobserved);
        self.check(out, is_own_output);
    }

    fn check(&mut self, out: &mut Vec<u8>, will_be_written: impl Fn(&Path) -> bool) {
        self.unwritten.retain(|key, file| {
            let is_written = self.began.precedes_change_of(file) || will_be_written(file);
            if is_written {
                write_written(out, key.0.clone(), key.1.clone());
                self.written.insert(key.clone());
            }
            !is_written
        });
    }
}

fn is_own_output(file: &Path) -> bool {
    let Ok(file) = Handle::from_path(file) else { return false };
    [Handle::stdout(), Handle::stderr()].into_iter().flatten().any(|output| output == file)
}
