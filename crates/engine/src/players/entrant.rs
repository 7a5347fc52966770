//! One bot of a run: what all its processes share, and what has been found out about it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Result, bail};
use ishitori_analysis::asking::{AnyTableBot, Fault, Startup, Stop};
use ishitori_analysis::plan::{Bot, BotSource, Entry, EntryKind, GameSettings, ScriptKind};
use ishitori_analysis::variants::AnyRules;

use super::code_watch::CodeWatch;
use super::languages::{self, Source, Ways};
use super::launch::{BotPaths, Launch, LaunchKind, Spawner};
use super::process::{Log, Owner};
use super::protocol::{Habits, HostJob, Opened, Opening, Start};
use super::sightings::Sightings;
use super::ways;
use crate::context::RunContext;
use crate::os::sandbox::{self, OpenedFiles};
use crate::os::threads::lock;

/// Where a bot's code is.
#[derive(Clone)]
pub enum Code {
    /// In the referee, or in the library or the command that the bot names.
    Built,
    Source(Source),
    /// The bot names a source that is not there, or that holds no one bot.
    Missing(Fault),
}

pub struct Entrant {
    pub bot: Bot,
    pub code: Code,
    pub(super) context: RunContext,
    pub(super) spawner: Spawner,
    pub(super) habits: Arc<Habits>,
    /// The files that its processes open, if they are watched.
    pub(super) opened: Option<OpenedFiles>,
    /// Whether it has failed to start while it was watched, and so is watched no more.
    is_unwatchable: AtomicBool,
    /// For an exploit, what it has learnt of the latest rules.
    pub(super) learnt: Mutex<Option<(AnyRules, Startup<AnyTableBot>)>>,
    ways: OnceLock<Result<Ways, Fault>>,
    /// Held while it is being built.
    building: Mutex<()>,
    /// The launch that has answered the rules.
    chosen: OnceLock<Launch>,
    sightings: Mutex<Sightings>,
    code_watch: Mutex<CodeWatch>,
}

impl Entrant {
    /// It proves the sandbox if the bot is confined, and opens its log if logs are kept.
    pub fn new(bot: &Bot, code: Code, context: &RunContext) -> Result<Entrant> {
        if bot.sandbox.is_some() {
            sandbox::prove()?;
        }
        let logs = context.logs.as_ref().filter(|_| bot.has_process());
        let log = logs.map(|folder| Log::open(&bot.name, folder)).transpose()?;
        let own_files = || match &code {
            Code::Source(source) => source.readable(),
            _ => bot.named_files(),
        };
        let copied_folder = match &code {
            Code::Source(source) if bot.runs_in_copy => source.root.clone(),
            _ => None,
        };
        let spawner = Spawner {
            owner: Owner::new(bot.label(), context.observer.clone(), log),
            sandbox: bot.sandbox.clone().map(|allowed| [allowed, own_files()].concat()),
            watch: None,
            copied_folder,
        };
        Ok(Entrant {
            bot: bot.clone(),
            code,
            context: context.clone(),
            spawner,
            habits: Arc::default(),
            opened: None,
            is_unwatchable: AtomicBool::new(false),
            learnt: Mutex::default(),
            ways: OnceLock::new(),
            building: Mutex::default(),
            chosen: OnceLock::new(),
            sightings: Mutex::default(),
            code_watch: Mutex::default(),
        })
    }

    /// Has the files that it opens logged, where this system allows that.
    pub fn watch_files(&mut self) -> Result<()> {
        if !matches!(self.bot.source, BotSource::Builtin(_)) && sandbox::can_watch() {
            let opened = self.opened.insert(OpenedFiles::new()?);
            self.spawner.watch = Some(opened.watch("/".as_ref()));
        }
        Ok(())
    }

    pub(super) fn is_watched(&self) -> bool {
        self.opened.is_some() && !self.is_unwatchable.load(Relaxed)
    }

    /// Lets an unconfined bot run without its watcher, and tells whether it had one.
    pub(super) fn stop_watching(&self) -> bool {
        self.opened.is_some()
            && !self.spawner.is_confined()
            && !self.is_unwatchable.swap(true, Relaxed)
    }

    pub fn source(&self) -> Option<&Source> {
        match &self.code {
            Code::Source(source) => Some(source),
            _ => None,
        }
    }

    pub(super) fn declared_kind(&self) -> Option<ScriptKind> {
        self.source()?.kind
    }

    /// The ways that may start the bot. The first call builds it, if need be.
    pub(super) fn ways(&self) -> Result<&Ways, Stop> {
        let _alone = lock(&self.building);
        let ways = match self.ways.get() {
            Some(ways) => ways,
            None => {
                let found = match self.find_ways() {
                    Ok(ways) => Ok(ways),
                    Err(stop) => Err(stop.into_fault().map_err(Stop::Halt)?),
                };
                self.ways.get_or_init(|| found)
            }
        };
        ways.as_ref().map_err(|fault| fault.clone().into())
    }

    fn find_ways(&self) -> Result<Ways, Stop> {
        match &self.code {
            Code::Built => {
                // Any other file that a command names may be one that it writes.
                let first = self.bot.named_files().into_iter().next();
                lock(&self.code_watch).add(first.filter(|file| languages::is_code(file)));
                ways::of_built(&self.bot, &self.spawner)
            }
            Code::Source(source) => {
                lock(&self.code_watch).add(source.entered_files());
                languages::ways(source, &self.spawner)
            }
            Code::Missing(fault) => Err(fault.clone().into()),
        }
    }

