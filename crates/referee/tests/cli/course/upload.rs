//! The sheet and the feedback that go back to the course.

use serde_json::json;

use super::fixtures::*;
use crate::support::*;

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn moodle_gets_its_worksheet_back_with_late_work_too() {
    let folder = Folder::new();
    let sheet = "Identifier,Full name,ID number,Grade,Maximum Grade,Last modified (grade)\n\
                 Participant 1,. Ann,007,ANN,15.00\n\
                 Participant 2,Bo,008,BO,15.00\n";
    let filled = |ann, bo| sheet.replace("ANN", ann).replace("BO", bo);
    let class = [
        (". Ann_1_assignsubmission_file/bot.py", TAKES_ONE),
        ("Cy_3_assignsubmission_file/bot.py", PERFECT),
    ];
    folder.write("sheet.csv", filled("", "")).write("in.zip", zip(&class));
    folder
        .run("grade in.zip --dry-run --gradebook sheet.csv")
        .ok()
        .warns(&["but not in the download: Bo (2)", "but not in the sheet: Cy (3)"]);
    folder.run("grade in.zip sheet.csv --out out").refuses(&["`--gradebook sheet.csv`"]);
    folder.write("ann.py", "").run("grade ann.py --gradebook sheet.csv").refuses(&["--out"]);
    let flags = format!("--out out --gradebook sheet.csv {RULES}");
    folder.run(&format!("grade in.zip {flags}")).ok().prints(&[
        "not in the download: left as they were Bo (2)",
        "enter these by hand Cy (3)",
        "1 grade, out of 15 points, in the column `Grade`",
    ]);
    assert_eq!(folder.read("out/upload/grades.csv"), filled("5.00", ""));

    folder.write("late.zip", zip(&[("Bo_2_assignsubmission_file/bot.py", PERFECT)]));
    let account = folder.json(&format!("grade late.zip --update {flags}"))["gradebook"].take();
    assert_eq!(account["only_in_sheet"], json!([]));
    assert_eq!(folder.read("out/upload/grades.csv"), filled("5.00", "15.00"));
    let feedback = unzip(&folder.path("out/upload/feedback.zip"));
    holds(&feedback["Ann_1_assignsubmission_file_feedback.html"], &["Points: 33.33 of 100."]);
    holds(&feedback["Bo_2_assignsubmission_file_feedback.html"], &["Points: 100 of 100."]);

    // An upload of other grades than the folder's must not stay.
    folder.run(&format!("grade in.zip --out out {RULES}")).ok();
    assert!(!folder.path("out/upload").exists());
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn canvas_gets_its_gradebook_back_and_feedback_as_text() {
    let folder = Folder::new();
    let sheet = "Student;ID;Section;Lab 2 (11);Lab 3 (12)\nPoints Possible;;;5,00;10,00\nDiaz, Cy;1003;A;;\nLee, Ann;1001;A;4,00;";
    let class = [("leeann_1001_2002_bot.py", TAKES_ONE), ("kimbo_1002_2003_bot.py", PERFECT)];
    folder.write("sheet.csv", sheet).write("in.zip", zip(&class));
    let command = format!("grade in.zip --out out --gradebook sheet.csv {RULES}");
    folder.run(&command).refuses(&["--column"]);
    assert!(!folder.path("out").exists());
    folder
        .run(&format!("{command} --column 'Lab 3'"))
        .ok()
        .prints(&["Diaz, Cy (1003) A group's work"]);
    assert_eq!(folder.read("out/upload/grades.csv"), format!("{sheet}3,33"));
    let feedback = unzip(&folder.path("out/upload/feedback.zip"));
    assert!(feedback["leeann_1001_2002_feedback.txt"].starts_with("Feedback for leeann\n"));
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_grade_that_was_changed_in_the_course_is_kept_and_late_work_is_marked() {
    let folder = Folder::new();
    let sheet = |zoe: &str, bo: &str| {
        format!(
            "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade)\n\
             Participant 1,Zoë,Submitted for grading - 2 days 1 hour late,{zoe},15.00,-\n\
             Participant 2,Bo,Submitted for grading,{bo},15.00,-\n"
        )
    };
    let names = ["Zoë_1_assignsubmission_file/bot.py", "Bo_2_assignsubmission_file/bot.py"];
    let latin1 = Vec::from_iter(sheet("", "").chars().map(|c| c as u8));
    folder.write("sheet.csv", latin1).write("in.zip", zip(&names.map(|name| (name, TAKES_ONE))));
    let command = format!("grade in.zip --out out --gradebook sheet.csv {RULES}");
    folder.run(&command).refuses(&["--encoding windows-1252"]);
    folder
        .run(&format!("{command} --encoding windows-1252"))
        .ok()
        .prints(&["upload grades.csv first, and tick"]);
    assert_eq!(folder.read("out/upload/grades.csv"), sheet("5.00", "5.00"));
    assert_eq!(column(&csv_rows(&folder.read("out/grades.csv")), "late"), json!(["false", "true"]));

    folder
        .write("sheet.csv", sheet("5.00", "9.00"))
        .write("in.zip", zip(&names.map(|name| (name, PERFECT))));
    folder.run(&command).ok().prints(&["Bo (2) keeps 9.00, in place of 15.00", "Zoë (1) had 5.00"]);
    assert_eq!(folder.read("out/upload/grades.csv"), sheet("15.00", "9.00"));
    folder.run(&format!("{command} --overwrite-grades")).ok().prints(&["Bo (2) had 9.00"]);
    assert_eq!(folder.read("out/upload/grades.csv"), sheet("15.00", "15.00"));
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn canvas_feedback_goes_with_the_source_file() {
    let folder = Folder::new();
    let files = [
        ("ann_1001_2001_report.pdf", ""),
        ("ann_1001_2002_bot.py", PERFECT),
        ("ann_1001_2003_a.png", ""),
    ];
    folder.write("in.zip", zip(&files));
    folder.write("sheet.csv", "Student,ID,Section,Lab (1)\nPoints Possible,,,5\nAnn,1001,,");
    folder.run(&format!("grade in.zip --out out --gradebook sheet.csv {RULES}")).ok();
    let names = Vec::from_iter(unzip(&folder.path("out/upload/feedback.zip")).into_keys());
    assert_eq!(names, ["ann_1001_2002_feedback.txt"]);
}
