//! A bot whose code has been found and built, and which can start processes.

use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Result, anyhow, bail};
use ishitori_analysis::asking::{Fault, Startup, Stop};
use ishitori_analysis::calls::{Values, Wanted};
use ishitori_analysis::plan::{BotSource, BotSpec, Entry, EntryKind, GameSettings};
use ishitori_analysis::variants::Rules;

use super::advice::{add_notes, advise_on_hidden_files};
use super::code_watch::CodeWatch;
use super::locate::locate;
use super::summary::Summary;
use super::{call, kind, prebuilt};
use crate::context::RunContext;
use crate::languages::{self, Launches, Source};
use crate::launch::{Launch, LaunchKind, Spawner};
use crate::process::{BotState, CopyScope, Log};
use crate::sandbox;
use crate::session::{CodeScope, Connector};
use crate::spec::BotPaths;
use crate::sys::conventions::TEMP_VARIABLE;
use crate::sys::threads::{self, lock};
use crate::transport::{Hello, HostJob, Start, Started, Transport};

pub struct ResolvedBot {
    pub spec: BotSpec,
    /// Its files, if it is given as source and has an entry.
    pub source: Option<Source>,
    /// `None` for a built-in. The fault says why its code was not found, or does not build.
    launches: Option<Result<Launches, Fault>>,
    /// The launch that has completed a handshake. It fixes whether a script is function or program.
    chosen: OnceLock<Launch>,
    wanted: Wanted,
    /// For each set of rules under which the function's signature is ambiguous, the index of the
    /// reading (interpretation of its parameters) that played best.
    best_readings: Mutex<Vec<(Rules, usize)>>,
    /// Whether the next process is to fork a spare.
    wants_spare: AtomicBool,
    spawner: Spawner,
    summary: Mutex<Summary>,
    code_watch: Mutex<CodeWatch>,
}

/// Finds a bot's code, and builds it if need be. If either fails, the bot fails when it is started.
pub fn resolve(spec: &BotSpec, context: &RunContext) -> Result<Arc<ResolvedBot>> {
    if spec.sandbox.is_some() {
        sandbox::self_test()?;
    }
    let wanted = Wanted::of(spec)?;
    let located = match &spec.source {
        BotSource::Source(path) => Some(or_fault(locate(spec, path))?),
        _ => None,
    };
    let source = located.clone().and_then(Result::ok);
    let spawner = spawner_for(spec, source.as_ref(), context)?;

    let mut code_watch = CodeWatch::default();
    match &source {
        Some(source) => code_watch.add(source.entered_files()),
        // Any other file that a command names may be one that it writes.
        None => code_watch
            .add(spec.named_files().into_iter().take(1).filter(|it| languages::is_code(it))),
    }
    let launches = match located {
        Some(Ok(source)) => Some(languages::launches(&source, &spawner)),
        Some(Err(fault)) => Some(Err(fault.into())),
        None => prebuilt::launch(spec, &*context.observer).map(|it| it.map(Launches::from)),
    };
    let launches = launches.map(or_fault).transpose().map_err(|it| add_limit_help(it, spec))?;

    Ok(Arc::new(ResolvedBot {
        spec: spec.clone(),
        source,
        launches,
        chosen: OnceLock::new(),
        wanted,
        best_readings: Mutex::default(),
        wants_spare: AtomicBool::default(),
        spawner,
        summary: Mutex::default(),
        code_watch: Mutex::new(code_watch),
    }))
}

pub fn resolve_all(specs: &[BotSpec], context: &RunContext) -> Result<Vec<Arc<ResolvedBot>>> {
    let progress = context.observer.begin("preparing bots", specs.len() as u64);
    threads::map(context.jobs, specs, |spec| {
        resolve(spec, context).inspect(|_| progress.advance(1))
    })
}

/// Separates a fault of the bot (the inner error) from an error of the referee (the outer one).
fn or_fault<T>(outcome: Result<T, Stop>) -> Result<Result<T, Fault>> {
    outcome.map(Ok).or_else(|stop| stop.into_fault().map(Err))
}

