//! Building a bot, into a cache that is keyed by content.

use std::fs;
use std::io::{self, pipe};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::anyhow;
use ishitori_analysis::asking::{Fault, FaultKind, Stop};
use ishitori_analysis::text::hex;
use sha2::{Digest, Sha256};
use walkdir::{DirEntry, WalkDir};

use super::confine;
use super::launch::Launch;
use super::launcher::Launcher;
use super::pipes::Pipes;
use super::process::{PipeState, Process, TheirEnds, Wake};
use super::source::Source;
use crate::os::children::Exit;
use crate::os::files::{self, Stamp};
use crate::os::sandbox::Scratch;
use crate::players::languages::cargo::LOCK;

const BUILD_MEMORY: u64 = 4 << 30;
const MOST_OUTPUT: usize = 16 << 20;
/// A compiler's first errors matter most.
const LINES_SHOWN: usize = 40;

/// All that decides what a build makes.
pub struct BuildKey {
    hash: Sha256,
    /// The files that it has hashed, as they were before that.
    sources: Vec<(PathBuf, Option<Stamp>)>,
}

impl BuildKey {
    /// `tool` is the compiler, and a new version of it changes the key.
    pub fn new(tool: &Path) -> BuildKey {
        let version = tool.metadata().ok().map(|found| (found.len(), found.modified().ok()));
        let (release, arch) = (env!("CARGO_PKG_VERSION"), std::env::consts::ARCH);
        let empty = BuildKey { hash: Sha256::new(), sources: Vec::new() };
        empty.with(format!("{release} {arch} {tool:?} {version:?}"))
    }

    pub fn with(mut self, part: impl AsRef<[u8]>) -> BuildKey {
        self.hash.update((part.as_ref().len() as u64).to_le_bytes());
        self.hash.update(part);
        self
    }

    /// Adds a source's code. For a confined build, all that it can read counts, so that it can
    /// never make what another submission's key will find.
    pub fn with_source(mut self, source: &Source, launcher: &Launcher) -> BuildKey {
        let (mut files, dir) = (source.code(), source.dir());
        if let (Some(root), Some(_)) = (&source.root, &launcher.bot.sandbox) {
            let all = WalkDir::new(root).sort_by_file_name().into_iter().flatten();
            files.extend(all.filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path));
        }
        self.sources.extend(files.iter().map(|file| (file.clone(), Stamp::of(file))));
        files.iter().fold(self, |key, file| {
            let name = file.strip_prefix(dir).unwrap_or(file).as_os_str().as_encoded_bytes();
            key.with(name).with(files::hash(std::slice::from_ref(file)).unwrap_or_default())
        })
    }
}

/// A build in progress.
pub struct Build<'a> {
    launcher: &'a Arc<Launcher>,
    /// For whatever is not kept.
    pub work: PathBuf,
    /// What is here at the end goes into the cache.
    pub out: PathBuf,
}

/// The folder with a build's results. `make` fills it, unless the cache has it.
///
/// Results arrive by one rename, so two referees at once at worst both build.
pub fn cached(
    launcher: &Arc<Launcher>,
    key: BuildKey,
    make: impl FnOnce(&Build) -> Result<(), Stop>,
) -> Result<PathBuf, Stop> {
    let cache = files::home_or("XDG_CACHE_HOME", ".cache").unwrap_or_default().join("ishitori");
    let cache = std::path::absolute(cache)?;
    // What a build could read decides what it makes.
    let BuildKey { hash, sources } = key.with(format!("{:?}", launcher.bot.sandbox));
    let built = cache.join(hex(&hash.finalize()[..16]));
    if built.is_dir() {
        return Ok(built);
    }
    let unwritable = |error: io::Error| {
        Stop::Halt(anyhow!(
            "cannot build in {}: {error}\nhelp: set XDG_CACHE_HOME to a folder that can be written",
            cache.display()
        ))
    };
    let staging =
        fs::create_dir_all(&cache).and_then(|()| Scratch::within(&cache)).map_err(unwritable)?;
    // Tools look for settings in the folders above, which a confined one may not read.
    let work =
        if launcher.bot.sandbox.is_some() { Scratch::new() } else { Scratch::within(&cache) }
            .map_err(unwritable)?;
    let build = Build { launcher, work: work.path().into(), out: work.path().join("out") };
    fs::create_dir(&build.out).map_err(unwritable)?;
    make(&build)?;
    // Cargo may bring a lock file up to date.
    let has_changed =
        |(file, stamp): &&(PathBuf, _)| Stamp::of(file) != *stamp && !file.ends_with(LOCK);
    if let Some((file, _)) = sources.iter().find(has_changed) {
        let detail = format!("{} changed while it was being built", file.display());
        return Err(Fault::failure(detail, "run again once it is finished").into());
    }
    copy_tree(&build.out, staging.path()).map_err(unwritable)?;
    fs::rename(staging.path(), &built)
        .or_else(|error| if built.is_dir() { Ok(()) } else { Err(unwritable(error)) })?;
    Ok(built)
}

