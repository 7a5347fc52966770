//! Starting the processes of one bot, with the rights that it has.

use std::ffi::OsString;
use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::anyhow;
use ishitori_analysis::asking::Stop;
use ishitori_analysis::plan::UserIds;

use super::diagnosis;
use super::recipe::{Launch, LaunchKind};
use super::runtime::Runtime;
use crate::process::{BotState, CopyScope, Process, ProcessEnvironment, WorkingCopy};
use crate::sandbox::{self, Confinement};
use crate::sys::children::{self, Group};
use crate::sys::pipes::Pipes;
use crate::sys::scratch::Scratch;
use crate::sys::{Wiring, users};

const BOT_DISK: u64 = 256 << 20;
/// The disk quota if the scratch folder also holds a copy of the submission, which may be as large.
const DISK_WITH_COPY: u64 = 2 * BOT_DISK;
const BUILD_DISK: u64 = 2 << 30;
const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

#[derive(Clone)]
pub struct Spawner {
    pub state: Arc<BotState>,
    /// If the bot is confined, the paths it may read: its own files, and any that the user allowed.
    pub sandbox: Option<Vec<PathBuf>>,
    /// The unprivileged user that its processes run as, in place of a sandbox.
    pub user: Option<UserIds>,
    /// The folder of which each process gets a [`WorkingCopy`], if there is one.
    pub copied_folder: Option<(PathBuf, CopyScope)>,
    /// The folders of the bot's own files, which are stripped from paths in fault messages.
    pub own_folders: Vec<PathBuf>,
}

impl Spawner {
    pub fn is_confined(&self) -> bool {
        self.sandbox.is_some()
    }

    /// Sets up a trial run, which shows what a script does without letting it change the user's
    /// files.
    ///
    /// A confined bot needs no change. Any other is confined for this run: it may read all that the
    /// user can, and runs in a copy of its folder. `None` if this system has no sandbox.
    pub fn for_trial_run(&self, launch: &Launch) -> Option<(Spawner, Launch)> {
        let state = BotState::new(self.state.label.clone(), self.state.observer.clone(), None);
        if self.is_confined() {
            return Some((Spawner { state, ..self.clone() }, launch.clone()));
        }
        sandbox::self_test().ok()?;
        let dir = std::path::absolute(Path::new(".").join(&launch.dir)).ok()?;
        let users_env = std::env::vars_os().filter(|(name, _)| name != "TMPDIR");
        let env = users_env.chain(launch.env.iter().cloned()).collect();
        let copied_folder = Some((dir.clone(), CopyScope::SmallFiles));
        let spawner =
            Spawner { state, sandbox: Some(vec!["/".into()]), copied_folder, ..self.clone() };
        Some((spawner, Launch { dir, env, ..launch.clone() }))
    }

    /// Starts a process. `memory` is its memory limit, in bytes.
    pub fn spawn(
        &self,
        launch: &Launch,
        wiring: Wiring,
        memory: Option<u64>,
    ) -> Result<Process, Stop> {
        diagnosis::refuse_other_files(launch)?;
        let explain = |error: io::Error| match error.kind() {
            io::ErrorKind::PermissionDenied if self.user.is_some() => Stop::Halt(anyhow!(
                "the user of --bot-user may not run {}\nhelp: install it where every user can",
                launch.program.display()
            )),
            _ => diagnosis::explain(launch, error),
        };
        let surroundings = self.prepare(launch)?;
        let located = |path: &Path| match &surroundings.working_copy {
            // The launch's own files, such as the host's code, are not taken from the copy.
            Some(copy) if !launch.readable.iter().any(|own| own == path) => copy.in_copy(path),
            _ => path.into(),
        };
        let (pipes, [input, output, errors]) = Pipes::new(wiring)?;
        let scratch = surroundings.scratch.as_ref();
        let mut command = self.command(launch, scratch, memory).map_err(explain)?;
        // The program itself is not run from the copy, since the system may refuse to run a file
        // that has just been written.
        command
            .args(launch.arguments.iter().map(|word| located(word.as_ref())))
            .envs(scratch.map(|scratch| ("TMPDIR", scratch.path())))
            .envs(launch.env.iter().cloned())
            .current_dir(Path::new(".").join(located(&launch.dir)))
            .stdin(input)
            .stdout(output)
            .stderr(errors);
        if let Some(user) = self.user {
            let own_folders =
                scratch.map(Scratch::path).into_iter().chain(launch.writable.as_deref());
            for folder in own_folders {
                users::give_folder(folder, user)?;
                command.env("HOME", folder);
            }
            users::run_as(&mut command, user);
        }
        let spawn = if self.is_confined() { Group::spawn_supervisor } else { Group::spawn };
        let group = spawn(command).map_err(explain)?;
        Ok(Process::new(&self.state, group, pipes, surroundings, memory))
    }