fn spawner_for(spec: &BotSpec, source: Option<&Source>, context: &RunContext) -> Result<Spawner> {
    let logs = context.logs.as_ref().filter(|_| spec.has_process());
    let log = logs.map(|folder| Log::open(&spec.name, folder)).transpose()?;
    let own_files = || source.map_or_else(|| spec.named_files(), Source::readable);
    Ok(Spawner {
        state: BotState::new(spec.label(), context.observer.clone(), log),
        sandbox: spec.sandbox.clone().map(|allowed| [allowed, own_files()].concat()),
        user: spec.user,
        copied_folder: source.and_then(|source| copied_folder(spec, source)),
        own_folders: source.map(Source::own_folders).unwrap_or_default(),
    })
}

/// The folder to copy for each process. A submission runs in a copy, and so does a notebook, which
/// may write to any file in its folder.
fn copied_folder(spec: &BotSpec, source: &Source) -> Option<(PathBuf, CopyScope)> {
    if let Some(root) = source.root.clone().filter(|_| spec.runs_in_copy) {
        return Some((root, CopyScope::Whole));
    }
    let is_notebook = source.entry.as_deref().is_some_and(languages::python::is_notebook);
    is_notebook.then(|| (source.root.clone().unwrap_or(source.dir.clone()), CopyScope::SmallFiles))
}

/// Adds help to an I/O error, naming the system limit or setting to change.
fn add_limit_help(error: anyhow::Error, spec: &BotSpec) -> anyhow::Error {
    let help = match error.downcast_ref().map(io::Error::kind) {
        None => return error,
        Some(io::ErrorKind::FileTooLarge) => {
            "raise the limit on a file's size (`ulimit -f`) to 1 MiB"
        }
        Some(
            io::ErrorKind::StorageFull
            | io::ErrorKind::NotFound
            | io::ErrorKind::PermissionDenied
            | io::ErrorKind::ReadOnlyFilesystem,
        ) => &format!("set {TEMP_VARIABLE} to a folder that can be written and has room"),
        Some(_) => {
            "raise the limits (`ulimit -n`, `ulimit -u`), or lower --jobs or --max-processes"
        }
    };
    anyhow!("the referee cannot start a process for {}: {error:#}\nhelp: {help}", spec.label())
}

impl Connector for ResolvedBot {
    fn state(&self) -> &BotState {
        &self.spawner.state
    }

    fn connect(&self, settings: &GameSettings) -> Result<Startup<Box<dyn Transport>>> {
        let launches = match self.launches.as_ref().expect("a built-in has no process") {
            Ok(launches) => launches,
            Err(fault) => return Ok(Startup::Failed(fault.clone())),
        };
        self.require_unchanged(CodeScope::All)?;
        let started = self.start(launches, settings).map_err(|it| add_limit_help(it, &self.spec));
        let (launch, Started { mut startup, mut report, readings }) = started?;
        if let Some((source, readable)) = self.source.as_ref().zip(self.spawner.sandbox.as_deref())
        {
            advise_on_hidden_files(source, readable, &mut startup, &mut report.notes);
        }

        lock(&self.code_watch)
            .add(report.files.iter().filter(|it| languages::is_code(it)).cloned());
        // The code may have changed between the first check and being loaded.
        self.require_unchanged(CodeScope::All)?;
        lock(&self.summary).add(&report);
        if let (Startup::Ready(_), Some(readings)) = (&startup, readings) {
            let values = Values::new(&settings.rules, &self.spec.options);
            let mut summary = lock(&self.summary);
            summary.check_options(&report, &readings, &self.spec, self.state());
            summary.add_call(&readings, &values);
        }
        match &mut startup {
            Startup::Failed(fault) if report.lacks_function() => add_notes(fault, &report.notes),
            Startup::Failed(_) => {}
            Startup::Ready(_) | Startup::Declined(_) => drop(self.chosen.set(launch.clone())),
        }
        Ok(startup)
    }

