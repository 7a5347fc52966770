//! Starting the processes of one bot, with the rights that it has.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use ishitori_analysis::asking::{Fault, Stop};

use super::diagnosis;
use super::recipe::Launch;
use super::runtime::Runtime;
use super::sandbox_advice::advise_on_sandbox;
use super::working_copy::WorkingCopy;
use crate::os::children::Group;
use crate::os::commands::{self, Inherited};
use crate::os::files;
use crate::os::pipes::Pipes;
use crate::os::sandbox::{Confinement, Watch};
use crate::os::scratch::Scratch;
use crate::players::process::{Owner, Process};

const BOT_DISK: u64 = 256 << 20;
/// For a bot whose scratch folder also holds a copy of its submission, which may be as large.
const DISK_WITH_COPY: u64 = 2 * BOT_DISK;
const BUILD_DISK: u64 = 2 << 30;
const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

/// The descriptors that a process is started with.
pub struct TheirEnds {
    pub input: Stdio,
    pub output: Stdio,
    pub errors: Stdio,
    /// Their numbers become its last arguments.
    pub inherited: Vec<Inherited>,
}

#[derive(Clone)]
pub struct Spawner {
    pub owner: Arc<Owner>,
    /// If the bot is confined: its own files, and all else that the user has opened to it.
    pub sandbox: Option<Vec<PathBuf>>,
    /// Where the files that its processes open are logged, if they are.
    pub watch: Option<Watch>,
    /// The folder of which each process gets a [`WorkingCopy`], if there is one.
    pub copied_folder: Option<PathBuf>,
}

impl Spawner {
    pub fn is_confined(&self) -> bool {
        self.sandbox.is_some()
    }

    /// Starts a launch. `pipes` are our ends of what is `theirs`, and `memory` is its limit.
    pub fn spawn(
        &self,
        launch: &Launch,
        theirs: TheirEnds,
        pipes: Pipes,
        memory: Option<u64>,
    ) -> Result<Process, Stop> {
        diagnosis::refuse_other_files(launch)?;
        let explain = |error| diagnosis::explain(launch, error);
        let descriptors: Vec<i32> = theirs.inherited.iter().map(Inherited::number).collect();
        let needs_scratch = self.is_confined() && launch.writable.is_none();
        let scratch =
            (needs_scratch || self.copied_folder.is_some()).then(Scratch::new).transpose()?;
        let copy = scratch.as_ref().and_then(|scratch| self.copy_within(scratch.path()));
        copy.iter().try_for_each(WorkingCopy::fill)?;
        let redirected = copy.map(|copy| copy.redirect(launch));
        let launch = redirected.as_ref().unwrap_or(launch);
        let mut command =
            self.command(launch, scratch.as_ref(), memory, descriptors.clone()).map_err(explain)?;
        command
            .args(&launch.arguments)
            .args(descriptors.iter().map(i32::to_string))
            .envs(launch.env.iter().cloned())
            .current_dir(Path::new(".").join(&launch.dir))
            .stdin(theirs.input)
            .stdout(theirs.output)
            .stderr(theirs.errors);
        let group = Group::spawn(command, theirs.inherited).map_err(explain)?;
        Ok(Process::new(&self.owner, group, pipes, scratch, memory))
    }

    /// The copy that one of its processes runs in.
    pub fn working_copy(&self, process: &Process) -> Option<WorkingCopy> {
        self.copy_within(process.scratch()?)
    }

    fn copy_within(&self, scratch: &Path) -> Option<WorkingCopy> {
        Some(WorkingCopy::within(scratch, self.copied_folder.as_ref()?))
    }

    /// Adds to a fault what the sandbox has to do with it.
    pub fn advise(&self, fault: &mut Fault) {
        if self.is_confined() {
            advise_on_sandbox(fault);
        }
    }

    /// The command that starts a launch's program, before its arguments.
    fn command(
        &self,
        launch: &Launch,
        scratch: Option<&Scratch>,
        memory: Option<u64>,
        descriptors: Vec<i32>,
    ) -> io::Result<Command> {
        let program = launch.program_file().unwrap_or(launch.program.clone());
        let writable = launch.writable.as_deref().or(scratch.map(Scratch::path));
        if let (Some(readable), Some(writable)) = (&self.sandbox, writable) {
            let disk = match (scratch, &self.copied_folder) {
                (None, _) => BUILD_DISK,
                (Some(_), None) => BOT_DISK,
                (Some(_), Some(_)) => DISK_WITH_COPY,
            };
            let mut confinement = Confinement {
                scratch: writable.into(),
                keep_scratch: scratch.is_none(),
                disk,
                memory,
                descriptors,
                watch: self.watch.clone(),
                ..Confinement::default()
            };
            confinement.allow(readable.iter().chain(&launch.readable).cloned());
            return confined_command(&program, confinement);
        }
        if let Some(watch) = &self.watch {
            return watch.command(&program, descriptors);
        }
        let mut command = Command::new(&program);
        if program == files::own_program()? {
            commands::set_shown_name(&mut command, "referee");
        }
        Ok(command)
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
        // Java heeds neither HOME nor TMPDIR.
        let property =
            |name: &str| OsString::from_iter([name.as_ref(), confinement.scratch.as_os_str()]);
        command.args(["-Djava.io.tmpdir=", "-Duser.home="].map(property)).arg("-XX:-UsePerfData");
    }
    Ok(command)
}
