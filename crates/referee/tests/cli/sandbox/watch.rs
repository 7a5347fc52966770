//! Keepers that log the files which their program opens, started here without a referee.

use std::ffi::OsStr;
use std::fs;
use std::io::{ErrorKind, Read};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use ishitori_engine::os::sandbox::{Confinement, OpenedFiles, Watch};
use ishitori_engine::os::scratch::Scratch;

use crate::support::*;

/// A folder whose part `bot/` is watched.
struct Watched {
    folder: Folder,
    opened: OpenedFiles,
}

impl Watched {
    fn new() -> Watched {
        let folder = Folder::new();
        folder.write("bot/data", "1\n").write("bot/unused", "").write("outside", "");
        Watched { folder, opened: OpenedFiles::new().unwrap() }
    }

    fn root(&self) -> PathBuf {
        self.folder.path("bot").canonicalize().unwrap()
    }

    fn command(&self, program: impl AsRef<Path>) -> Command {
        let watch = self.opened.watch(&self.root());
        self.through_referee(&watch.command(program.as_ref(), Vec::new()).unwrap())
    }

    fn shell(&self, script: &str) -> Command {
        let mut command = self.command("sh");
        command.args(["-c", script]);
        command
    }

    /// The engine takes the running program for the referee, but here that is the test.
    fn through_referee(&self, keeper: &Command) -> Command {
        let mut command = Command::new(REFEREE);
        command.args(keeper.get_args()).current_dir(self.root()).process_group(0);
        command
    }

    /// The files that were newly logged, within the watched folder and in order of name.
    fn logged(&self) -> Vec<String> {
        let name = |path: PathBuf| path.strip_prefix(self.root()).unwrap().display().to_string();
        let mut names: Vec<String> = self.opened.take_new().into_iter().map(name).collect();
        names.sort();
        names
    }
}

#[track_caller]
fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn only_what_is_read_or_run_within_the_folder_is_logged() {
    let bot = Watched::new();
    bot.folder.write("bot/deep/book", "").script("bot/script", "#!/bin/sh\n");
    bot.folder.compile_program("crates/referee/tests/bots/signalled.c", "bot/program");
    fs::write(bot.root().join(OsStr::from_bytes(b"odd\n\xff")), "").unwrap();
    let script = "cat data data missing ../outside odd*; ls deep; ln -s deep/book link; cat link
        echo >written; echo >>appended; : <>both; mkfifo fifo; echo >fifo & cat fifo
        ./script; ./program";
    holds(&output_of(&mut bot.shell(script)), &["nothing amiss"]);
    assert_eq!(bot.logged(), ["both", "data", "deep/book", "odd\n\u{fffd}", "program", "script"]);

    output_of(&mut bot.shell("cat data written"));
    assert_eq!(bot.logged(), ["written"]);
}

#[test]
fn a_file_is_logged_while_the_program_runs_and_its_pipes_close_with_it() {
    let bot = Watched::new();
    let mut command = bot.shell("cat data; exec >&-; read line");
    let mut keeper = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut printed = String::new();
    keeper.stdout.take().unwrap().read_to_string(&mut printed).unwrap();
    assert_eq!(printed, "1\n");
    assert_eq!(bot.logged(), ["data"]);
    assert!(keeper.try_wait().unwrap().is_none());
    keeper.wait().unwrap();
}

#[test]
fn the_keeper_ends_as_its_program_does() {
    let bot = Watched::new();
    let end = |script| bot.shell(script).status().unwrap();
    assert_eq!(end("exit 7").code(), Some(7));
    for signal in [9, 11, 13, 15, 40] {
        let status = bot.shell(&format!("ulimit -c 0; kill -{signal} $$")).status().unwrap();
        assert_eq!(status.signal(), Some(signal));
    }
    assert_eq!(end("trap '' TERM; kill -TERM 0; exit 3").code(), Some(3));
}

#[test]
fn a_killed_keeper_takes_the_program_and_its_children_along() {
    let bot = Watched::new();
    let mut command = bot.shell("sleep 600 & echo; wait");
    let mut keeper = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut output = keeper.stdout.take().unwrap();
    output.read_exact(&mut [0]).unwrap();
    keeper.kill().unwrap();
    keeper.wait().unwrap();
    assert_eq!(output.read(&mut [0]).unwrap(), 0);
}

