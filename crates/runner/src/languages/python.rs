//! Python scripts and Jupyter notebooks.

use std::path::{Path, PathBuf, is_separator};
use std::sync::LazyLock;

use ishitori_analysis::asking::{Fault, Stop};

use crate::languages::host_files::{HostFiles, as_json_object, host_files};
use crate::languages::language::{Adapters, Language, Launches};
use crate::languages::outline::Outline;
use crate::languages::source::Source;
use crate::languages::tools::{OUTLINE_TIME, missing_tool, places};
use crate::launch::{Launch, LaunchKind, Spawner, query_paths, run_tool};
use crate::listing::{has_slash, suffix};
use crate::sys::{conventions, files};
use crate::transport::Notice;

pub const BOOT: &str = include_str!("../../hosts/python/programs/boot.py");
/// The modules that load and call a function.
const CALLING: &[(&str, &str)] = host_files!("python", ".py":
    __init__, aliases, errors, randomness, numpy_randomness, sources, notebook, file_guard, loading, signature,
    lookup, questions, binding, answers, distributions, answering, starting, programs/__init__
);
const PROGRAMS: &[(&str, &str)] =
    host_files!("python", ".py": programs/exchange, programs/host, programs/outline);
static HOST: LazyLock<HostFiles> = LazyLock::new(|| {
    let modules = CALLING.iter().chain(PROGRAMS);
    HostFiles::new(modules.map(|(name, text)| (format!("_ishitori/{name}.py"), *text)))
});
/// The bytecode is not checked against its source, whose date changes as it enters the cache.
const PRECOMPILE: [&str; 5] =
    ["-BISm", "compileall", "-q", "--invalidation-mode", "unchecked-hash"];

pub fn modules_for_browser() -> String {
    as_json_object(&[CALLING, host_files!("python", ".py": programs/browser)].concat())
}

pub const LANGUAGE: Language = Language {
    name: "Python",
    entries: &["py", "ipynb"],
    others: &[],
    usual_functions: &["choose", "choose_parity"],
    takes_named_function: true,
    adapters: Adapters::ImportEntry,
    launches,
    outline,
};

/// Whether a file is a `.py` script, which Python can run directly, unlike a notebook.
pub fn is_script(file: &Path) -> bool {
    suffix(file) == "py"
}

pub fn is_notebook(file: &Path) -> bool {
    suffix(file) == "ipynb"
}

/// The default Python interpreter. Where Python has several possible names (Windows), each is asked
/// for `sys.executable`, since it may be only a launcher or the Microsoft Store's stub.
pub fn usual_interpreter() -> Result<PathBuf, Fault> {
    static FOUND: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
        let mut all = conventions::PYTHONS.iter().flat_map(|name| files::on_path(name.as_ref()));
        match conventions::PYTHONS.len() {
            1 => all.next(),
            _ => all.find_map(|python| {
                query_paths(&python, &["-X", "utf8", "-c", "import sys; print(sys.executable)"])
                    .pop()
            }),
        }
    });
    let install = conventions::install_command("python3", "Python.Python.3.13");
    FOUND.clone().ok_or_else(|| {
        missing_tool(conventions::PYTHONS[0], "Python", &format!("`{install}`, or see python.org"))
    })
}

/// The launch of one module of the host, whose bytecode the default interpreter has precompiled.
fn host_launch(
    interpreter: &Path,
    module: &str,
    dir: &Path,
    spawner: &Spawner,
) -> Result<Launch, Stop> {
    let usual = usual_interpreter().unwrap_or(interpreter.into());
    let folder = HOST.folder(spawner, &usual, |build| {
        let launch = Launch::program(&usual, &build.work).args(PRECOMPILE);
        build.run(&launch.arg(&build.out), OUTLINE_TIME).map(drop)
    })?;
    Ok(Launch::program(interpreter, dir)
        .args(["-Bc", BOOT])
        .arg(&folder)
        .arg(module)
        .reading([folder]))
}

fn launches(source: &Source, spawner: &Spawner) -> Result<Launches, Stop> {
    let folders: Vec<&Path> =
        [source.dir.as_path()].into_iter().chain(source.root.as_deref()).collect();
    let interpreter =
        own_interpreter(source.entry.as_deref(), &folders).map_or_else(usual_interpreter, Ok)?;
    let host = Launch {
        kind: LaunchKind::FunctionHost,
        ..host_launch(&interpreter, "host", &source.dir, spawner)?
    }
    .args(places(source))
    // Makes the iteration order of a set of strings deterministic.
    .with_env("PYTHONHASHSEED", "0");
    let as_program = is_script(source.main_file())
        .then(|| Launch::program(interpreter, &source.command_dir).arg(&source.written));
    Ok(Launches { as_program, ..host.into() })
}

/// The interpreter of a script that is the first word of a command.
pub fn interpreter_of(script: &Path) -> PathBuf {
    own_interpreter(Some(script), &[script.parent().unwrap_or(script)])
        .or(usual_interpreter().ok())
        .unwrap_or(USUAL.into())
}

fn outline(files: &[PathBuf], spawner: &Spawner) -> Result<Vec<Outline>, Stop> {
    let launch = host_launch(&usual_interpreter()?, "outline", "/".as_ref(), spawner)?;
    let mut outlines = Vec::new();
    // A Windows command line holds at most 32,767 characters.
    for some in files.chunks(100) {
        let printed = run_tool(spawner, &launch.clone().args(some), OUTLINE_TIME)?;
        if let Some(Notice::Lacks(package)) =
            printed.lines().last().and_then(|line| serde_json::from_str(line).ok())
        {
            return Err(package.into());
        }
        outlines.extend(Outline::read_all(&printed));
    }
    Ok(outlines)
}

pub const USUAL: &str = "python3";

/// The Python 3 that a script asks for. This is the first that exists of: a path in the script's
/// `#!` line, a `.venv` in one of `folders`, and a name in the `#!` line, looked up on the PATH.
fn own_interpreter(script: Option<&Path>, folders: &[&Path]) -> Option<PathBuf> {
    let start = script.and_then(|script| files::start_of(script, 1024)).unwrap_or_default();
    let text = encoding_rs::UTF_8.decode(&start).0;
    let line = text.strip_prefix("#!").and_then(|rest| rest.lines().next()).unwrap_or("").trim();
    // The whole line comes first, since a path may hold spaces.
    let named = [line].into_iter().chain(line.split_whitespace()).filter(|word| is_python_3(word));
    let (paths, names): (Vec<&str>, Vec<&str>) = named.partition(|word| has_slash(word));
    // The system's plain `python` may be Python 2.
    let paths = paths.into_iter().filter(|path| *path != "/usr/bin/python");
    let names = names.into_iter().filter(|name| ![USUAL, "python"].contains(name));
    paths
        .map(|path| folders[0].join(path))
        .chain(folders.iter().map(|folder| folder.join(conventions::VENV_PYTHON)))
        .chain(names.flat_map(|name| files::on_path(name.as_ref())))
        .find(|path| files::is_executable(path))
}

/// Whether a program is named like `python`, `python3.13t` or `pypy3`.
fn is_python_3(program: &str) -> bool {
    let name = program.rsplit(is_separator).next().unwrap_or(program).trim_end_matches(".exe");
    let version = name.strip_prefix("python").or(name.strip_prefix("pypy"));
    version.is_some_and(|version| {
        let is_number =
            version.trim_end_matches('t').chars().all(|c| c.is_ascii_digit() || c == '.');
        version.is_empty() || version.starts_with('3') && is_number
    })
}