/// Copies regular files only: a link might lead to someone else's.
pub fn copy_tree(from: &Path, to: &Path) -> io::Result<()> {
    let is_wanted = |entry: &DirEntry| {
        entry.depth() == 0
            || !entry.path().join("CACHEDIR.TAG").exists() && entry.file_name() != ".git"
    };
    for entry in WalkDir::new(from).follow_root_links(false).into_iter().filter_entry(is_wanted) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from).unwrap_or(entry.path()));
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else if entry.file_type().is_file() && entry.depth() > 0 {
            fs::copy(entry.path(), copy)?;
        }
    }
    Ok(())
}

impl Build<'_> {
    /// Writes a file for the compiler.
    pub fn write(&self, name: impl AsRef<Path>, text: &str) -> io::Result<PathBuf> {
        let path = self.work.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.work))?;
        fs::write(&path, text).map(|()| path)
    }

    /// Runs a compiler, and gives its output.
    pub fn run(&self, launch: &Launch, limit: Duration) -> Result<String, Stop> {
        let launch = Launch { build_folder: Some(self.work.clone()), ..launch.clone() };
        run_tool(self.launcher, &launch, limit).map_err(|mut stop| {
            if let Stop::Fault(fault) = &mut stop {
                fault.stderr = fault.stderr.replace(&format!("{}/", self.work.display()), "");
                confine::advise(&self.launcher.bot, fault, true);
            }
            stop
        })
    }
}

/// Runs a build tool to its end, and gives its output. Its failure is the bot's.
pub fn run_tool(
    launcher: &Arc<Launcher>,
    launch: &Launch,
    limit: Duration,
) -> Result<String, Stop> {
    let ((output, theirs), (errors, _)) = (pipe()?, pipe()?);
    let theirs = TheirEnds {
        input: Stdio::null(),
        output: theirs.try_clone()?.into(),
        errors: theirs.into(),
        passed: Vec::new(),
    };
    let pipes = Pipes { input: None, output: output.into() };
    let mut process = Process::spawn(launcher, launch, theirs, pipes, errors, Some(BUILD_MEMORY))?;
    let (began, mut said) = (Instant::now(), Vec::new());
    let outcome = process.supervise(limit, |pipes| {
        let before = said.len();
        let open = pipes.read(&mut said)?;
        let answered = said.len() > before && began.elapsed() < limit;
        said.truncate(MOST_OUTPUT);
        Ok(if open {
            PipeState::Waiting { answered, wake: Wake::OnOutput }
        } else {
            PipeState::Done(())
        })
    });
    let said = String::from_utf8_lossy(&said).into_owned();
    let why = match (outcome, process.await_exit(Instant::now() + Duration::from_secs(1))) {
        (Err(Stop::Halt(error)), _) => return Err(Stop::Halt(error)),
        (_, Some(Exit::Status(0))) => return Ok(said),
        (Err(Stop::Fault(fault)), _) if fault.kind == FaultKind::Memory => {
            " within 4 GiB of memory".into()
        }
        (_, None) => format!(" within {}", humantime::format_duration(limit)),
        _ => String::new(),
    };
    crate::os::signals::check()?;
    let is_progress = |line: &str| line.starts_with("{\"reason\"");
    let lines = said.lines().filter(|line| !is_progress(line)).take(LINES_SHOWN);
    let lines: Vec<String> = lines.map(|line| line.chars().take(400).collect()).collect();
    Err(Fault {
        stderr: lines.join("\n"),
        ..Fault::new(FaultKind::Crash, format!("it does not build{why}"))
    }
    .into())
}
