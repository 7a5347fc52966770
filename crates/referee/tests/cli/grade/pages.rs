//! The files that `grade` writes, and who may see what.

use serde_json::json;

use super::{grade, page};
use crate::support::*;

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn the_class_sees_standings_and_games_and_the_teacher_sees_all() {
    let folder = Folder::new();
    folder
        .write("class/ann.py", "def choose(stones): return (stones - 1) % 4 or 1")
        .write("class/bo.py", "def choose(stones): return 1")
        .write("class/cy.py", "def choose(stones): return 3")
        .write("class/di.py", "def choose(stones): return 3")
        .write("class/edna.py", "def choose(:")
        .write("class/flo.txt", "");
    let rows = grade(&folder, "class --heaps 21 --max-take 3");
    holds(&page(&folder, row(&rows, "bo")), &["A game that it lost", "Blunder"]);

    let index = folder.read("out/index.html");
    let shown = &index[index.find("<body").unwrap()..index.find("<script").unwrap()];
    holds(shown, &["ann", "cy", "A game: "]);
    for private in ["lunder", "orfeit", "istake", "winning move", "ccuracy", "edna", "flo<"] {
        assert!(!shown.contains(private), "{private}");
    }
    holds(
        &folder.read("out/teacher.html"),
        &[
            "6 submissions, of which 4 ran",
            "did not run",
            "It forfeits (illegal).",
            "cy and di",
            "edna",
            "SyntaxError",
            "flo.txt",
        ],
    );
}

#[test]
fn a_run_that_was_killed_while_it_wrote_does_not_stop_the_next() {
    let folder = Folder::new();
    folder.write("class/ann.c", C_BOT).write("out/ishitori-a1B2c3/1", "<!doctype");
    assert_eq!(column(&grade(&folder, "class"), "bot"), json!(["ann"]));
    assert_eq!(
        folder.names("out"),
        [
            "adjustments.csv",
            "feedback",
            "grades.csv",
            "grades.xlsx",
            "index.html",
            "ledger.json",
            "teacher.html"
        ]
    );

    folder.write("out/ishitori-notes/mine.txt", "");
    grade(&folder, "class");
    assert!(folder.path("out/ishitori-notes/mine.txt").exists());
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn the_graded_file_is_named_and_so_are_those_passed_over() {
    let folder = Folder::new();
    folder
        .write("class/ann/bot.py", "import helper\ndef choose(moves): return moves[helper.FIRST]")
        .write("class/ann/helper.py", "FIRST = 0")
        .write("class/ann/bot_final.py", "def choose(moves): return moves[-1]")
        .write("class/bo/bot.py", "def choose(:")
        .write("class/bo/bot_final.py", "def choose(moves): return moves[-1]");
    let rows = grade(&folder, "class");
    let passed_over = "passed over in its folder: `bot_final.py`";
    let sheet = csv_rows(&folder.read("out/grades.csv"));
    assert_eq!(column(&sheet, "file"), json!(["bot.py", "bot.py"]));
    assert_eq!(column(&sheet, "notes"), json!([passed_over, passed_over]));
    for row in items(&rows) {
        holds(&page(&folder, row), &["`bot.py`", passed_over]);
    }
    holds(&with_plain_sentences(&folder.read("out/teacher.html")), &["`bot.py`", passed_over]);
}
