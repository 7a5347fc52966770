//! A folder to run the referee in, and bots to put there.

use std::collections::BTreeMap;
pub use std::env::consts::EXE_SUFFIX;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tempfile::TempDir;

pub fn referee() -> PathBuf {
    std::path::absolute(env!("CARGO_BIN_EXE_referee")).unwrap()
}

/// A library's source, which takes one stone from the first heap that has any.
pub const C_BOT: &str = "#include \"ishitori.h\"
ishitori_move ishitori_choose(const ishitori_turn *turn) {
    ishitori_move move = {0, 1};
    while (turn->heaps[move.heap] == 0) move.heap++;
    return move;
}";

/// How the referee tells of a process that has read or written the address 0, and of one that has aborted.
pub const SEGFAULT: &str = if cfg!(windows) { "an access violation" } else { "SIGSEGV" };
pub const ABORT: &str = if cfg!(windows) { "status 3" } else { "SIGABRT" };

/// A path in the repository.
pub fn repo(path: &str) -> PathBuf {
    std::path::absolute(env!("CARGO_MANIFEST_DIR")).unwrap().join("../..").join(path)
}

/// The example library, which Cargo builds beside the tests.
pub fn montecarlo() -> PathBuf {
    env::current_exe().unwrap().with_file_name(format!("{DLL_PREFIX}montecarlo{DLL_SUFFIX}"))
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    /// One that holds `./program`, built from tests/bots/program.c.
    pub fn with_program() -> Folder {
        let folder = Folder::new();
        folder.compile_program("crates/referee/tests/bots/program.c", "program");
        folder
    }

    /// One as a build leaves the repository: `tournament.toml`, and in `bin/` the referee
    /// with the example library beside it.
    pub fn installed() -> Folder {
        let (folder, library) = (Folder::new(), montecarlo());
        folder
            .copy(&referee(), &format!("bin/referee{EXE_SUFFIX}"))
            .copy(&repo("tournament.toml"), "tournament.toml");
        folder.copy(&library, &format!("bin/{}", library.file_name().unwrap().display()));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Folder {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    /// An executable file. Another process writes it, as in [`copy`](Self::copy).
    #[cfg(unix)]
    pub fn script(&self, name: &str, content: &str) -> &Folder {
        self.write(".draft", content).copy(&self.path(".draft"), name);
        assert!(Command::new("chmod").arg("+x").arg(self.path(name)).status().unwrap().success());
        self
    }

    /// On Unix, `cp` does it: a file that we held open while another test forked could not be run.
    pub fn copy(&self, from: &Path, name: &str) -> &Folder {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        if cfg!(unix) {
            assert!(Command::new("cp").arg(from).arg(self.path(name)).status().unwrap().success());
        } else {
            fs::copy(from, self.path(name)).unwrap();
        }
        self
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap_or_default()).into_owned()
    }

    /// Builds tests/bots/library.c in some mode.
    pub fn library(&self, name: &str, mode: &str) -> &Folder {
        let extra = if mode == "no-choose" { "-DNO_CHOOSE" } else { "-DCHOOSE" };
        self.compile(
            "crates/referee/tests/bots/library.c",
            name,
            &[&format!("-DMODE=\"{mode}\""), extra],
        )
    }

    /// Builds a library from a C file of the repository.
    pub fn compile(&self, source: &str, name: &str, flags: &[&str]) -> &Folder {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        let shared: &[&str] = if cfg!(unix) { &["-shared", "-fPIC"] } else { &["-shared"] };
        // MinGW cannot write a file whose name is not in the system's code page.
        cc(&repo(source), &self.path(".library.so"), &[shared, flags].concat());
        fs::rename(self.path(".library.so"), self.path(name)).unwrap();
        self
    }

    /// Builds a program from a C file of the repository.
    pub fn compile_program(&self, source: &str, name: &str) -> &Folder {
        cc(&repo(source), &self.path(name), &[]);
        self
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>, args: &[String]) -> Command {
        let others = env::var_os("PATH").unwrap();
        let folders = [referee().with_file_name("")].into_iter().chain(env::split_paths(&others));
        let path = env::join_paths(folders).unwrap();
        let mut command = Command::new(program);
        command.args(args).current_dir(self.0.path()).env("PATH", path);
        fs::create_dir_all(self.path(".tmp")).unwrap();
        command.env("TMPDIR", self.path(".tmp")).env("TMP", self.path(".tmp"));
        command.env("XDG_CACHE_HOME", self.path(".cache")).env_remove("PYTHONUNBUFFERED");
        command
            .env_remove("PYTHONDONTWRITEBYTECODE")
            .env_remove("CLICOLOR_FORCE")
            .env_remove("CARGO_TARGET_DIR");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Starts the referee with arguments that are written as in a shell.
    pub fn start(&self, args: &str) -> Running {
        Running(Some(self.command(referee(), &shlex::split(args).unwrap()).spawn().unwrap()))
    }

    /// Copies a folder of the repository.
    pub fn copy_folder(&self, from: &str, name: &str) -> &Folder {
        for entry in fs::read_dir(repo(from)).unwrap().map(Result::unwrap) {
            let own = entry.file_name().into_string().unwrap();
            match entry.path().is_dir() {
                true => self.copy_folder(&format!("{from}/{own}"), &format!("{name}/{own}")),
                false => self.write(&format!("{name}/{own}"), fs::read(entry.path()).unwrap()),
            };
        }
        self
    }

    /// The content of each file below a folder, by its path from there. The referee's cache and temporary folder are left out.
    pub fn contents(&self, name: &str) -> BTreeMap<String, Vec<u8>> {
        let top = self.path(name);
        let is_ours = |entry: &walkdir::DirEntry| {
            entry.depth() > 0 && [".cache", ".tmp"].iter().any(|it| entry.file_name() == *it)
        };
        let entries = walkdir::WalkDir::new(&top).into_iter().filter_entry(|entry| !is_ours(entry));
        let files = entries.map(Result::unwrap).filter(|entry| entry.file_type().is_file());
        let named = |file: &Path| {
            (
                file.strip_prefix(&top).unwrap().to_str().unwrap().replace('\\', "/"),
                fs::read(file).unwrap(),
            )
        };
        files.map(|entry| named(entry.path())).collect()
    }

    /// The names in a folder, in order.
    pub fn names(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(name)).unwrap();
        let mut names =
            Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }

    /// Runs a command that the referee has printed.
    pub fn reproduce(&self, command: &str) -> Outcome {
        let words = ishitori_runner::sys::conventions::split_command(command).unwrap();
        Running(Some(self.command(referee(), &words[1..]).spawn().unwrap())).finish()
    }

    pub fn run(&self, args: &str) -> Outcome {
        self.start(args).finish()
    }

    pub fn feed(&self, args: &str, input: impl AsRef<[u8]>) -> Outcome {
        let mut running = self.start(args);
        running.0.as_mut().unwrap().stdin.take().unwrap().write_all(input.as_ref()).unwrap();
        running.finish()
    }

    /// Runs a shell script, with the referee on its PATH.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Outcome {
        Running(Some(self.command("sh", &["-ec".into(), script.into()]).spawn().unwrap())).finish()
    }

    #[track_caller]
    pub fn json(&self, args: &str) -> Value {
        self.run(&format!("{args} --format json")).ok().json()
    }

    /// The `events` of a run or a report.
    #[track_caller]
    pub fn events(&self, args: &str) -> Value {
        self.json(args)["events"].take()
    }

    /// The processes that `./program` has had.
    #[cfg(unix)]
    pub fn pids(&self) -> Vec<Pid> {
        self.read("pids").lines().map(|pid| Pid::from_raw(pid.parse().unwrap()).unwrap()).collect()
    }
}

