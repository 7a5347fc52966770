//! Starting a Python file as a function or as a program.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use ishitori_analysis::asking::{Fault, Stop};

use super::interpreter::{USUAL, own_interpreter};
use crate::listing::suffix;
use crate::players::languages::language::{Adapters, Language, Ways};
use crate::players::languages::outline::Outline;
use crate::players::languages::source::Source;
use crate::players::languages::tools::{
    OUTLINE_TIME, as_json_object, find_tool, host_files, places,
};
use crate::players::launch::{BuildKey, Launch, LaunchKind, Spawner, cached, run_tool};

pub const BOOT: &str = include_str!("../../../../hosts/python/programs/boot.py");
const PRECOMPILE: &str = include_str!("../../../../hosts/python/programs/precompile.py");
/// The modules that load and call a function. Each comes after those that it imports.
const CALLING: &[(&str, &str)] = host_files!("python", ".py":
    errors, chance, numpy_chance, sources, loading, signature, lookup, questions, lone_heap,
    binding, answers, answering, starting
);
static HOST: LazyLock<String> = LazyLock::new(|| {
    as_json_object(
        &[CALLING, host_files!("python", ".py": programs/exchange, programs/host)].concat(),
    )
});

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
    ways,
    outline,
};

/// Whether Python can run a file. It cannot run a notebook.
pub fn is_script(file: &Path) -> bool {
    suffix(file) == "py"
}

fn usual_interpreter() -> Result<PathBuf, Fault> {
    find_tool(USUAL, "Python", "`apt install python3`, or see python.org")
}

/// A folder with the host's code, as the usual interpreter compiles it. `None` if that cannot be
/// made, as where the cache cannot be written; the host then compiles itself at each start.
fn precompiled_host(spawner: &Spawner) -> Option<PathBuf> {
    let interpreter = usual_interpreter().ok()?;
    let key = BuildKey::new(&interpreter).with(PRECOMPILE).with(&*HOST);
    let built = cached(spawner, key, "/".as_ref(), |build| {
        let launch = Launch::program(&interpreter, &build.work)
            .args(["-BIS", "-c", PRECOMPILE, &HOST])
            .arg(&build.out);
        build.run(&launch, OUTLINE_TIME).map(|_| Vec::new())
    });
    built.ok().map(|built| built.folder)
}

fn ways(source: &Source, spawner: &Spawner) -> Result<Ways, Stop> {
    let folders: Vec<&Path> =
        [source.dir.as_path()].into_iter().chain(source.root.as_deref()).collect();
    let own = own_interpreter(source.entry.as_deref(), &folders);
    let interpreter = own.clone().map_or_else(usual_interpreter, Ok)?;
    let precompiled = precompiled_host(spawner);
    // A version manager's stand-in for Python is a shell script, which long arguments slow down.
    let sources = if precompiled.is_some() { "" } else { &HOST };
    let host = Launch::new(LaunchKind::FunctionHost, interpreter, &source.dir)
        .args(["-Bc", BOOT, sources])
        .arg(precompiled.clone().unwrap_or_default())
        .arg("host")
        .args(places(source))
        .reading(precompiled)
        // The order of a set of strings then repeats.
        .with_env("PYTHONHASHSEED", "0");
    let programs = match is_script(source.main_file()) {
        true => under_each(own, &[source.written.clone().into()], &source.command_dir),
        false => Vec::new(),
    };
    Ok(Ways { host: Some(host), programs, inputs: Vec::new() })
}

/// The ways to run a command that begins with a `script`, from `dir`.
pub fn programs(script: &Path, words: &[OsString], dir: &Path) -> Vec<Launch> {
    let own = own_interpreter(Some(script), &[script.parent().unwrap_or(dir)]);
    under_each(own, words, dir)
}

/// A script under its own interpreter, if it has one, and then under the usual one.
fn under_each(own: Option<PathBuf>, words: &[OsString], dir: &Path) -> Vec<Launch> {
    let interpreters = own.into_iter().chain([USUAL.into()]);
    interpreters.map(|interpreter| Launch::command(interpreter, dir).args(words)).collect()
}

fn outline(files: &[PathBuf], spawner: &Spawner) -> Result<Vec<Outline>, Stop> {
    let modules = as_json_object(host_files!("python", ".py": errors, sources, programs/outline));
    let launch = Launch::program(usual_interpreter()?, "/".as_ref())
        .args(["-BIS", "-W", "ignore", "-c", BOOT, &modules, "", "outline"])
        .args(files);
    Ok(Outline::read_all(&run_tool(spawner, &launch, OUTLINE_TIME)?))
}
