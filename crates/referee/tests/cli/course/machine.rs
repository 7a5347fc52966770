//! A problem of the grading machine is never a student's 0.

use serde_json::json;

use super::fixtures::*;
use crate::support::*;

#[cfg(unix)]
#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_missing_compiler_leaves_a_student_ungraded_until_it_is_there() {
    let folder = Folder::new();
    let name = |id, file| format!("class/S_{id}_assignsubmission_file/{file}");
    folder.write(&name(1, "bot.py"), PERFECT).write(&name(2, "bot.c"), C_BOT);
    folder.write(&name(3, "a.c"), C_BOT).write(&name(3, "b.c"), "int unused;");
    folder.script(&name(4, "bot"), "#!/usr/bin/env no-such-language\n");
    let rows = (1..5).map(|id| format!("Participant {id},S {id},,10,-\n"));
    folder.write(
        "sheet.csv",
        format!(
            "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n{}",
            String::from_iter(rows)
        ),
    );
    let grade = format!("referee grade class --out out --gradebook sheet.csv {RULES}");
    let rows =
        folder.shell(&format!("CC=no-such-cc {grade} --format json")).exits(1).json()["bots"]
            .take();
    assert_eq!(column(&rows, "status"), json!(["clean", "ungraded", "ungraded", "ungraded"]));
    assert_eq!(column(&rows, "points"), json!([100.0, null, null, null]));
    assert_eq!(column(&rows, "score"), json!([1.0, null, null, null]));
    assert_eq!(csv_rows(&folder.read("out/grades.csv"))[1]["score"], "");
    assert_eq!(
        column(&csv_rows(&folder.read("out/upload/grades.csv")), "Grade"),
        json!(["10.00", "", "", ""])
    );
    holds(&folder.read("out/teacher.html"), &["because of this machine: 3 students", "no-such-cc"]);
    let one =
        format!("CC=no-such-cc referee grade {} {RULES} --format gradescope", name(2, "bot.c"));
    folder.shell(&one).refuses(&["this machine cannot grade", "no-such-cc"]);

    folder.write("out/adjustments.csv", "student,points\n4,50");
    folder.shell(&format!("{grade} --update")).ok();
    assert_eq!(
        column(&csv_rows(&folder.read("out/upload/grades.csv")), "Grade"),
        json!(["10.00", "3.33", "3.33", "5.00"])
    );
}

#[cfg(unix)]
#[test]
fn a_build_that_runs_out_of_space_leaves_a_student_ungraded() {
    let folder = Folder::new();
    // The real compiler, whose results all go to a device that is always full.
    folder
        .script("full-cc", "#!/bin/sh\nexec cc -S -o /dev/full -x c /dev/null\n")
        .write("class/ann.c", C_BOT);
    let outcome = folder.shell(&format!("CC=./full-cc referee grade class --out out {RULES}"));
    outcome.exits(1).prints(&["ann ungraded - - -", "the disk is nearly full"]);
}

#[test]
fn a_file_that_cannot_be_read_leaves_its_student_ungraded() {
    let folder = Folder::new();
    let mut download = zip(&[("ann.c", C_BOT), ("bo.c", C_BOT)]);
    download[60] ^= 0xff;
    let rows = folder
        .write("in.zip", download)
        .run(&format!("grade in.zip --out out {RULES} --format json"));
    assert_eq!(column(&rows.exits(1).json()["bots"], "status"), json!(["ungraded", "mistakes"]));
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn the_teachers_page_begins_with_everyone_who_needs_a_look() {
    let folder = Folder::new();
    for number in 0..12 {
        folder.write(&format!("class/misnamed{number}.py"), "def chose(stones): return 1");
    }
    folder
        .write("class/fine.py", TAKES_ONE)
        .write("class/two/a.py", PERFECT)
        .write("class/two/b.py", PERFECT);
    folder.write("class/imports.py", "def choose(stones):\n    import no_such_package");
    folder.run(&format!("grade class --out out {RULES}")).ok();
    folder.run(&format!("grade --out out --update {RULES}")).ok();
    let page = folder.read("out/teacher.html");
    let first = &page[page.find("<main").unwrap()..page.find(">Points</h").unwrap()];
    holds(
        first,
        &[
            "A missing package: 1 student",
            "no_such_package",
            "misnamed function: 12 students",
            "An unclear entry file: 1",
        ],
    );
    assert!(
        (0..12).all(|number| first.contains(&format!(">misnamed{number}<")))
            && !first.contains(">fine<")
    );
}
