//! What the languages share in starting their runtimes and compilers.

use std::path::{Path, PathBuf};
use std::time::Duration;

use ishitori_analysis::asking::Fault;

use super::language::Ways;
use super::source::Source;
use crate::os::files;
use crate::players::launch::{BuildKey, Launch, Spawner};
use crate::players::launch::{Built, library_file};
use crate::players::protocol::library_host;
use ishitori_analysis::asking::Stop;
use std::sync::LazyLock;

/// How long a tool may take to tell what some files have.
pub const OUTLINE_TIME: Duration = Duration::from_secs(60);

/// The path, without its suffix, and the text of each of some files of a host.
macro_rules! host_files {
    ($folder:literal, $suffix:literal: $($first:ident $(/ $next:ident)*),+) => {
        &[$((
            concat!(stringify!($first) $(, "/", stringify!($next))*),
            include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"), "/hosts/", $folder, "/",
                stringify!($first), $("/", stringify!($next),)* $suffix
            )),
        )),+]
    };
}
pub(super) use host_files;

/// A host's modules as the JSON object that its `boot` file takes, in their order.
pub fn as_json_object(modules: &[(&str, &str)]) -> String {
    let members =
        modules.iter().map(|(name, text)| format!("\"{name}\":{}", serde_json::json!(text)));
    format!("{{{}}}", members.collect::<Vec<_>>().join(","))
}

/// The arguments that tell a script's host where the bot is. A path that is absent is empty.
pub fn places(source: &Source) -> [PathBuf; 3] {
    [&source.entry, &source.root, &source.adapter].map(|path| path.clone().unwrap_or_default())
}

/// A tool of the user's, or the fault that says how to get it.
pub fn find_tool(name: &str, what: &str, how_to_install: &str) -> Result<PathBuf, Fault> {
    files::on_path(name.as_ref()).into_iter().next().ok_or_else(|| {
        Fault::failure(
            format!("it needs {what}, and `{name}` was not found on the PATH"),
            format!("install {what}: {how_to_install}"),
        )
        .but_for_student("tell your teacher, or use a language that the course has set up")
    })
}

/// The launch of a loose script that can be run as it is, by its `#!` line.
pub fn by_its_first_line(source: &Source) -> Option<Launch> {
    let script =
        source.entry.as_ref().filter(|_| source.root.is_none() && source.adapter.is_none())?;
    let runs = files::start_of(script, 2)? == b"#!" && files::is_executable(script);
    runs.then(|| Launch::command(&source.written, &source.command_dir))
}

/// The key of a source's build by a tool, with the files that were entered.
pub fn build_key(tool: &Path, source: &Source, spawner: &Spawner) -> BuildKey {
    let entered = source.entered_files();
    let key = entered.iter().fold(BuildKey::new(tool), |key, file| key.with_file(file));
    match &source.root {
        Some(root) if spawner.is_confined() => key.with_all_within(root),
        _ => key,
    }
}

/// The names under which a build leaves its result.
pub const PROGRAM_FILE: &str = "bot";
pub static LIBRARY_FILE: LazyLock<String> = LazyLock::new(|| library_file("bot"));

/// The way to start the library or the program that a build has left, in `dir`.
pub fn start_built(Built { folder, inputs }: Built, dir: &Path) -> Result<Ways, Stop> {
    let library = folder.join(&*LIBRARY_FILE);
    let launch = match library.exists() {
        true => library_host::launch(&library, dir)?,
        false => Launch::program(folder.join(PROGRAM_FILE), dir),
    };
    Ok(Ways { inputs, ..Ways::only(launch.built_in(&folder)) })
}
