//! JavaScript, in Node.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use ishitori_analysis::asking::{Fault, Stop};

use super::language::{Adapters, Language, Ways};
use super::outline::Outline;
use super::source::Source;
use super::tools::{as_json_object, by_its_first_line, find_tool, host_files, places};
use crate::players::launch::{Launch, LaunchKind, Spawner, StandIn, run_tool};

/// How long a file may take to load, when it is asked what it has.
const LOAD_TIME: Duration = Duration::from_secs(10);

const BOOT: &str = include_str!("../../../hosts/javascript/boot.cjs");
pub(super) static HOST: LazyLock<String> = LazyLock::new(|| {
    as_json_object(host_files!("javascript", ".cjs":
        errors, chance, loading, lookup, signature, lone_heap, binding, answers, answering,
        starting, exchange, host, outline
    ))
});

pub const LANGUAGE: Language = Language {
    name: "JavaScript",
    entries: &["js", "mjs", "cjs"],
    others: &[],
    usual_functions: &["choose", "chooseParity", "choose_parity"],
    takes_named_function: true,
    adapters: Adapters::ImportEntry,
    ways,
    outline,
};

fn find_node() -> Result<PathBuf, Fault> {
    find_tool("node", "Node", "`apt install nodejs`, or see nodejs.org")
}

fn ways(source: &Source, _: &Spawner) -> Result<Ways, Stop> {
    let own = by_its_first_line(source);
    let node = match (find_node(), &own) {
        // Its first line may name another runtime.
        (Err(_), Some(own)) => return Ok(Ways::only(own.clone())),
        (node, _) => node?,
    };
    let host = Launch::new(LaunchKind::FunctionHost, &node, &source.dir)
        .args(["-e", BOOT, &HOST, "host"])
        .args(places(source));
    let program = own.unwrap_or_else(|| Launch::program(node, &source.dir).arg(source.main_file()));
    Ok(Ways { host: Some(host), programs: vec![program], inputs: Vec::new() })
}

fn outline(files: &[PathBuf], spawner: &Spawner) -> Result<Vec<Outline>, Stop> {
    let node = find_node()?;
    files.iter().map(|file| outline_one(&node, file, spawner)).collect()
}

/// Node tells what a file has only by loading it, which is done where it leaves no trace.
fn outline_one(node: &Path, file: &Path, spawner: &Spawner) -> Result<Outline, Stop> {
    let dir = file.parent().unwrap_or(file);
    let launch = Launch::program(node, dir).args(["-e", BOOT, &HOST, "outline"]).arg(file);
    let printed = match StandIn::new(spawner, &launch)? {
        Some(stand_in) => run_tool(&stand_in.spawner, &stand_in.launch, LOAD_TIME),
        None => run_tool(spawner, &launch, LOAD_TIME),
    };
    match printed {
        Ok(printed) => Ok(Outline::read_all(&printed).pop().unwrap_or_else(Outline::broken)),
        Err(Stop::Fault(_)) => Ok(Outline::broken()),
        Err(halt) => Err(halt),
    }
}