fn cc(source: &Path, out: &Path, flags: &[&str]) {
    let mut command = Command::new(if cfg!(windows) { "gcc" } else { "cc" });
    command
        .args(["-std=gnu11", "-D__USE_MINGW_ANSI_STDIO", "-Wall", "-Wextra", "-Werror", "-I"])
        .arg(repo("crates/bot/include"))
        .args(flags);
    assert!(command.arg("-o").arg(out).arg(source).status().unwrap().success());
}

/// A referee that is killed if the test fails first.
pub struct Running(Option<Child>);

impl Running {
    #[cfg(unix)]
    pub fn pid(&self) -> Pid {
        Pid::from_child(self.0.as_ref().unwrap())
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: Signal) -> &Running {
        kill_process(self.pid(), signal).unwrap();
        self
    }

    pub fn close_output(mut self) -> Running {
        self.0.as_mut().unwrap().stdout.take();
        self
    }

    pub fn finish(mut self) -> Outcome {
        let Output { status, stdout, stderr } = self.0.take().unwrap().wait_with_output().unwrap();
        let [out, err] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { status: status.code(), out, err }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            let _ = (child.kill(), child.wait());
        }
    }
}

pub struct Outcome {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Outcome {
    #[track_caller]
    pub fn exits(self, status: i32) -> Outcome {
        assert_eq!(self.status, Some(status), "\n{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn ok(self) -> Outcome {
        self.exits(0)
    }

    #[track_caller]
    pub fn prints(self, phrases: &[&str]) -> Outcome {
        holds(&self.out, phrases);
        self
    }

    #[track_caller]
    pub fn warns(self, phrases: &[&str]) -> Outcome {
        holds(&self.err, phrases);
        self
    }

    /// It gave no results, and said why.
    #[track_caller]
    pub fn refuses(self, phrases: &[&str]) -> Outcome {
        assert_eq!(self.out, "");
        self.exits(2).warns(phrases)
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

/// Whether the kernel has Landlock. If not, the test fails in CI. Elsewhere this says that it is
/// skipped, past the harness that would hide that.
pub fn has_sandbox() -> bool {
    let outcome = Folder::new().run("check random --sandbox");
    let lacks = outcome.err.contains("has no Landlock") || outcome.err.contains("it needs Linux\n");
    if lacks && cfg!(unix) {
        let is_ci = env::var("CI").is_ok_and(|value| value == "true");
        assert!(!is_ci, "CI must run the sandbox's tests:\n{}", outcome.err);
        let test = thread::current();
        let line = format!("SKIPPED, for want of Landlock: {}\n", test.name().unwrap());
        std::io::stderr().write_all(line.as_bytes()).unwrap();
    }
    !lacks
}

/// The text holds each phrase, wherever its lines are wrapped.
#[track_caller]
pub fn holds(text: &str, phrases: &[&str]) {
    let flat = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for phrase in phrases {
        assert!(flat.contains(phrase), "{phrase:?} is not in:\n{text}");
    }
}

/// A page without the markup within its sentences: code stands between backticks, as in a terminal.
pub fn with_plain_sentences(page: &str) -> String {
    let page = page.replace("<code>", "`").replace("</code>", "`");
    let mut parts = page.split(r#"<span class="position">"#);
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |plain, part| plain + &part.replacen("</span>", "", 1))
}

#[track_caller]
pub fn wait_until(what: &str, mut done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !done() {
        assert!(began.elapsed() < Duration::from_secs(60), "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

/// The item of a JSON list whose `bot` is this one.
#[track_caller]
pub fn row<'a>(list: &'a Value, bot: &str) -> &'a Value {
    let found = items(list).iter().find(|row| row["bot"] == bot);
    found.unwrap_or_else(|| panic!("no {bot} in {list:#}"))
}

#[track_caller]
pub fn pairing<'a>(event: &'a Value, first: &str, second: &str) -> &'a Value {
    items(&event["pairings"])
        .iter()
        .find(|row| row["first"] == first && row["second"] == second)
        .unwrap()
}

#[track_caller]
pub fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

/// One field of each item of a JSON list.
#[track_caller]
pub fn column(list: &Value, key: &str) -> Value {
    items(list).iter().map(|row| row[key].clone()).collect()
}

#[track_caller]
pub fn near(found: &Value, expected: f64, tolerance: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() <= tolerance, "{found} is not {expected}");
}

/// CSV as a list of objects.
pub fn csv_rows(text: &str) -> Value {
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let titles = reader.headers().unwrap().clone();
    let object = |row: csv::StringRecord| titles.iter().zip(&row).collect::<Value>();
    reader.records().map(|row| object(row.unwrap())).collect()
}

/// The rules under which `(stones - 1) % 4`, or else 1, is perfect play.
pub const ONE_HEAP: &str = "--heaps 21 --max-take 3";

impl Folder {
    /// Compares a bot under [`ONE_HEAP`], and gives the result once it has found no flaw.
    #[track_caller]
    pub fn is_perfect(&self, bot: &str) -> Value {
        let found = self.json(&format!("compare {bot} {ONE_HEAP}"));
        assert!(found["accuracy"] == 1.0 && found["fault_count"] == 0, "{bot}: {found:#}");
        found
    }
}