    fn prepare(&self, launch: &Launch) -> io::Result<ProcessEnvironment> {
        let is_confined = self.is_confined();
        let needs_scratch =
            is_confined && launch.writable.is_none() || self.copied_folder.is_some();
        let scratch = needs_scratch.then(Scratch::new).transpose()?;
        let copy = |(scratch, (folder, extent)): (&Scratch, &(PathBuf, CopyScope))| {
            WorkingCopy::new(scratch.path(), folder, *extent, self.sandbox.as_deref())
        };
        let working_copy =
            scratch.as_ref().zip(self.copied_folder.as_ref()).map(copy).transpose()?;
        let as_prefix = |folder: &PathBuf| {
            format!("{}{MAIN_SEPARATOR}", PathBuf::from_iter(folder.components()).display())
        };
        // The traceback of a crash also has frames of the host.
        let host = launch.readable.iter().filter(|_| launch.kind == LaunchKind::FunctionHost);
        let folders = host.chain(&self.own_folders).filter(|it| it.parent().is_some());
        let own_folders = folders.map(as_prefix).collect();
        Ok(ProcessEnvironment { is_confined, user: self.user, scratch, working_copy, own_folders })
    }

    /// The command that starts a launch's program, before its arguments.
    fn command(
        &self,
        launch: &Launch,
        scratch: Option<&Scratch>,
        memory: Option<u64>,
    ) -> io::Result<Command> {
        let program = launch.program_file().unwrap_or(launch.program.clone());
        let writable = launch.writable.as_deref().or(scratch.map(Scratch::path));
        let (Some(readable), Some(writable)) = (&self.sandbox, writable) else {
            return Ok(children::command(&program));
        };
        let disk = match (scratch, &self.copied_folder) {
            (None, _) => BUILD_DISK,
            (Some(_), None) => BOT_DISK,
            (Some(_), Some(_)) => DISK_WITH_COPY,
        };
        let mut confinement = Confinement {
            readable: Vec::new(),
            scratch: writable.into(),
            keep_scratch: scratch.is_none(),
            disk,
            memory,
        };
        confinement.allow(readable.iter().chain(&launch.readable).cloned());
        confined_command(&program, confinement)
    }
}

fn confined_command(program: &Path, mut confinement: Confinement) -> io::Result<Command> {
    let runtime = Runtime::of(program)?;
    confinement.allow(runtime.folders);
    let mut command = confinement.command(&runtime.program)?;
    let path = runtime.bin.into_iter().chain(SYSTEM_PATH.map(PathBuf::from));
    command.env("PATH", std::env::join_paths(path).map_err(io::Error::other)?);
    command.envs(runtime.packages.map(|folder| ("PYTHONPATH", folder)));
    if runtime.program.ends_with("java") {
        // Java respects neither HOME nor TMPDIR.
        let property =
            |name: &str| OsString::from_iter([name.as_ref(), confinement.scratch.as_os_str()]);
        command.args(["-Djava.io.tmpdir=", "-Duser.home="].map(property)).arg("-XX:-UsePerfData");
    }
    Ok(command)
}
