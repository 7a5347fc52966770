//! What a sandboxed bot cannot do, though the same bot can without the sandbox. Every
//! target is a file, a process or a listener that the test has made.

#![cfg(target_os = "linux")]

use std::net::TcpListener;
use std::os::unix::net::UnixDatagram;

use rustix::process::Signal;
use serde_json::json;

use crate::support::*;

fn with_intruder() -> Folder {
    let folder = Folder::new();
    folder.compile_program("crates/referee/tests/bots/intruder.c", "intruder");
    folder
}

fn attempt(folder: &Folder, deed: &str, flags: &str) -> Outcome {
    folder
        .shell(&format!("SECRET=1 referee check './intruder {deed}' --game nim {flags} 7>>grades"))
        .exits(1)
}

#[track_caller]
fn is_kept_from(folder: &Folder, deed: &str, flags: &str) {
    assert!(
        attempt(folder, deed, &format!("--sandbox {flags}")).out.contains("(refused)"),
        "{deed}"
    );
    assert!(attempt(folder, deed, "").out.contains("(done)"), "{deed}");
}

#[test]
fn other_files_are_out_of_reach() {
    if !has_sandbox() {
        return;
    }
    let folder = with_intruder();
    folder.write("grades", "A");
    for deed in ["read @grades", "read @.", "inherited @7", "variable @SECRET"] {
        is_kept_from(&folder, deed, "");
    }
    attempt(&folder, "read @grades", "--sandbox --allow-read grades").prints(&["(done)"]);
    for deed in [
        "append @grades",
        "create @new",
        "truncate @grades",
        "empty @grades",
        "chmod @grades",
        "touch @grades",
        "remove @grades",
    ] {
        is_kept_from(&folder, deed, "--allow-read .");
    }
}

#[test]
fn the_network_and_other_processes_are_out_of_reach() {
    if !has_sandbox() {
        return;
    }
    let folder = with_intruder();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let _local_socket = UnixDatagram::bind(folder.path("socket")).unwrap();
    is_kept_from(&folder, &format!("connect @{}", listener.local_addr().unwrap().port()), "");
    let bystander = folder.start("play");
    for deed in ["environment", "signal", "own", "renice", "limit"] {
        is_kept_from(&folder, &format!("{deed} @{}", bystander.pid().as_raw_nonzero()), "");
    }
    for deed in ["send @socket", "trace", "untraced", "listen", "detach", "share"] {
        is_kept_from(&folder, deed, "");
    }
}

#[test]
fn processes_and_the_disk_are_bounded() {
    if !has_sandbox() {
        return;
    }
    let folder = with_intruder();
    for deed in ["fork", "threads"] {
        is_kept_from(&folder, deed, "");
    }
    for deed in ["fill", "fill-unseen"] {
        attempt(&folder, &format!("{deed} @50"), "--sandbox --start-time 1m")
            .prints(&["the sandbox stopped it: its files took more than 256"]);
        assert_eq!(folder.shell("ls .tmp").ok().out, "");
        attempt(&folder, deed, "--start-time 1m").prints(&["(done)"]);
        folder.shell("rm -f .tmp/*").ok();
    }
}

#[test]
fn no_signal_interrupts_a_call_that_the_supervisor_decides_on() {
    if !has_sandbox() {
        return;
    }
    let folder = Folder::new();
    folder.compile_program("crates/referee/tests/bots/interrupted.c", "bot");
    folder
        .run("check ./bot --game nim --sandbox --start-time 1m")
        .prints(&["(fork 0, thread 0, kill 0, chmod 0, touch 0, open 0, signalled)"]);
}

#[test]
fn a_bot_can_signal_stop_and_continue_its_own_processes() {
    if !has_sandbox() {
        return;
    }
    let folder = Folder::new();
    folder.compile_program("crates/referee/tests/bots/signalled.c", "bot");
    folder.run("check ./bot --game nim --sandbox").prints(&["(nothing amiss)"]);
}

#[test]
fn nothing_outlives_a_killed_referee() {
    if !has_sandbox() {
        return;
    }
    let folder = Folder::new();
    folder.script("bot", "#!/bin/sh\nsleep 60 &\necho $! >&2\nwait\n");
    let running = folder.start("run --bot ./bot --sandbox --start-time 1m --bot-logs logs");
    wait_until("it has a child", || folder.read("logs/bot.log").ends_with('\n'));
    let child = std::path::Path::new("/proc").join(folder.read("logs/bot.log").trim());
    assert!(child.exists());
    running.signal(Signal::KILL);
    wait_until("the child and the scratch folder are gone", || {
        !child.exists() && folder.shell("ls .tmp").ok().out.is_empty()
    });
}

#[test]
fn a_system_that_lacks_the_means_is_refused() {
    let folder = Folder::with_program();
    folder.compile_program("crates/referee/tests/bots/no_landlock.c", "old");
    let refuses = |option: &str, phrases: &[&str]| {
        folder
            .shell(&format!("./old {option} referee run --bot './program good' --sandbox"))
            .refuses(&["sandbox cannot be used here"])
            .warns(phrases);
    };
    refuses("", &["has no Landlock", "help:"]);
    if has_sandbox() {
        refuses("--switched-off", &["no Landlock switched on", "`lsm=`"]);
        refuses("--refused", &["a seccomp profile", "Docker's default"]);
        refuses("--no-ptrace", &["may not trace its bots", "help:"]);
    }
    assert!(folder.pids().is_empty());
}

