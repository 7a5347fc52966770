//! What the teacher has written or decided is never lost.

use serde_json::{Value, json};

use super::fixtures::*;
use crate::support::*;

const LAB: &str =
    "assignment.measure = 'accuracy'\nevent = [{ heaps = [21], max_take = 3, points = 30 }]";
const UPDATE: &str = "grade lab.toml --out out --update --no-sandbox";

/// Ann Lee has 30 points, Bo Kim 10, and a second Bo Kim 10 too.
fn graded() -> Folder {
    let folder = Folder::new();
    let class = [
        ("Ann Lee_001_assignsubmission_file/bot.py", PERFECT),
        ("Bo Kim_2_assignsubmission_file/bot.py", TAKES_ONE),
        ("Bo Kim_3_assignsubmission_file/bot.py", TAKES_ONE),
    ];
    folder.write("lab.toml", LAB).write("in.zip", zip(&class));
    folder.run("grade in.zip lab.toml --out out --no-sandbox").ok();
    folder
}

fn rows(folder: &Folder, command: &str) -> Value {
    folder.json(command)["bots"].take()
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn files_that_the_teacher_has_changed_or_added_are_kept() {
    let folder = graded();
    let original = folder.read("out/grades.csv");
    let edited = original.replace(",10,30", ",25,30");
    assert_ne!(edited, original);
    let own_page = folder.read("out/feedback/Ann Lee.html") + "<p>Well done";
    folder.write("out/grades.csv", &edited).write("out/grades.xlsx", "with another sheet");
    folder.write("out/feedback/for Bo.html", &own_page).write("out/feedback/Cy.html", "by hand");
    folder.write("out/notes.txt", "mine").write("Cy.py", PERFECT);

    let warning = "grades.csv and grades.xlsx";
    folder.run(&format!("{UPDATE} Cy.py")).ok().warns(&[
        "feedback/Cy.html",
        warning,
        "adjustments.csv",
    ]);
    let kept = folder.contents("out/kept/1");
    assert_eq!(
        kept.values().map(|it| &it[..]).collect::<Vec<_>>(),
        [b"by hand", edited.as_bytes(), b"with another sheet"]
    );
    assert!(
        !folder
            .run("grade in.zip lab.toml --out out --no-sandbox")
            .ok()
            .err
            .contains("they are kept in")
    );
    assert_eq!(folder.read("out/feedback/for Bo.html"), own_page);
    assert_eq!(
        (folder.read("out/notes.txt"), folder.contents("out/kept/1")),
        ("mine".into(), kept)
    );
    assert_eq!(folder.read("out/grades.csv"), original);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn adjustments_reach_every_file_and_outlast_a_regrade() {
    let folder = graded();
    assert_eq!(
        folder.read("out/adjustments.csv"),
        "\u{feff}student,points,factor,exclude,reason\n"
    );
    let adjustments = "Student;Points;Factor;Exclude;Reason\r\n1;;0,5;;Two days <late>\r\n;;;;\r\n2;12,5\r\n3;;;Yes;\r\n";
    let utf16 = "\u{feff}".encode_utf16().chain(adjustments.encode_utf16());
    let saved = Vec::from_iter(utf16.flat_map(u16::to_le_bytes));
    folder.write("out/adjustments.csv", &saved).write(
        "sheet.csv",
        "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n\
         Participant 001,Ann Lee,,30,-\nParticipant 2,Bo Kim,,30,-\nParticipant 3,Bo Kim,,30,-\n",
    );
    for command in [UPDATE, "grade in.zip lab.toml --out out --no-sandbox"] {
        let rows = rows(&folder, &format!("{command} --gradebook sheet.csv"));
        assert_eq!(column(&rows, "points"), json!([15.0, 12.5, 10.0]));
        assert_eq!(column(&rows, "place"), json!([1, 2, null]));
        assert_eq!(
            rows[0]["adjustment"],
            json!({"points_before": 30.0, "reason": "Two days <late>"})
        );
        let upload = csv_rows(&folder.read("out/upload/grades.csv"));
        assert_eq!(column(&upload, "Grade"), json!(["15.00", "12.50", ""]));
        assert_eq!(unzip(&folder.path("out/upload/feedback.zip")).len(), 2);
        holds(
            &folder.read("out/feedback/Ann Lee.html"),
            &["Points: 15 of 30.", "from 30", "&#60;late", "Place 1 of 2"],
        );
        holds(
            &folder.read("out/teacher.html"),
            &["2 submissions, of which 2 ran. The median is 13.75"],
        );
        assert!(!folder.read("out/index.html").contains("Bo Kim (2)"));
        assert_eq!(folder.contents("out")["adjustments.csv"], saved);
    }
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn an_adjustment_that_is_unclear_is_refused_and_changes_nothing() {
    let folder = graded();
    let grades = folder.read("out/grades.csv");
    for (lines, words) in [
        ("Ann Le,5", ["line 2", "matches no student", "did you mean `Ann Lee`?"]),
        ("bo kim,5", ["line 2", "matches 2 students", "`2` or `3`"]),
        ("\"Lee, Ann\",5\n1,,0.5", ["lines 2 and 3", "both about", "merge"]),
        ("2,,80", ["`factor` is `80`", "from 0 to 2", "80%"]),
        ("2,7,5", ["`factor` is `5`", "from 0 to 2", "0.8"]),
        ("2,seven", ["`points` is `seven`", "from 0 to 60", "7.5"]),
        ("2,,,maybe", ["`exclude` is `maybe`", "`yes`", "line 2"]),
        ("2,5,,,late, and copied", ["`and copied`", "no column", "quotation marks"]),
        (",5", ["line 2", "names no student", "an id or a name"]),
    ] {
        folder.write(
            "out/adjustments.csv",
            format!("student,points,factor,exclude,reason\n{lines}\n"),
        );
        folder.run(UPDATE).refuses(&words);
    }
    folder
        .write("out/adjustments.csv", "student,point\n2,5")
        .run(UPDATE)
        .refuses(&["did you mean `points`?"]);
    assert_eq!(folder.read("out/grades.csv"), grades);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn points_and_hints_change_without_a_bot_and_forgotten_flags_publish_nothing() {
    let folder = graded();
    folder.run(&format!("{UPDATE} --hints none --anonymous")).ok();
    folder.write("lab.toml", LAB.replace("points = 30", "points = 8, full_at = '50%'"));
    let updated = rows(&folder, UPDATE);
    assert_eq!(updated[0]["points"], 8.0);
    near(&updated[1]["points"], 8.0 * 2.0 / 3.0, 1e-9);
    assert!(!folder.read("out/index.html").contains("Ann Lee"));
    let page = || folder.read("out/feedback/Bo Kim.html");
    assert!(page().contains("Points: 5.33 of 8.") && !page().contains("what wins"));
    folder.run(&format!("{UPDATE} --hints all")).ok();
    holds(&page(), &["what wins", "board-data"]);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn work_in_a_later_download_replaces_that_in_an_earlier_one() {
    let folder = graded();
    let late = [
        ("Bo Kim_3_assignsubmission_file/bot.py", PERFECT),
        ("Cy_4_assignsubmission_file/bot.py", PERFECT),
    ];
    folder.write("late.zip", zip(&late)).write("ann lee.py", TAKES_ONE);
    let all = rows(&folder, "grade in.zip late.zip 'ann lee.py' lab.toml --out new --no-sandbox");
    assert_eq!(column(&all, "id"), json!(["001", "2", "3", "4"]));
    assert_eq!(column(&all, "points"), json!([10.0, 10.0, 30.0, 30.0]));
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_folder_that_cannot_be_had_is_refused_before_any_bot_runs() {
    let folder = Folder::new();
    let (started, go) = (folder.path("started"), folder.path("go"));
    let waits = format!(
        "import os, time\nopen({started:?}, 'w')\nwhile not os.path.exists({go:?}): time.sleep(0.05)\n"
    );
    folder
        .write("a/ann.py", waits + PERFECT)
        .write("b/bo.py", PERFECT)
        .write("site/index.html", "mine");
    folder.run(&format!("grade a --out b/bo.py/out {RULES}")).refuses(&["cannot write to"]);
    folder.run(&format!("grade a --out site {RULES}")).refuses(&["index.html was not written by"]);
    assert!(!started.exists());

    let first = folder.start(&format!("grade a --out out {RULES}"));
    wait_until("the first run has begun", || started.exists());
    let second = folder.run(&format!("grade b --out out {RULES}"));
    folder.write("go", "");
    first.finish().ok();
    second.refuses(&["another `referee grade`"]);
}
