//! Late and resent work, and aliases that last.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::fixtures::*;
use crate::support::*;

const ANN: &str = "Ann_1_assignsubmission_file/bot.py";
const BO: &str = "Bo_2_assignsubmission_file/bot.py";
const CY: &str = "Cy_3_assignsubmission_file/bot.py";

fn grade(folder: &Folder, files: &[(&str, &str)], flags: &str) -> Value {
    folder.write("in.zip", zip(files));
    folder.json(&format!("grade in.zip {RULES} {flags}"))["bots"].take()
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn an_update_gives_what_grading_everyone_would() {
    let folder = Folder::new();
    let unsteady = "import random\ndef choose(moves):\n    return random.choice([*moves, None])\n";
    let first = grade(&folder, &[(BO, TAKES_ONE), (CY, unsteady)], "--out out --anonymous");
    let rows = grade(&folder, &[(ANN, PERFECT), (BO, PERFECT)], "--out out --anonymous --update");
    assert_eq!(rows[1]["alias"], first[0]["alias"]);
    holds(&folder.read("out/feedback/Cy.html"), &["Place 3 of 3"]);
    holds(&folder.read("out/index.html"), &[first[1]["alias"].as_str().unwrap()]);
    assert_eq!(column(&rows, "place"), json!([1, 1, 3]));

    let everyone = [(ANN, PERFECT), (BO, PERFECT), (CY, unsteady)];
    let pages = |mut files: BTreeMap<String, Vec<u8>>| {
        files.retain(|path, _| path.ends_with(".html") || path.ends_with(".csv"));
        files
    };
    let updated = pages(folder.contents("out"));
    assert_eq!(grade(&folder, &everyone, "--out out --anonymous"), rows);
    assert!(pages(folder.contents("out")) == updated);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn work_from_outside_the_course_is_matched_by_name() {
    let folder = Folder::new();
    grade(&folder, &[(ANN, TAKES_ONE), (BO, TAKES_ONE)], "--out out");
    folder.write("Ann.py", PERFECT).write("Di.py", PERFECT);
    let rows = folder.json(&format!("grade Ann.py --out out --update {RULES}"))["bots"].take();
    assert_eq!(column(&rows, "id"), json!(["1", "2"]));
    assert_eq!(rows[0]["points"], 100.0);
    let update = folder.run(&format!("grade Di.py --out out --update {RULES}")).ok();
    update.warns(&["2 students kept", "new in the folder: Di"]);

    let rows =
        grade(&folder, &[("Di_4_assignsubmission_file/bot.py", TAKES_ONE)], "--out out --update");
    assert_eq!(column(&rows, "id"), json!(["1", "2", "4"]));
    let rows = grade(&folder, &[("bo.py", PERFECT), ("4.py", PERFECT)], "--out out --update");
    assert_eq!(column(&rows, "points"), json!([100.0, 100.0, 100.0]));
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn namesakes_are_told_apart_by_their_ids() {
    let folder = Folder::new();
    grade(&folder, &[(ANN, TAKES_ONE), (BO, TAKES_ONE)], "--out out");
    let rows = grade(&folder, &[(&ANN.replace('1', "9"), TAKES_ONE)], "--out out --update");
    assert_eq!(column(&rows, "id"), json!(["1", "9", "2"]));
    for names in [&["Ann.py"][..], &["Bo.py", "2.py"]] {
        folder.write("in.zip", zip(&Vec::from_iter(names.iter().map(|name| (*name, PERFECT)))));
        folder.run(&format!("grade in.zip --out out --update {RULES}")).refuses(&["student's id"]);
    }
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn kept_feedback_for_canvas_gives_the_new_place() {
    let folder = Folder::new();
    folder.write(
        "sheet.csv",
        "Student,ID,Section,Lab (1)\nPoints Possible,,,5\nAnn,11,\nBo,12,\nCy,13,",
    );
    let class = [("ann_11_21_bot.py", TAKES_ONE), ("bo_12_22_bot.py", TAKES_ONE)];
    grade(&folder, &class, "--out out");
    for (late, place) in [("cy_13_23_bot.py", "Place 2 of 3"), ("bo_12_24_bot.py", "Place 3 of 3")]
    {
        grade(&folder, &[(late, PERFECT)], "--out out --update --gradebook sheet.csv");
        let feedback = unzip(&folder.path("out/upload/feedback.zip"));
        holds(&feedback["ann_11_21_feedback.txt"], &[place]);
    }
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn games_that_had_to_be_played_are_kept() {
    let folder = Folder::new();
    let copies =
        "def choose(moves, last_move):\n    return last_move if last_move in moves else moves[0]\n";
    grade(&folder, &[(ANN, PERFECT), (BO, copies)], "--out out");
    let page = folder.read("out/feedback/Bo.html");
    let rows = grade(&folder, &[(CY, PERFECT)], "--out out --update");
    assert_eq!(
        column(&rows, "place"),
        json!([1, 3, 1]),
        "Cy plays as Ann does, whose games are stored"
    );
    let rows = grade(&folder, &[(CY, TAKES_ONE)], "--out out --update");
    assert_eq!(column(&rows, "place"), json!([1, 2, null]));
    let place =
        |page: &str| page.split_once("Place ").unwrap().1.split_once("</p>").unwrap().0.to_owned();
    assert_eq!(place(&folder.read("out/feedback/Bo.html")), place(&page));
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn two_updates_at_once_lose_nobody() {
    let folder = Folder::new();
    grade(&folder, &[(ANN, PERFECT)], "--out out");
    let (started, go) = (folder.path("started"), folder.path("go"));
    let waits = format!(
        "import os, time\nopen({started:?}, 'w')\nwhile not os.path.exists({go:?}): time.sleep(0.05)\n"
    );
    folder.write("Bo.py", waits + PERFECT).write("Cy.py", PERFECT);
    let update = |file: &str| format!("grade {file} --out out --update {RULES}");
    let first = folder.start(&update("Bo.py"));
    wait_until("the first update has begun", || started.exists());
    let second = folder.run(&update("Cy.py"));
    folder.write("go", "");
    first.finish().ok();
    second.refuses(&["another `referee grade`"]);
    assert_eq!(column(&folder.json(&update("Cy.py"))["bots"], "bot"), json!(["Ann", "Bo", "Cy"]));
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn an_update_refuses_other_terms() {
    let folder = Folder::new();
    let assignment = |keys| format!("event = [{{ heaps = [5], points = 10 {keys} }}]");
    folder.write("a.toml", assignment("")).write("b.toml", assignment(", measure = 'win_rate'"));
    folder.write("class/ann.py", PERFECT);
    let run = |rest: &str| folder.run(&format!("grade class {rest} --out out --no-sandbox"));
    run("a.toml --update").refuses(&["without --update"]);
    run("a.toml --anonymous").ok();
    let grades = folder.read("out/grades.csv");
    run("b.toml --update").refuses(&["measure: then score, and now win_rate"]);
    run("--heaps 6 --update").refuses(&["rules: then"]);
    run("a.toml --update --seed 1").refuses(&["seed: then 0, and now 1"]);
    assert_eq!(folder.read("out/grades.csv"), grades);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn an_alias_from_release_0_1_1_is_kept() {
    let folder = Folder::new();
    let released = "crates/referee/tests/data/release-0.1.1";
    folder
        .copy_folder(&format!("{released}/class"), "class")
        .copy_folder(&format!("{released}/graded"), "graded");
    let grades = folder.read("graded/grades.csv");
    folder.write("graded/grades.csv", grades.replace(",,feedback/ann", ",Kumorate,feedback/ann"));
    let command = "grade class --heaps 2,3 --out graded --no-sandbox --anonymous";
    folder.run(&format!("{command} --update")).refuses(&["grade the whole class once"]);
    assert_eq!(folder.json(command)["bots"][0]["alias"], "Kumorate");
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn late_work_from_outside_the_course_finds_its_row_of_the_sheet() {
    let moodle = "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n\
        Participant 1,Ann,,5\nParticipant 4,Di Wu,,5\nParticipant 5,Ed Roy,,5\n";
    let canvas =
        "Student,ID,Section,Lab (1)\nPoints Possible,,,5\nAnn,1,\n\"Wu, Di\",4,\n\"Roy, Ed\",5,\n";
    for (sheet, ann, ed) in [
        (moodle, ANN, "Ed Roy_5_assignsubmission_file/bot.py"),
        (canvas, "ann_1_21_bot.py", "royed_5_25_bot.py"),
    ] {
        let folder = Folder::new();
        folder.write("sheet.csv", sheet);
        grade(&folder, &[(ann, PERFECT)], "--out out");
        let update = "--out out --update --gradebook sheet.csv";
        grade(&folder, &[("di wu.py", PERFECT), ("5.py", TAKES_ONE)], update);
        let filled = folder.read("out/upload/grades.csv");
        let line_of = |name| filled.lines().find(|line| line.contains(name)).unwrap();
        assert!(line_of("Wu").contains("5.00"), "{filled}");
        holds(line_of("Roy"), &["1.67"]);
        // The course's own download then replaces what came under the id.
        let rows = grade(&folder, &[(ed, PERFECT)], update);
        assert_eq!(column(&rows, "points"), json!([100.0, 100.0, 100.0]));
    }
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn late_work_that_may_be_a_graded_students_is_refused() {
    let folder = Folder::new();
    folder.write("sheet.csv", "Student,ID,Section,Lab (1)\nPoints Possible,,,5\n\"Kim, Bo\",2,\n");
    grade(&folder, &[("kimbo_2_22_bot.py", TAKES_ONE)], "--out out");
    folder.write("in.zip", zip(&[("Bo Kim.py", PERFECT)]));
    let update = format!("grade in.zip --out out --update --gradebook sheet.csv {RULES}");
    folder.run(&update).refuses(&["fits both", "student's id"]);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn what_a_run_removes_is_said() {
    let folder = Folder::new();
    folder.write(
        "sheet.csv",
        "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\nParticipant 1,Ann,,5\n",
    );
    grade(&folder, &[(ANN, PERFECT), (BO, PERFECT)], "--out out --gradebook sheet.csv");
    folder.write("in.zip", zip(&[(BO, PERFECT)]));
    let run = |flag| folder.run(&format!("grade in.zip --out out {RULES} {flag}")).ok();
    let update = run("--update").prints(&["Graded 1 submission, and kept 1."]);
    assert!(!update.warns(&["upload would be out of date"]).err.contains("removes those"));
    run("").warns(&["removes those who are not in the download: Ann", "--update keeps them"]);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_path_within_the_download_updates_its_own_student() {
    let folder = Folder::new();
    for (path, code) in [(ANN, TAKES_ONE), (BO, TAKES_ONE), ("ann/bot.py", TAKES_ONE)] {
        folder.write(
            &format!("{}/{path}", if path.contains('_') { "moodle" } else { "plain" }),
            code,
        );
    }
    folder.write("plain/bo/bot.py", TAKES_ONE);
    for (class, own) in [("moodle", "moodle/Bo_2_assignsubmission_file"), ("plain", "plain/bo")] {
        let run = |what: &str| folder.run(&format!("grade {what} --out {class}.out {RULES}"));
        for given in [own.into(), format!("--one {own}"), format!("{own}/bot.py")] {
            folder.write(&format!("{own}/bot.py"), TAKES_ONE);
            run(class).ok();
            folder.write(&format!("{own}/bot.py"), PERFECT);
            let rows = run(&format!("{given} --update --format json")).ok().json()["bots"].take();
            assert_eq!(column(&rows, "status"), json!(["mistakes", "clean"]), "{given}");
        }
        folder.write("mail/bot.py", PERFECT).write(&format!("{own}/bot.py"), TAKES_ONE);
        run("mail/bot.py --update").refuses(&["whose work `bot` is"]);
        run(&format!("{class} --update")).ok().warns(&["fallen", "(from 100 to 33.33)"]);
    }
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_run_without_update_can_be_undone() {
    let folder = Folder::new();
    let class = grade(&folder, &[(ANN, PERFECT), (BO, TAKES_ONE)], "--out out");
    let grade_again = |flags: &str| folder.run(&format!("grade {flags} --out out {RULES}")).ok();
    grade_again("in.zip");
    assert!(!folder.path("out/kept").exists());
    grade_again("in.zip --seed 1").warns(&["seed: then 0, and now 1", "kept"]);
    folder.write("late/Cy.py", PERFECT).write("late/Di.py", PERFECT);
    grade_again("late").warns(&["Ann and Bo", "ledger.json"]);
    for (copy, seed) in [(2, 1), (1, 0)] {
        folder.write("out/ledger.json", folder.read(&format!("out/kept/{copy}/ledger.json")));
        let rows =
            grade_again(&format!("--update --seed {seed} --format json")).json()["bots"].take();
        assert_eq!(column(&rows, "points"), column(&class, "points"));
    }
}
