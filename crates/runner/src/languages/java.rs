//! Java.

use std::path::{Path, PathBuf};
use std::time::Duration;

use ishitori_analysis::asking::{Fault, Stop};
use serde::Deserialize;
use serde_json::json;

use super::cache::{Build, BuildKey, Built, cached};
use super::host_files::host_files;
use super::language::{Adapters, Language, Launches};
use super::outline::Outline;
use super::source::Source;
use super::tools::{OUTLINE_TIME, build_key, find_tool, shebang_launch};
use crate::launch::{Launch, LaunchKind, Spawner, run_tool};
use crate::listing::{entries, file_name, files_within, text_of};
use crate::sys::conventions;

const BUILD_TIME: Duration = Duration::from_secs(120);
/// Few threads, no file in /tmp, and UTF-8 whatever the locale.
const JVM_FLAGS: [&str; 5] = [
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
];
/// Turns off the optimising JIT compiler, which does not pay in a short run.
const BRIEF_RUN: &str = "-XX:TieredStopAtLevel=1";
/// Lets the host seed the JDK's own RNGs, and keeps the JVM from omitting stack traces.
const HOST_FLAGS: [&str; 3] = [
    "--add-opens=java.base/java.lang=ALL-UNNAMED",
    "--add-opens=java.base/java.util=ALL-UNNAMED",
    "-XX:-OmitStackTraceInFastThrow",
];
const SUMMARY_FILE: &str = "summary.json";

const HOST: &[(&str, &str)] = host_files!("java", ".java":
    Json, Refusal, Randomness, Lookup, Rules, Binding, Answers, Exchange, Host, SourceFile, Outline,
    Builder
);

pub const LANGUAGE: Language = Language {
    name: "Java",
    entries: &["java"],
    others: &[],
    usual_functions: &["choose", "chooseParity", "choose_parity"],
    takes_named_function: true,
    adapters: Adapters::AreBuiltTogether,
    launches,
    outline,
};

/// What the referee needs of the summary that Builder.java writes.
#[derive(Default, Deserialize)]
struct Summary {
    /// The files that the compiler has read.
    sources: Vec<PathBuf>,
    /// The class in the entry file that has `main`.
    main: Option<String>,
}

impl Summary {
    fn within(folder: &Path) -> Summary {
        serde_json::from_str(&text_of(&folder.join(SUMMARY_FILE))).unwrap_or_default()
    }
}

/// The user's JDK, and the host's classes as compiled by it.
struct Jdk {
    java: PathBuf,
    javac: PathBuf,
    host: PathBuf,
}

impl Jdk {
    fn find(spawner: &Spawner) -> Result<Jdk, Stop> {
        let install = conventions::install_command("default-jdk", "EclipseAdoptium.Temurin.21.JDK");
        let how_to_install = &format!("`{install}`, or see adoptium.net");
        let javac = find_tool(&["javac"], "a JDK", how_to_install)?;
        let java = find_tool(&["java"], "a JDK", how_to_install)?;
        let key = HOST.iter().fold(BuildKey::new(&javac), |key, (_, text)| key.with(text));
        let host = cached(spawner, key, "/".as_ref(), |build| compile_host(&javac, build))?;
        Ok(Jdk { java, javac, host: host.folder })
    }

    /// The launch of a helper class that uses the Java compiler: `Builder` or `Outline`.
    fn tool(&self, class: &str, dir: &Path) -> Launch {
        Launch::program(&self.java, dir)
            .args(JVM_FLAGS)
            .args([BRIEF_RUN, "-cp"])
            .arg(&self.host)
            .arg(format!("ishitori.host.{class}"))
            .reading([self.host.clone()])
    }

    fn compile(&self, source: &Source, spawner: &Spawner) -> Result<Built, Stop> {
        let first: Vec<&PathBuf> = source.adapter.iter().chain(&source.entry).collect();
        let mut others = match &source.root {
            Some(root) => files_within(root),
            None => entries(&source.dir, |file| LANGUAGE.owns(file)),
        };
        others.retain(|file| LANGUAGE.owns(file) && !first.contains(&file));
        // In a bot's own folder any file may declare a type that the bot uses, so contents are
        // hashed. Files next to a standalone bot are found by name, so only names are.
        let key =
            build_key(&self.javac, source, spawner).with(self.host.as_os_str().as_encoded_bytes());
        let key = others.iter().fold(key, |key, file| match source.root {
            Some(_) => key.with(source.name_of(file)).with_file(file),
            None => key.with(file_name(file)),
        });
        let as_text = |file: &PathBuf| file.to_string_lossy().into_owned();
        let job = json!({
            "first": first.into_iter().map(as_text).collect::<Vec<_>>(),
            "others": others.iter().map(as_text).collect::<Vec<_>>(),
            "owns_others": source.root.is_some(),
        });
        cached(spawner, key, &source.dir, |build| {
            let job = build.write("job.json", &job.to_string())?;
            build.run(&self.tool("Builder", &build.work).arg(&build.out).arg(job), BUILD_TIME)?;
            Ok(Summary::within(&build.out).sources)
        })
    }
}

fn compile_host(javac: &Path, build: &Build) -> Result<Vec<PathBuf>, Stop> {
    let mut launch = Launch::program(javac, &build.work)
        .args(JVM_FLAGS.into_iter().chain([BRIEF_RUN]).map(|flag| format!("-J{flag}")))
        .args(["-encoding", "UTF-8", "-proc:none", "-nowarn", "-cp", ".", "-d"])
        .arg(&build.out);
    for (class, text) in HOST {
        launch = launch.arg(build.write(format!("{class}.java"), text)?);
    }
    build.run(&launch, BUILD_TIME).map(|_| Vec::new())
}

fn launches(source: &Source, spawner: &Spawner) -> Result<Launches, Stop> {
    if let Some(own) = shebang_launch(source) {
        return Ok(Launches::from(own));
    } else if spawner.is_confined() && !source.holds(source.main_file()) {
        let detail = "its file is a link that leads out of its folder";
        return Err(Fault::failure(detail, "put the file itself there").into());
    }
    let jdk = Jdk::find(spawner)?;
    let Built { folder, inputs } = jdk.compile(source, spawner)?;
    // A folder whose name contains the path-list separator cannot be on the class path.
    let class_path = std::env::join_paths([&jdk.host, &folder, &source.dir])
        .or_else(|_| std::env::join_paths([&jdk.host, &folder]))?;
    let java = |kind| {
        Launch::new(kind, &jdk.java, &source.dir)
            .args(JVM_FLAGS)
            .args(HOST_FLAGS)
            .arg("-cp")
            .arg(&class_path)
            .reading([jdk.host.clone()])
            .built_in(&folder)
    };
    let host = java(LaunchKind::FunctionHost)
        .arg("ishitori.host.Host")
        .arg(folder.join(SUMMARY_FILE))
        .arg(file_name(source.main_file()));
    let program = Summary::within(&folder).main.map(|class| java(LaunchKind::Program).arg(class));
    Ok(Launches { usual: host, as_program: program, inputs })
}

fn outline(files: &[PathBuf], spawner: &Spawner) -> Result<Vec<Outline>, Stop> {
    let launch = Jdk::find(spawner)?.tool("Outline", "/".as_ref()).args(files);
    let mut outlines = Outline::read_all(&run_tool(spawner, &launch, OUTLINE_TIME)?);
    // A method can also be looked up without its class name.
    for outline in &mut outlines {
        let methods = outline.functions.iter().filter_map(|method| method.name.split_once('.'));
        outline.variables = methods.map(|(_class, name)| name.into()).collect();
    }
    Ok(outlines)
}
