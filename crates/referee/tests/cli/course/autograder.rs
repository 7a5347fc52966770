//! The manual's autograder, run as Gradescope would run it.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::fixtures::*;
use crate::support::*;

/// A folder like `/autograder`, with the files that the manual shows in `source`.
fn autograder() -> Folder {
    let folder = Folder::new();
    let manual = ["grading", "courses"]
        .map(|page| fs::read_to_string(repo(&format!("docs/{page}.md"))).unwrap())
        .concat();
    for block in manual.split("```").skip(1).step_by(2) {
        let (info, body) = block.split_once('\n').unwrap();
        if let Some((_, name)) = info.split_once(' ') {
            folder.script(&format!("source/{name}"), body);
        }
    }
    let top = folder.path("").components().collect::<PathBuf>();
    for script in ["source/setup.sh", "source/run_autograder"] {
        folder.script(script, &folder.read(script).replace("/autograder", top.to_str().unwrap()));
    }
    folder
        .copy(&referee(), "source/referee")
        .copy(&repo("docs/class/Ann Lee_101_assignsubmission_file/bot.py"), "ann.py");
    // A zip made on Windows keeps no permissions.
    folder
        .shell(
            "chmod -x source/referee; mkdir results submission; cd /; bash $OLDPWD/source/setup.sh",
        )
        .ok();
    folder
}

/// `wrapper` is a program that runs the script. Both run elsewhere than in the autograder's folder.
fn results(folder: &Folder, wrapper: &str) -> Value {
    // The bot's user must reach a Python and a temporary folder.
    let system = "chmod 755 .; PATH=/usr/bin:/bin; unset TMPDIR; cd /";
    folder.shell(&format!("{system}; {wrapper} $OLDPWD/source/run_autograder")).ok();
    serde_json::from_str(&folder.read("results/results.json")).unwrap()
}

/// An autograder runs as root, with the system's Python.
fn can_run() -> bool {
    let can = rustix::process::geteuid().is_root() && Path::new("/usr/bin/python3").exists();
    if !can {
        // The test harness would hide what `eprintln!` prints.
        let notice = b"SKIPPED: an autograder needs root and /usr/bin/python3\n";
        std::io::stderr().write_all(notice).unwrap();
    }
    can
}

#[cfg(target_os = "linux")]
#[test]
fn without_the_sandbox_a_bot_can_neither_forge_its_results_nor_read_the_assignment() {
    if !can_run() {
        return;
    }
    let folder = autograder();
    folder.compile_program("crates/referee/tests/bots/no_landlock.c", "no_landlock");
    let run = || results(&folder, "$OLDPWD/no_landlock");
    let attempts = [
        ("results/results.json", "w"),
        ("results/new", "w"),
        ("source/assignment.toml", "r"),
        ("source/referee", "a"),
    ];
    let attempts = attempts.map(|(path, mode)| (folder.path(path), mode));
    let checks = format!(
        "for path, mode in {attempts:?}:\n    try: open(path, mode)\n    except PermissionError: continue\n    \
         raise SystemExit(path)\nopen('own.txt', 'w')\n"
    );
    folder.write("submission/bot.py", checks + &folder.read("ann.py"));
    assert_eq!(run()["score"], 100.0);

    folder.shell("rm submission/bot.py").ok();
    folder.write("submission/first.c", C_BOT).write("submission/other.c", "int unused;");
    holds(run()["tests"][0]["output"].as_str().unwrap(), &["Verdict: wrong at"]);
    folder.write(
        "submission/first.c",
        format!("#include {:?}\n{C_BOT}", folder.path("source/assignment.toml")),
    );
    fs::remove_file(folder.path("submission/other.c")).unwrap();
    holds(run()["output"].as_str().unwrap(), &["Permission denied"]);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn the_autograder_of_the_manual_writes_results() {
    if !can_run() {
        return;
    }
    let folder = autograder();
    let empty = results(&folder, "");
    assert_eq!(empty["score"], 0.0);
    holds(empty["tests"][0]["output"].as_str().unwrap(), &["Its folder is empty"]);

    let found = results(folder.write("submission/nim.py", folder.read("ann.py")), "");
    assert_eq!(found["score"], 100.0);
    assert_eq!(found["output_format"], "text");
    assert_eq!(column(&found["tests"], "name"), json!(["classic", "larger"]));
    assert_eq!(column(&found["tests"], "max_score"), json!([60.0, 40.0]));
    assert_eq!(column(&found["tests"], "status"), json!(["passed", "passed"]));
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn gradescope_gets_one_submission() {
    let folder = Folder::new();
    folder.write("class/bo.py", TAKES_ONE);
    let found = folder.run(&format!("grade class/bo.py {RULES} --format gradescope")).ok().json();
    assert_eq!(found["score"], 33.33);
    assert_eq!(found["tests"][0]["status"], "failed");
    folder.run("grade class --out out --format gradescope").refuses(&["--one"]);
}