    fn require_unchanged(&self, scope: CodeScope) -> Result<()> {
        let Some(Ok(Launches { usual, .. })) = &self.launches else { return Ok(()) };
        let code_watch = lock(&self.code_watch);
        let changed = match scope {
            _ if usual.is_built => None,
            CodeScope::All => code_watch.changed_file(),
            CodeScope::Loaded if usual.kind == LaunchKind::LibraryHost => {
                code_watch.patched_library()
            }
            CodeScope::Loaded => None,
        };
        let Some(file) = changed else { return Ok(()) };
        bail!(
            "{} changed during the run, so {} would play as two versions\n\
             help: run again once it is finished, or enter a copy of it",
            file.display(),
            self.spec.label()
        )
    }
}

impl ResolvedBot {
    /// Starts a process. The first start decides the bot's kind, and the first start under each set
    /// of rules decides how its function is called.
    fn start<'a>(
        &'a self,
        launches: &'a Launches,
        settings: &GameSettings,
    ) -> Result<(&'a Launch, Started)> {
        let job = HostJob {
            start_seed: self.spec.start_seed,
            functions: self.wanted.names(),
            forks_spare: self.wants_spare.swap(false, Relaxed),
            ..HostJob::default()
        };
        let best_reading =
            |all: &[(Rules, usize)]| all.iter().find(|it| it.0 == settings.rules).map(|it| it.1);
        let start = Start {
            spawner: self.spawner.clone(),
            launch: self.chosen.get().unwrap_or(&launches.usual).clone(),
            settings: settings.clone(),
            hello: Hello::new(settings, &self.spec.options, Some(job)),
            wanted: self.wanted.clone(),
            reading: best_reading(&lock(&self.best_readings)),
            close_input_after: None,
        };
        let (launch, started) = match self.chosen.get() {
            Some(launch) => (launch, start.run()?),
            None => kind::first_start(&self.spec, launches, &start)?,
        };
        match started {
            Started { startup: Startup::Ready(process), readings: Some(readings), .. }
                if readings.count() > 1 =>
            {
                let best = call::try_readings(&start, process, readings.count())?;
                // If another thread has decided in the meantime, its reading wins.
                let mut decided = lock(&self.best_readings);
                decided.push((settings.rules.clone(), best));
                let reading = best_reading(&decided);
                drop(decided);
                Ok((launch, Start { reading, ..start }.run()?))
            }
            started => Ok((launch, started)),
        }
    }

    /// Lets the next process fork a spare, which may give the error `SpareFailed`. This applies
    /// only to a bot that is confined to a copy of its folder, since all its changes show there.
    pub fn request_spare(&self) {
        self.wants_spare.store(self.spawner.is_confined() && self.spec.runs_in_copy, Relaxed);
    }

    /// Whether the bot's source does not exist, or no single entry file could be identified.
    pub fn is_missing(&self) -> bool {
        matches!(self.spec.source, BotSource::Source(_)) && self.source.is_none()
    }

    /// Whether it runs as machine code or bytecode, so that it loads no source as it plays.
    pub fn is_compiled(&self) -> bool {
        let is_compiled = |it: &Launch| it.is_built || it.kind == LaunchKind::LibraryHost;
        self.launches.iter().flatten().any(|launches| is_compiled(&launches.usual))
    }

    /// The files that its hosts have loaded, or that its build has read.
    pub fn code_in_use(&self) -> BTreeSet<PathBuf> {
        let mut files = lock(&self.summary).modules.clone();
        files.extend(self.launches.iter().flatten().flat_map(|launches| launches.inputs.clone()));
        files
    }

    /// How its function has been called so far. Different rules may need different calls.
    pub fn calls(&self) -> Vec<String> {
        lock(&self.summary).calls()
    }

    /// The entry file, function and kind of the bot, as far as they have been decided.
    pub fn entry(&self) -> Entry {
        let kind = match self.launches {
            None => Some(EntryKind::Builtin),
            Some(_) => self.chosen.get().map(|launch| launch.kind.into()),
        };
        let in_use = self.code_in_use();
        Entry { kind, ..lock(&self.summary).entry(&self.spec, self.source.as_ref(), in_use) }
    }
}
