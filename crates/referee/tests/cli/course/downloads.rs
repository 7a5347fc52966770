//! Reading a download, or one submission.

use serde_json::json;

use super::fixtures::*;
use crate::support::*;

#[test]
fn a_dry_run_accounts_for_every_file_and_runs_nothing() {
    let folder = Folder::new();
    let trap = format!("open({:?}, 'w')\n{PERFECT}", folder.path("ran"));
    let download = zip(&[
        ("Ann Lee_1_assignsubmission_file/bot.py", &trap),
        ("Ann Lee_1_assignsubmission_file/notes.txt", ""),
        ("Ann Lee_1_assignsubmission_file/__pycache__/bot.pyc", ""),
        ("Bo Kim_2_assignsubmission_file/hw.rar", "Rar!"),
        ("solution.py", PERFECT),
    ]);
    folder.write("in.zip", download).run("grade in.zip --dry-run --out out").ok().prints(&[
        "Ann Lee, id 1 entry bot.py file notes.txt left out __pycache__/: a tool",
        "no bot `hw.rar` cannot be opened: its kind is RAR",
        "Of no student left out solution.py: its name does not say whose it is",
        "Read as a Moodle download: 2 submissions.",
    ]);
    let listed = folder.json("grade in.zip --dry-run");
    assert_eq!(listed["layout"], "moodle");
    assert_eq!(column(&listed["bots"], "files"), json!([["bot.py", "notes.txt"], ["hw.rar"]]));
    assert!(!folder.path("out").exists() && !folder.path("ran").exists());
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_dry_run_loads_builds_and_tries_out_nothing() {
    let folder = Folder::new();
    let ran = folder.path("ran");
    let script = format!("require('fs').writeFileSync({ran:?}, '')");
    let program = format!(
        "import sys, json\nopen({ran:?}, 'w')\nprint(json.dumps({{'ready': True}}))\ninput()"
    );
    for (name, content) in [
        ("ann/game.py", program.as_str()),
        ("ann/picks.py", PERFECT),
        ("bo/a.js", &script),
        ("bo/b.js", &script),
        ("cy/a.c", C_BOT),
        ("cy/b.c", "int unused;"),
        ("di/A.java", "class A {}"),
        ("di/B.java", "class B {}"),
        ("ed/bot.js", &script),
        ("ed/helper.js", &script),
        ("flo/nim.py", PERFECT),
        ("flo/notes.py", ""),
    ] {
        folder.write(&format!("class/{name}"), content);
    }
    let files = || folder.contents(".");
    let before = files();
    let listed = folder.json("grade class --dry-run --no-sandbox")["bots"].take();
    assert_eq!(column(&listed, "undecided"), json!([false, true, true, true, false, false]));
    assert_eq!(column(&listed, "entry"), json!(["picks.py", null, null, null, "bot.js", "nim.py"]));
    folder.run("grade class --dry-run").ok().prints(&["file b.js entry one of these"]);
    assert_eq!(files(), before);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn the_teachers_own_files_are_nobodys_work() {
    let folder = Folder::new();
    let adapter = "import submission\ndef choose(heaps):\n    return submission.pick(heaps)\n";
    let work = PERFECT.replace("choose", "pick");
    let with_adapter = [("nim.py", work.as_str()), ("adapter.py", &adapter.replace('\n', "\r\n"))];
    folder.write("class/adapter.py", adapter).write("class/ann.zip", zip(&with_adapter));
    folder.write("class/lab.toml", "assignment.adapter = 'adapter.py'");
    folder.write("class/bo/adapter.py", adapter).write("class/bo/nim.py", &work);
    folder.write("class/cy/adapter.py", &work);
    let rows = folder.json(&format!("grade class class/lab.toml --out out {RULES}"))["bots"].take();
    assert_eq!(column(&rows, "bot"), json!(["ann", "bo", "cy"]));
    assert_eq!(column(&rows, "points"), json!([100.0, 100.0, 100.0]));
    let own = folder.json(&format!("grade --one class/bo --adapter class/bo/adapter.py {RULES}"));
    assert_eq!(own["bots"][0]["points"], 100.0);
}

#[cfg(unix)]
#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_bot_of_a_tournament_file_may_write_as_a_submission_may() {
    if !has_sandbox() {
        return;
    }
    let folder = Folder::new();
    let writes = format!("open('log.txt', 'w').write('started')\n{PERFECT}");
    folder.write("class/ann.py", &writes).write("class/bo/bot.py", &writes);
    folder.write("class/cy/bot.py", format!("open('table').read()\n{PERFECT}"));
    folder.write("class/cy/data", "").shell("ln -s data class/cy/table").ok();
    folder.write("t.toml", "bot_dir = 'class'\nevent = [{ heaps = [21], max_take = 3 }]");
    let rows = folder.json("grade t.toml --out out")["bots"].take();
    assert_eq!(column(&rows, "points"), json!([100.0, 100.0, 100.0]));
    assert_eq!(folder.shell("find . -name log.txt").ok().out, "");
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn an_ambiguous_download_waits_for_its_layout() {
    let folder = Folder::new();
    folder.write("in.zip", zip(&[("hw_3_1_bot.py", PERFECT), ("hw_3_2_bot.py", TAKES_ONE)]));
    let command = format!("grade in.zip --out out {RULES}");
    folder.run(&command).refuses(&["--from plain"]);
    folder.run(&format!("{command} --from canvs")).refuses(&["`canvas`"]);
    folder.run(&format!("{command} --encoding klingon")).refuses(&["shift_jis"]);
    let run = folder.run(&format!("{command} --from plain --format json")).ok();
    let rows = run.warns(&["read as plain files and folders: 2 submissions"]).json()["bots"].take();
    assert_eq!(column(&rows, "score"), json!([1.0, 1.0 / 3.0]));
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn one_submission_needs_no_folder_for_its_grade() {
    let folder = Folder::new();
    folder
        .write("ann/nim.py", "from helper import choose")
        .write("ann/bot.py", "from nim import choose");
    folder.write("ann/helper.py", PERFECT).write("bo.py", TAKES_ONE);
    folder.run(&format!("grade --one ann {RULES}")).ok().prints(&["Feedback for ann", "100"]);
    folder.run(&format!("grade bo.py {RULES}")).ok().prints(&["Feedback for bo", "33.3%"]);
    folder.run(&format!("grade ann --out out {RULES}")).refuses(&["--one"]);
    folder.run(&format!("grade ann {RULES}")).refuses(&["--out"]);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn names_that_windows_refuses_or_confuses_lose_nothing() {
    use std::io::Write;
    let right = "def choose(stones): return (stones - 1) % 4 or 1";
    let folder = Folder::new();
    let mut zip = zip::ZipWriter::new(std::fs::File::create(folder.path("class.zip")).unwrap());
    for (name, code) in [
        ("CON/bot.py", right),
        ("ann/is it right?.py", right),
        ("Ann/lab: 3.py", "def choose(stones): return 1"),
        ("bo/aux.py", right),
        ("cy/nim.py", right),
        ("cy/NIM.py", "print('an old draft')"),
        ("di/NIM.py", right),
        ("di/nim.py", "print('an old draft')"),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(code.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    let grades = folder.json(&format!("grade class.zip --out out --no-sandbox {ONE_HEAP}"));
    let mut statuses =
        Vec::from_iter(items(&grades["bots"]).iter().map(|row| row["status"].as_str().unwrap()));
    statuses.sort();
    assert_eq!(statuses, ["clean", "clean", "clean", "clean", "clean", "mistakes"]);
    assert_eq!(row(&grades["bots"], "CON")["feedback"], "feedback/_CON.html");
    assert_eq!(folder.names("out/feedback").len(), 6);
}
