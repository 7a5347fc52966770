//! What a bot, or its build, needs within the sandbox.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;

use ishitori_analysis::asking::{Fault, FaultKind};
use ishitori_analysis::plan::{Bot, BotSource};

use super::bot_paths::BotPaths;
use super::launch::Launch;
use super::source::{Source, text_of};
use crate::os::files::{self, on_path};
use crate::os::sandbox::{Confinement, STOPPED, Scratch};
use crate::os::threads::lock;

const BOT_DISK: u64 = 256 << 20;
const BUILD_DISK: u64 = 2 << 30;
const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];
/// The parts of a runtime's folder, which may itself be someone's home.
const RUNTIME_PARTS: [&str; 7] =
    ["bin", "lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg"];

/// How to ask a runtime for its real program, since the PATH often has only a version
/// manager's stand-in. Further lines are folders of its packages.
const QUERIES: [(&str, &[&str]); 2] = [
    (
        "python",
        &[
            "-c",
            "import site, sys; print(sys.executable); site.ENABLE_USER_SITE and \
             print(site.USER_SITE)",
        ],
    ),
    ("node", &["-p", "process.execPath"]),
];

/// The command that runs a launch's `program` in the sandbox, before its arguments.
pub fn command(
    bot: &Bot,
    launch: &Launch,
    program: &Path,
    mut confinement: Confinement,
) -> io::Result<(Command, Option<Scratch>)> {
    let scratch = launch.build_folder.is_none().then(Scratch::new).transpose()?;
    confinement.scratch = launch
        .build_folder
        .as_deref()
        .or(scratch.as_ref().map(Scratch::path))
        .unwrap_or(program)
        .into();
    (confinement.keep_scratch, confinement.disk) =
        (scratch.is_none(), if scratch.is_none() { BUILD_DISK } else { BOT_DISK });
    let runtime = Runtime::of(program)?;
    confinement
        .allow(runtime.folders.iter().chain(&launch.readable).cloned().chain(submission(bot)));
    confinement.allow(bot.sandbox.iter().flatten().map(|path| path.0.clone()));

    let mut command = confinement.command(&runtime.program)?;
    let path = runtime.bin.iter().cloned().chain(SYSTEM_PATH.map(PathBuf::from));
    command.env("PATH", std::env::join_paths(path).map_err(io::Error::other)?);
    command.envs(runtime.packages.map(|folder| ("PYTHONPATH", folder)));
    if runtime.program.ends_with("java") {
        // Java heeds neither HOME nor TMPDIR.
        let property =
            |name: &str| OsString::from_iter([name.as_ref(), confinement.scratch.as_os_str()]);
        command.args(["-Djava.io.tmpdir=", "-Duser.home="].map(property)).arg("-XX:-UsePerfData");
    }
    Ok((command, scratch))
}

/// A folder that is entered opens all of itself, and a file nothing else.
fn submission(bot: &Bot) -> Vec<PathBuf> {
    match &bot.source {
        BotSource::Source(path) => Vec::from_iter(
            Source::locate(bot, path).map(|source| source.root.unwrap_or(source.entry)),
        ),
        _ => bot.named_files(),
    }
}

#[derive(Clone, Default)]
struct Runtime {
    program: PathBuf,
    /// The folder in which a script's interpreter is to be found.
    bin: Option<PathBuf>,
    folders: Vec<PathBuf>,
    /// Python's, in the user's home.
    packages: Option<PathBuf>,
}

impl Runtime {
    /// A submission chooses its program, and the paths in it. So only what is on the user's
    /// PATH is ever asked, and only a true installation is ever opened.
    fn of(program: &Path) -> io::Result<Runtime> {
        if let Some(tool) = users_tool(program) {
            return Ok(Runtime::ask(&tool));
        } else if !program.is_absolute() || !program.exists() {
            return Err(io::Error::from_raw_os_error(libc::ENOENT));
        } else if !files::is_executable(program) {
            return Err(io::Error::from_raw_os_error(libc::EACCES));
        }
        let start = String::from_utf8_lossy(&files::start_of(program, 256).unwrap_or_default())
            .into_owned();
        let line = start.strip_prefix("#!").and_then(|rest| rest.lines().next()).unwrap_or("");
        let interpreter = line
            .split_whitespace()
            .find(|word| !word.ends_with("/env") && !word.starts_with('-'))
            .map(Path::new);
        let runtime = match interpreter.and_then(users_tool) {
            Some(tool) => Runtime::ask(&tool),
            None => Runtime {
                folders: python_folders(interpreter.unwrap_or(program)),
                ..Runtime::default()
            },
        };
        Ok(Runtime { program: program.into(), ..runtime })
    }

