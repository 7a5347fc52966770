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
#[ignore = "needs Python"]
fn a_dry_run_does_not_try_programs_out() {
    let folder = Folder::new();
    let program = format!("open({:?}, 'w')\nprint(input())\n", folder.path("ran"));
    folder.write("ann/game.py", program).write("ann/picks.py", PERFECT);
    folder.run("grade --one ann --dry-run --no-sandbox").ok();
    assert!(!folder.path("ran").exists());
}

#[test]
#[ignore = "needs Python"]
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
#[ignore = "needs Python"]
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
