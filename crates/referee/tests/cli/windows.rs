//! What is particular to Windows.

use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;

use serde_json::json;

use crate::support::*;

const RIGHT: &str = "def choose(stones):\n    return (stones - 1) % 4 or 1\n";
/// The bot and its child each keep a file open, which can be removed only once they have ended.
const PARENT: &str = "import subprocess, sys, time
held = open('parent', 'w')
subprocess.Popen([sys.executable, '-c', 'import time; held = open(\"child\", \"w\"); time.sleep(600)'], creationflags=subprocess.DETACHED_PROCESS)
def choose(stones):
    time.sleep(0.01)
    return 1";

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn paths_may_have_a_drive_and_backslashes() {
    let folder = Folder::new();
    folder
        .write("my bots/game.py", RIGHT.replace("choose", "pick"))
        .copy(&repo("bots/python/protocol.py"), "bots/talks.py");
    folder.is_perfect(&format!("'{}:pick'", folder.path(r"my bots\game.py").display()));
    folder.is_perfect(r"'my bots\game.py:pick(stones)'");
    for command in [r"python bots\talks.py", r"python3 .\bots\talks.py"] {
        folder.run(&format!("check '{command}' --game nim")).ok();
    }
    folder.run(r"compare 'C:\nowhere\game.py:pick'").refuses(&["game.py", "does not exist"]);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn python_is_that_of_a_virtual_environment_and_never_a_stub() {
    let folder = Folder::new();
    let made = folder
        .command("python", &["-m", "venv", "--without-pip", r"mine\.venv"].map(String::from))
        .output()
        .unwrap();
    assert!(made.status.success());
    folder
        .write("mine/.venv/Lib/site-packages/special.py", RIGHT)
        .write("mine/bot.py", "from special import choose");
    folder.is_perfect("mine");

    // As the Store's stub does, this program fails whatever it is given.
    folder
        .copy(&referee(), "stubs/python.exe")
        .copy(&referee(), "stubs/python3.exe")
        .write("plain.py", RIGHT);
    let path = format!("{};{}", folder.path("stubs").display(), std::env::var("PATH").unwrap());
    let words = ["check", "plain.py", "--heaps=21"].map(String::from);
    assert!(folder.command(referee(), &words).env("PATH", path).output().unwrap().status.success());
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn no_bot_outlives_the_referee() {
    let folder = Folder::new();
    let have_ended = || {
        ["parent", "child"].iter().all(|name| {
            std::fs::remove_file(folder.path(name)).is_ok() || !folder.path(name).exists()
        })
    };
    folder.write("bot.py", PARENT);
    let running = folder.start("run --bot bot.py --bot random --heaps 21 --games 100000 --jobs 1");
    wait_until("the bot has a child", || folder.path("child").exists());
    assert!(!have_ended());
    drop(running);
    wait_until("both have ended", have_ended);

    folder.run("run --bot bot.py --bot random --heaps 21 --games 20 --jobs 1").ok();
    assert!(have_ended());
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn text_does_not_depend_on_the_code_page() {
    let folder = Folder::new();
    folder.write(
        "石/bot.py",
        "def choose(stones, word):\n    print(word)\n    raise ValueError('é' + word)",
    );
    folder
        .run("check 石 --heaps 9 --option word=取り")
        .exits(1)
        .prints(&["Checking 石", "ValueError: é取り"]);
}

#[test]
fn grading_needs_consent_and_a_closed_spreadsheet() {
    let folder = Folder::new();
    folder.write("class/ann.c", C_BOT);
    folder.run("grade class --out out").refuses(&["WSL", "--no-sandbox", "change and delete"]);
    let grades = folder.json("grade class --out out --no-sandbox");
    assert_eq!(column(&grades["bots"], "status"), json!(["mistakes"]));

    let before = folder.contents("out");
    // Excel lets others only read a file that it has open.
    let open = File::options()
        .read(true)
        .write(true)
        .share_mode(1)
        .open(folder.path("out/grades.csv"))
        .unwrap();
    folder
        .write("class/bo.c", C_BOT)
        .run("grade class --out out --no-sandbox")
        .refuses(&["grades.csv is open", "close it"]);
    drop(open);
    assert!(folder.contents("out") == before);
}

#[test]
fn a_damaged_program_is_broken_and_not_ungraded() {
    let folder = Folder::new();
    let start = &std::fs::read(referee()).unwrap()[..512];
    let graded =
        folder.write("class/ann/bot.exe", start).json("grade class --no-sandbox --out out");
    assert_eq!(graded["bots"][0]["status"], "broken");
}