    fn ask(tool: &Path) -> Runtime {
        static KNOWN: Mutex<BTreeMap<PathBuf, Runtime>> = Mutex::new(BTreeMap::new());
        let ask = || {
            let name = tool.file_name().unwrap_or_default().to_string_lossy();
            let query = QUERIES.iter().find(|(start, _)| name.starts_with(start));
            let mut lines =
                query.map(|(_, args)| answer_of(tool, args)).unwrap_or_default().into_iter();
            let program = lines.next().filter(|program| program.is_file()).unwrap_or(tool.into());
            let packages = lines.next().filter(|folder| folder.is_dir());
            let real = program.canonicalize().unwrap_or(program.clone());
            let folders = [
                installation(&real),
                python_folders(&program),
                vec![real],
                Vec::from_iter(packages.clone()),
            ]
            .concat();
            Runtime { bin: program.parent().map(Path::to_owned), program, folders, packages }
        };
        lock(&KNOWN).entry(tool.into()).or_insert_with(ask).clone()
    }
}

/// The program, if the PATH has it by that name or at that path.
fn users_tool(program: &Path) -> Option<PathBuf> {
    let is_bare = program.components().count() == 1;
    on_path(program.file_name()?)
        .into_iter()
        .find(|tool| tool.is_absolute() && (is_bare || tool == program))
}

/// The paths that a tool of the user's prints, away from any submission.
pub fn answer_of(tool: &Path, args: &[&str]) -> Vec<PathBuf> {
    let mut command = Command::new(tool);
    let output = command.args(args).current_dir("/").stdin(Stdio::null()).output();
    let printed = output
        .ok()
        .filter(|output| output.status.success())
        .map(|output| output.stdout)
        .unwrap_or_default();
    String::from_utf8_lossy(&printed).lines().map(PathBuf::from).collect()
}

/// The parts of the folder whose `bin` holds a program, but for links that lead out of it.
pub fn installation(program: &Path) -> Vec<PathBuf> {
    let bin = program.parent().filter(|bin| bin.ends_with("bin"));
    let Some(top) = bin.and_then(|bin| bin.parent()?.canonicalize().ok()) else {
        return Vec::new();
    };
    RUNTIME_PARTS
        .iter()
        .flat_map(|part| top.join(part).canonicalize())
        .filter(|part| part.starts_with(&top) && *part != top)
        .collect()
}

/// If a program is a Python: its installation, its virtual environment, and the one behind that.
fn python_folders(program: &Path) -> Vec<PathBuf> {
    let is_python = |program: &PathBuf| {
        program.is_file()
            && ["python", "pypy"].iter().any(|name| {
                program.file_name().unwrap_or_default().to_string_lossy().starts_with(name)
            })
    };
    let settings =
        program.ancestors().nth(2).map(|top| text_of(&top.join("pyvenv.cfg"))).unwrap_or_default();
    let home = settings
        .lines()
        .find_map(|line| line.strip_prefix("home = "))
        .map(|home| Path::new(home).join("python3"));
    let real = [program.into()]
        .into_iter()
        .chain(home)
        .flat_map(|program: PathBuf| program.canonicalize());
    real.chain([program.into()])
        .filter(is_python)
        .flat_map(|program| installation(&program))
        .collect()
}

/// Adds to a confined bot's fault that the sandbox may be its cause. If the fault `is_explained`
/// by a compiler or a host, their words must point that way.
pub fn advise(bot: &Bot, fault: &mut Fault, is_explained: bool) {
    const SIGNS: [&str; 12] = [
        "denied",
        "not permitted",
        "EACCES",
        "EPERM",
        "Errno",
        "No module named",
        "Cannot find module",
        "cannot find symbol",
        "offline",
        "IOException",
        "can't start new thread",
        "SocketException",
    ];
    if bot.sandbox.is_none() {
        return;
    } else if let Some((_, reason)) =
        fault.stderr.lines().last().and_then(|last| last.split_once(STOPPED))
    {
        (fault.detail, fault.hint) = (format!("{STOPPED}{reason}"), None);
        return;
    }
    let has_sign =
        SIGNS.iter().any(|sign| fault.stderr.contains(sign) || fault.detail.contains(sign));
    let has_other_cause = is_explained || fault.stderr.contains("SyntaxError");
    if has_sign || fault.kind == FaultKind::Crash && !has_other_cause {
        let advice = "the sandbox may be the cause: a bot reads only its own file or folder, and \
                      writes only to its HOME; --allow-read PATH opens more";
        fault.hint =
            Some(fault.hint.take().map_or(advice.into(), |hint| format!("{hint}. Or {advice}")));
    }
}
