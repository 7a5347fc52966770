//! JavaScript, in Node.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use ishitori_analysis::asking::{Fault, Stop};

use super::host_files::{HostFiles, as_json_object, host_files};
use super::language::{Adapters, Language, Launches};
use super::outline::Outline;
use super::source::Source;
use super::tools::{find_tool, places, shebang_launch};
use crate::launch::{Launch, LaunchKind, Spawner, run_tool};
use crate::sys::conventions;

/// The time limit for loading a file in order to outline it.
const LOAD_TIME: Duration = Duration::from_secs(10);

const BOOT: &str = include_str!("../../hosts/javascript/boot.cjs");
pub(super) static MODULES: LazyLock<String> = LazyLock::new(|| {
    as_json_object(host_files!("javascript", ".cjs":
        errors, randomness, loading, lookup, signature, binding, answers,
        starting, shared_file, exchange, host, outline
    ))
});
/// The file from which `BOOT` reads the modules.
const SOURCES_FILE: &str = "sources.json";
static HOST: LazyLock<HostFiles> =
    LazyLock::new(|| HostFiles::new([(SOURCES_FILE.into(), MODULES.as_str())]));

pub const LANGUAGE: Language = Language {
    name: "JavaScript",
    entries: &["js", "mjs", "cjs"],
    others: &[],
    usual_functions: &["choose", "chooseParity", "choose_parity"],
    takes_named_function: true,
    adapters: Adapters::ImportEntry,
    launches,
    outline,
};

fn find_node() -> Result<PathBuf, Fault> {
    let install = conventions::install_command("nodejs", "OpenJS.NodeJS.LTS");
    find_tool(&["node"], "Node", &format!("`{install}`, or see nodejs.org"))
}

/// Runs one module of the host.
fn host_launch(node: &Path, module: &str, dir: &Path, spawner: &Spawner) -> Result<Launch, Stop> {
    let sources = HOST.folder(spawner, node, |_| Ok(()))?.join(SOURCES_FILE);
    Ok(Launch::program(node, dir).args(["-e", BOOT]).arg(&sources).arg(module).reading([sources]))
}

fn launches(source: &Source, spawner: &Spawner) -> Result<Launches, Stop> {
    let own = shebang_launch(source);
    let node = match (find_node(), &own) {
        // Without Node, the script's `#!` line may still name another runtime.
        (Err(_), Some(own)) => return Ok(Launches::from(own.clone())),
        (node, _) => node?,
    };
    let host = Launch {
        kind: LaunchKind::FunctionHost,
        ..host_launch(&node, "host", &source.dir, spawner)?
    }
    .args(places(source));
    let program = own.unwrap_or_else(|| Launch::program(node, &source.dir).arg(source.main_file()));
    Ok(Launches { as_program: Some(program), ..host.into() })
}

fn outline(files: &[PathBuf], spawner: &Spawner) -> Result<Vec<Outline>, Stop> {
    let node = find_node()?;
    files.iter().map(|file| outline_one(&node, file, spawner)).collect()
}

/// Node can outline a file only by loading it. That happens in the sandbox if there is one, so that
/// the file's top-level code has no side effects.
fn outline_one(node: &Path, file: &Path, spawner: &Spawner) -> Result<Outline, Stop> {
    let dir = file.parent().unwrap_or(file);
    let launch = host_launch(node, "outline", dir, spawner)?.arg(file);
    let printed = match spawner.for_trial_run(&launch) {
        Some((spawner, launch)) => run_tool(&spawner, &launch, LOAD_TIME),
        None => run_tool(spawner, &launch, LOAD_TIME),
    };
    match printed {
        Ok(printed) => {
            let outline = Outline::read_all(&printed).pop().unwrap_or_else(Outline::broken);
            let uses = outline.uses.iter().map(|used| dir.join(used)).filter(|used| used != file);
            Ok(Outline { uses: uses.collect(), ..outline })
        }
        Err(Stop::Fault(_)) => Ok(Outline::broken()),
        Err(halt) => Err(halt),
    }
}