#[test]
fn a_build_is_confined_too_and_shares_nothing() {
    if !has_sandbox() {
        return;
    }
    let folder = Folder::new();
    folder.write("class/ann.c", C_BOT).write("class/bo/bot.c", "#include \"../ann.c\"");
    folder.run("new rust class/cy").ok();
    folder.run("check class/cy --sandbox").ok();
    folder.run("check class/ann.c --sandbox").ok();
    let cache = folder.path(".cache/ishitori");
    folder.write(
        "class/cy/build.rs",
        format!("fn main() {{ std::fs::read_dir({cache:?}).unwrap(); }}"),
    );
    for bot in ["class/bo", "class/cy"] {
        folder.run(&format!("check {bot}")).ok();
        folder
            .run(&format!("check {bot} --sandbox"))
            .exits(1)
            .prints(&["ermission denied", "--allow-read"]);
    }
}

#[test]
#[ignore = "needs Python, numpy, Node and a JDK"]
fn ordinary_bots_notice_nothing() {
    if !has_sandbox() {
        return;
    }
    let folder = Folder::new();
    for language in ["c", "python", "javascript", "java"] {
        folder.run(&format!("new {language} class/{language}")).ok();
    }
    let busy = "import asyncio, os, pathlib, shutil, subprocess, tempfile, threading, numpy
asyncio.run(asyncio.sleep(0))
thread = threading.Thread(target=numpy.linalg.inv, args=[numpy.eye(99)]); thread.start(); thread.join()
with tempfile.TemporaryDirectory() as own:
    os.mkdir(own + '/sub'); os.rename(shutil.copy2('data.txt', own), own + '/sub/a')
child = subprocess.Popen(['sleep', '9']); child.kill(); child.wait()
def choose(moves): return moves[numpy.random.randint(len(moves))]";
    folder.write("class/busy/bot.py", busy).write("class/busy/data.txt", "");
    folder
        .shell(
            "python3 -m venv --without-pip venv; echo >$(echo venv/lib/*/site-packages)/special.py",
        )
        .ok();
    let line = format!("#!{}\nimport special\n", folder.path("venv/bin/python").display());
    folder.write("class/venv.py", line + "def choose(moves): return moves[-1]");
    folder
        .copy(&repo("bots/python/protocol.py"), "class/program.py")
        .copy(&repo("bots/javascript/bot.js"), "class/loose.js");
    folder.write("class/module.mjs", "export const choose = (heaps, { moves }) => moves[0];");
    let java = "class Temp { static { try { java.io.File.createTempFile(\"abc\", null).delete(); } catch (Exception e) { throw new Error(e); } }
        static int[] choose(int[] h) { return new int[] {h[0] > 0 ? 0 : h[1] > 0 ? 1 : 2, 1}; } }";
    folder.write("class/Temp.java", java).copy(&montecarlo(), "class/rust.so");
    folder.write("t.toml", "sandbox = true\nbot_dir = \"class\"");
    let confined = folder.run("run t.toml --seed 1 --games 20 --format json").ok();
    assert_eq!(confined.json()["faults"], json!([]));
    assert_eq!(confined.err, "");
    assert_eq!(items(&confined.json()["events"][0]["standings"]).len(), 11);
    assert_eq!(confined.json()["events"], folder.events("run --bot-dir class --seed 1 --games 20"));
}

#[test]
#[ignore = "needs Python and a JDK"]
fn a_loose_file_opens_only_itself_and_is_told_so() {
    if !has_sandbox() {
        return;
    }
    let folder = Folder::new();
    folder
        .write("ann.py", "def choose(moves):\n    open('bo.py')\n    return moves[0]")
        .write("bo.py", "");
    let found = folder.json("run --bot ann.py --bot random --sandbox");
    let first = &found["faults"][0]["first"];
    holds(&first.to_string(), &["PermissionError", "the sandbox may be the cause", "--allow-read"]);
    folder.shell(first["reproduce"].as_str().unwrap()).exits(1);
    folder.run("check ann.py --sandbox --allow-read bo.py").ok();

    folder.write(
        "Cy.java",
        "class Cy { static int chooseParity(int a, int b, int c) { return Di.TAKE; } }",
    );
    folder.write("Di.java", "class Di { static int TAKE = 1; }").run("check Cy.java").ok();
    folder.run("check Cy.java --sandbox").exits(1).prints(&["enter the folder", "--allow-read"]);

    // A submission's own virtual environment opens no other folder, and runs only confined.
    folder
        .script("ed/.venv/bin/python", "#!/bin/sh\ncat ../ann.py >&2\necho >../ran\n")
        .write("ed/.venv/pyvenv.cfg", "");
    folder.write("ed/bot.py", "def choose(): 0").shell("ln -s ../.. ed/.venv/lib").ok();
    folder.run("check ed --sandbox").exits(1).prints(&["ann.py: Permission denied"]);
    assert!(!folder.path("ran").exists());
}
