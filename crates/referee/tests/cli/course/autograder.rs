//! The manual's autograder, run as Gradescope would run it.

use std::fs;

use serde_json::{Value, json};

use super::fixtures::*;
use crate::support::*;

/// A folder like `/autograder`, with the files that the manual shows in `source`.
fn autograder() -> Folder {
    let folder = Folder::new();
    let manual = fs::read_to_string(repo("docs/grading.md")).unwrap();
    for block in manual.split("```").skip(1).step_by(2) {
        let (info, body) = block.split_once('\n').unwrap();
        if let Some((_, name)) = info.split_once(' ') {
            folder.script(&format!("source/{name}"), body);
        }
    }
    folder.copy(REFEREE.as_ref(), "source/referee");
    // A zip made on Windows keeps no permissions.
    folder.shell("chmod -x source/referee; bash source/setup.sh").ok();
    folder.shell("cp source/run_autograder .; mkdir results submission").ok();
    folder
}

fn results(folder: &Folder) -> Value {
    folder.shell("./run_autograder").ok();
    serde_json::from_str(&folder.read("results/results.json")).unwrap()
}

#[test]
#[ignore = "needs Python"]
fn the_autograder_of_the_manual_writes_results() {
    let folder = autograder();
    let empty = results(&folder);
    assert_eq!(empty["score"], 0.0);
    holds(empty["tests"][0]["output"].as_str().unwrap(), &["Its folder is empty"]);

    let bot = fs::read(repo("docs/class/Ann Lee_101_assignsubmission_file/bot.py")).unwrap();
    let found = results(folder.write("submission/nim.py", bot));
    assert_eq!(found["score"], 100.0);
    assert_eq!(found["output_format"], "text");
    assert_eq!(column(&found["tests"], "name"), json!(["classic", "larger"]));
    assert_eq!(column(&found["tests"], "max_score"), json!([60.0, 40.0]));
    assert_eq!(column(&found["tests"], "status"), json!(["passed", "passed"]));
}

#[test]
#[ignore = "needs Python"]
fn gradescope_gets_one_submission() {
    let folder = Folder::new();
    folder.write("class/bo.py", TAKES_ONE);
    let found = folder.run(&format!("grade class/bo.py {RULES} --format gradescope")).ok().json();
    assert_eq!(found["score"], 33.33);
    assert_eq!(found["tests"][0]["status"], "failed");
    folder.run("grade class --out out --format gradescope").refuses(&["--one"]);
}