#[test]
fn a_killed_referee_leaves_no_program_and_no_log() {
    let bot = Watched::new();
    // The keeper removes all logs in the folder, so this test must not share one.
    bot.folder.write("logs/own.opened", "").write("logs/other.opened", "");
    let watch = Watch { folder: bot.root(), log: bot.folder.path("logs/own.opened") };
    let keeper = watch.command("sh".as_ref(), Vec::new()).unwrap();
    let mut stand_in = Command::new("sh");
    stand_in.args(["-c", "\"$@\" & wait", "sh", REFEREE]).args(keeper.get_args());
    stand_in.args(["-c", "echo; exec sleep 600"]).stdout(Stdio::piped());
    let mut referee = stand_in.spawn().unwrap();
    let mut output = referee.stdout.take().unwrap();
    output.read_exact(&mut [0]).unwrap();
    referee.kill().unwrap();
    referee.wait().unwrap();
    assert_eq!(output.read(&mut [0]).unwrap(), 0);
    assert!(!bot.folder.path("logs").exists());
}

#[test]
fn a_watched_program_keeps_its_environment_limits_and_signals() {
    let bot = Watched::new();
    let script =
        "env | sort; ulimit -a; ls /proc/self/fd; exec grep -E '^(SigBlk|Cap)' /proc/self/status";
    let mut direct = Command::new("sh");
    direct.args(["-c", script]).current_dir(bot.root());
    assert_eq!(output_of(&mut bot.shell(script)), output_of(&mut direct));
}

#[test]
fn a_program_that_cannot_start_gives_the_usual_error() {
    let bot = Watched::new();
    bot.folder.script("bot/windows", "#!/bin/sh\r\n");
    let watch = bot.opened.watch(&bot.root());
    let error = |program: &Path| watch.command(program, Vec::new()).unwrap_err().kind();
    assert_eq!(error("no-such-program".as_ref()), ErrorKind::NotFound);
    assert_eq!(error(&bot.root().join("windows")), ErrorKind::NotFound);
    assert_eq!(error(&bot.root().join("data")), ErrorKind::PermissionDenied);
    assert_eq!(bot.command("./missing").output().unwrap().status.code(), Some(127));
}

#[test]
fn a_confined_program_is_watched_too_and_a_refused_open_is_not_logged() {
    if !has_sandbox() {
        return;
    }
    let bot = Watched::new();
    let scratch = Scratch::new().unwrap();
    let confinement = Confinement {
        readable: vec![bot.root().join("data").into()],
        scratch: scratch.path().into(),
        disk: 1 << 20,
        watch: Some(bot.opened.watch(&bot.root())),
        ..Confinement::default()
    };
    let mut command = bot.through_referee(&confinement.command("/bin/sh".as_ref()).unwrap());
    output_of(command.args(["-c", "cat data && ! cat unused"]));
    assert_eq!(bot.logged(), ["data"]);
}

#[test]
fn no_signal_interrupts_a_watched_open() {
    let bot = Watched::new();
    bot.folder.compile_program("crates/referee/tests/bots/interrupted.c", "bot/program");
    let printed = output_of(bot.command("./program").env("TMPDIR", bot.root()));
    holds(&printed, &["fork 0, thread 0, kill 0, chmod 0, touch 0, open 0, signalled"]);
    assert_eq!(bot.logged(), ["own", "program"]);
}

#[test]
#[ignore = "needs Python, Node and a JDK"]
fn the_files_of_each_language_are_logged() {
    let java = "class Bot { public static void main(String[] args) throws Exception {
        java.nio.file.Files.readString(java.nio.file.Path.of(\"data\")); } }";
    let python = "import threading\nthreading.Thread(target=open, args=['data']).start()";
    let node = "import fs from 'fs'; await fs.promises.readFile('data');";
    for (runtime, file, code) in
        [("java", "Bot.java", java), ("python3", "bot.py", python), ("node", "bot.mjs", node)]
    {
        let bot = Watched::new();
        bot.folder.write(&format!("bot/{file}"), code);
        output_of(bot.command(runtime).arg(file));
        assert_eq!(bot.logged(), [file, "data"]);
    }
}