    /// Starts a process in one way. With `may_be_program`, a host looks out for signs of that.
    pub(super) fn open(
        &self,
        launch: &Launch,
        settings: &GameSettings,
        may_be_program: bool,
    ) -> Result<Opened> {
        self.require_unchanged(launch)?;
        // An adapter has the usual function, whatever function its program was asked for.
        let function = self
            .bot
            .function
            .clone()
            .filter(|_| self.bot.adapter.is_none() || !self.bot.function_is_optional);
        let job = HostJob {
            start_seed: self.bot.start_seed,
            may_be_usual: function.is_none() || self.bot.function_is_optional,
            function,
            may_be_program,
        };
        let unwatched = Spawner { watch: None, ..self.spawner.clone() };
        let opening = Opening {
            spawner: if self.is_unwatchable.load(Relaxed) { &unwatched } else { &self.spawner },
            launch,
            settings,
            options: &self.bot.options,
            job: (launch.kind == LaunchKind::FunctionHost).then_some(job),
            habits: self.habits.clone(),
            close_input_after: None,
        };
        let opened = opening.open()?;
        if let Some(seen) = &opened.seen {
            lock(&self.code_watch)
                .add(seen.files.iter().filter(|file| languages::is_code(file)).cloned());
            lock(&self.sightings).modules.extend(seen.files.iter().cloned());
        }
        // It may have changed between the first look and its loading.
        self.require_unchanged(launch)?;
        Ok(opened)
    }

    /// Takes a launch as the bot's own, with all that was seen when it was opened.
    pub(super) fn keep_to(&self, launch: &Launch, mut opened: Opened) -> Start {
        if matches!(opened.start, Start::Ready(_) | Start::Declined(_)) {
            self.chosen.get_or_init(|| launch.clone());
        }
        let Some(seen) = opened.seen else { return opened.start };
        if let Start::Ready(_) = opened.start {
            lock(&self.sightings).add_function(&seen, &self.bot, &self.spawner.owner);
        }
        if let (Start::Failed(lack), Some(true)) = (&mut opened.start, seen.lacks_function) {
            // The function may stand in a part of the file that was not run.
            lack.detail.extend(seen.notes.iter().map(|note| format!("; {note}")));
        }
        seen.notes.into_iter().for_each(|note| self.note(note));
        opened.start
    }

    pub(super) fn chosen(&self) -> Option<&Launch> {
        self.chosen.get()
    }

    /// Adds a note to its [`entry`](Self::entry).
    pub(super) fn note(&self, note: String) {
        lock(&self.sightings).note(note);
    }

    pub(super) fn note_with_advice(&self, note: String, advice: &'static str) {
        lock(&self.sightings).note_with_advice(note, advice);
    }

    /// Stops the run if a new process would have other code than the bot's first one.
    pub(super) fn require_unchanged(&self, launch: &Launch) -> Result<()> {
        match launch.is_built {
            true => Ok(()),
            false => self.refuse_change(lock(&self.code_watch).changed_file()),
        }
    }

    /// Stops the run if the code of its running processes has changed under them.
    pub(super) fn require_intact(&self) -> Result<()> {
        match self.chosen() {
            Some(launch) if launch.kind == LaunchKind::LibraryHost && !launch.is_built => {
                self.refuse_change(lock(&self.code_watch).patched_library())
            }
            _ => Ok(()),
        }
    }

    fn refuse_change(&self, changed: Option<&Path>) -> Result<()> {
        let Some(file) = changed else { return Ok(()) };
        bail!(
            "{} changed during the run, so {} would play as two versions\n\
             help: run again once it is finished, or enter a copy of it",
            file.display(),
            self.bot.label()
        )
    }

    /// Whether it is sent the opponent's last move.
    pub fn wants_last_move(&self) -> bool {
        self.habits.wants_last_move.load(Relaxed)
    }

    pub fn has_read_last_move(&self) -> bool {
        self.habits.has_read_last_move.load(Relaxed)
    }

    /// The files of code that its hosts have loaded, or that its build has read.
    pub(super) fn code_in_use(&self) -> BTreeSet<PathBuf> {
        let mut files = lock(&self.sightings).modules.clone();
        files.extend(self.ways.get().into_iter().flatten().flat_map(|ways| ways.inputs.clone()));
        files
    }

    /// The bot as a record lists it: a script that has proved to be a program is a command.
    pub fn as_started(&self) -> Bot {
        match self.chosen().filter(|launch| launch.is_command) {
            Some(launch) => Bot { source: BotSource::Command(launch.words()), ..self.bot.clone() },
            None => self.bot.clone(),
        }
    }

    /// What was entered, as far as that has been decided.
    pub fn entry(&self) -> Entry {
        let kind = match self.bot.source {
            BotSource::Builtin(_) => Some(EntryKind::Builtin),
            _ => self.chosen().map(|launch| launch.kind.into()),
        };
        let in_use = self.code_in_use();
        Entry { kind, ..lock(&self.sightings).entry(&self.bot, self.source(), in_use) }
    }
}
