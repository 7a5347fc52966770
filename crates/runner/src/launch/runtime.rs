//! Which folders a confined program needs in order to run: those of its interpreter.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;

use crate::listing::{file_name, text_of};
use crate::sys::files::{self, on_path};
use crate::sys::threads::lock;

/// The parts of a runtime's folder that a confined program may read. The whole folder is not
/// allowed, since it may be someone's home.
const RUNTIME_PARTS: [&str; 9] = [
    "bin",
    "lib",
    "lib64",
    "libexec",
    "include",
    "conf",
    "pyvenv.cfg",
    "release",
    "ssl/openssl.cnf",
];

const PYTHON_QUERY: &str =
    "import site, sys; print(sys.executable); site.ENABLE_USER_SITE and print(site.USER_SITE)";

#[derive(Clone, Default)]
pub struct Runtime {
    pub program: PathBuf,
    /// The folder in which a script's interpreter is to be found.
    pub bin: Option<PathBuf>,
    pub folders: Vec<PathBuf>,
    /// The folder of Python's packages in the user's home.
    pub packages: Option<PathBuf>,
}

impl Runtime {
    /// Finds the runtime of `program`. A submission controls its program and the paths in it, so
    /// only programs on the user's PATH are ever run to query them, and only real installations are
    /// made readable.
    pub fn of(program: &Path) -> io::Result<Runtime> {
        if let Some(tool) = users_tool(program) {
            return Ok(Runtime::of_tool(&tool));
        } else if !program.is_absolute() || !program.exists() {
            return Err(ErrorKind::NotFound.into());
        } else if !files::is_executable(program) {
            return Err(ErrorKind::PermissionDenied.into());
        }
        let interpreter = interpreter_of(program);
        let runtime = match interpreter.as_deref().and_then(users_tool) {
            Some(tool) => Runtime::of_tool(&tool),
            None => Runtime {
                folders: python_folders(interpreter.as_deref().unwrap_or(program)),
                ..Runtime::default()
            },
        };
        Ok(Runtime { program: program.into(), ..runtime })
    }

    fn of_tool(tool: &Path) -> Runtime {
        static KNOWN: Mutex<BTreeMap<PathBuf, Runtime>> = Mutex::new(BTreeMap::new());
        lock(&KNOWN).entry(tool.into()).or_insert_with(|| Runtime::ask(tool)).clone()
    }

    /// Asks a tool for its real executable, since the PATH often has only a version manager's shim.
    fn ask(tool: &Path) -> Runtime {
        let mut answers = match file_name(tool) {
            name if name.starts_with("python") => query_paths(tool, &["-c", PYTHON_QUERY]),
            name if name.starts_with("node") => query_paths(tool, &["-p", "process.execPath"]),
            _ => Vec::new(),
        }
        .into_iter();
        let program = answers.next().filter(|program| program.is_file()).unwrap_or(tool.into());
        let packages = answers.next().filter(|folder| folder.is_dir());
        let real = program.canonicalize().unwrap_or(program.clone());
        let mut folders = installation(&real);
        folders.extend(conda_environment(&real));
        folders.extend(python_folders(&program));
        folders.push(real);
        folders.extend(packages.clone());
        Runtime { bin: program.parent().map(Path::to_owned), program, folders, packages }
    }
}

/// The program that a script's `#!` line runs, also by way of `env`.
fn interpreter_of(script: &Path) -> Option<PathBuf> {
    let start = files::start_of(script, 256)?;
    let start = String::from_utf8_lossy(&start);
    let mut words = start.strip_prefix("#!")?.lines().next()?.split_whitespace();
    words.find(|word| !word.ends_with("/env") && !word.starts_with('-')).map(PathBuf::from)
}

/// The program, if the PATH has it by that name or at that path.
fn users_tool(program: &Path) -> Option<PathBuf> {
    let is_bare = program.components().count() == 1;
    on_path(program.file_name()?)
        .into_iter()
        .find(|tool| tool.is_absolute() && (is_bare || tool == program))
}

/// Runs one of the user's tools in `/`, away from any submission. Returns the paths that it prints.
pub fn query_paths(tool: &Path, args: &[&str]) -> Vec<PathBuf> {
    let output = Command::new(tool).args(args).current_dir("/").stdin(Stdio::null()).output();
    let printed = output.ok().filter(|output| output.status.success()).map(|output| output.stdout);
    String::from_utf8_lossy(&printed.unwrap_or_default()).lines().map(PathBuf::from).collect()
}

/// The runtime folders of the installation whose `bin` holds `program`, except for symlinks that
/// lead out of it.
pub fn installation(program: &Path) -> Vec<PathBuf> {
    let bin = program.parent().filter(|bin| bin.ends_with("bin"));
    bin.and_then(Path::parent).map(parts_of).unwrap_or_default()
}

fn parts_of(folder: &Path) -> Vec<PathBuf> {
    let Ok(top) = folder.canonicalize() else { return Vec::new() };
    RUNTIME_PARTS
        .iter()
        .flat_map(|part| top.join(part).canonicalize())
        .filter(|part| part.starts_with(&top) && *part != top)
        .collect()
}

/// The parts of the conda environment that holds a program. Its JDK lies in `lib/jvm`, and
/// links to libraries in `lib`.
fn conda_environment(program: &Path) -> Vec<PathBuf> {
    let top = program.ancestors().find(|folder| folder.join("conda-meta").is_dir());
    top.map(parts_of).unwrap_or_default()
}

/// If a program is a Python: its installation, its virtual environment, and the installation
/// that the environment was made from.
fn python_folders(program: &Path) -> Vec<PathBuf> {
    let is_python = |program: &PathBuf| {
        let name = file_name(program);
        program.is_file() && (name.starts_with("python") || name.starts_with("pypy"))
    };
    let environment = program.ancestors().nth(2);
    let settings = environment.map(|top| text_of(&top.join("pyvenv.cfg"))).unwrap_or_default();
    let home = settings.lines().find_map(|line| line.strip_prefix("home = "));
    let base = home.map(|home| Path::new(home).join("python3"));
    let mut pythons = vec![program.to_owned()];
    pythons.extend(program.canonicalize());
    pythons.extend(base.and_then(|base| base.canonicalize().ok()));
    pythons.into_iter().filter(is_python).flat_map(|python| installation(&python)).collect()
}
