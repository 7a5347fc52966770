//! `referee grade`.

mod fairness;
mod pages;

use std::io::{Cursor, Write};

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

use crate::support::*;

const FIRST: &[u8] = b"def choose(moves): return moves[0]";

/// A name that ends in a slash is a folder, and one that ends in `@` a link.
fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let (mut zip, options) =
        (zip::ZipWriter::new(Cursor::new(Vec::new())), SimpleFileOptions::default());
    for &(name, content) in entries {
        match name.strip_suffix('@') {
            Some(link) => zip.add_symlink(link, str::from_utf8(content).unwrap(), options).unwrap(),
            None if name.ends_with('/') => zip.add_directory(name, options).unwrap(),
            None => {
                zip.start_file(name, options).map(|()| zip.write_all(content).unwrap()).unwrap()
            }
        }
    }
    zip.finish().unwrap().into_inner()
}

fn grade(folder: &Folder, args: &str) -> Value {
    let flag = if has_sandbox() { "" } else { "--no-sandbox" };
    folder.json(&format!("grade {args} --out out {flag}"))["bots"].take()
}

fn page(folder: &Folder, row: &Value) -> String {
    with_plain_sentences(&folder.read(&format!("out/{}", row["feedback"].as_str().unwrap())))
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn every_submission_of_a_moodle_export_gets_a_row() {
    let folder = Folder::new();
    let inner = zip(&[("__MACOSX/hw/._Bot.PY", b""), ("hw/final/Bot.PY", FIRST)]);
    let deep = (0..4).fold(inner.clone(), |inner, _| zip(&[("again.zip", &inner)]));
    let leak = b"print('SECRET')\ndef choose(heaps): raise ValueError('SECRET')";
    let files: [(&str, &str, &[u8], &str); 13] = [
        ("Ann Lee", "/bot.py", FIRST, "mistakes"),
        ("Ann Lee", "_/hw.zip", &inner, "mistakes"),
        ("ann lee", "_bot.c", C_BOT.as_bytes(), "mistakes"),
        ("佐藤 花子", "/bot.py", leak, "faults"),
        ("Essay", "/essay.pdf", b"%PDF", "missing"),
        ("Empty", "/", b"", "missing"),
        ("Packed", "/bot.rar", b"Rar!", "missing"),
        ("Typo", "/bot.py", b"def choose(:", "broken"),
        ("Loop", "/bot.py", b"def choose(heaps):\n    while True: pass", "partial"),
        ("Deep", "/hw.zip", &deep, "missing"),
        ("Link", "/bot.py@", b"/etc/passwd", "missing"),
        ("Slip", "/../../../escaped.py", FIRST, "missing"),
        ("=Parity", "/bot.py", b"def choose_parity(stones): return 1", "declined"),
    ];
    let names: Vec<String> = (9001..)
        .zip(&files)
        .map(|(id, (name, rest, ..))| format!("{name}_{id}_assignsubmission_file{rest}"))
        .collect();
    folder.write(
        "in.zip",
        zip(&Vec::from_iter(names.iter().zip(&files).map(|(name, file)| (name.as_str(), file.2)))),
    );
    let rows = grade(&folder, "in.zip --move-time 500ms --max-faults 1");
    let by_id =
        |id: usize| items(&rows).iter().find(|row| row["id"] == id.to_string().as_str()).unwrap();
    assert_eq!(items(&rows).len(), files.len());
    for (id, (name, .., status)) in (9001..).zip(files) {
        assert_eq!(
            (&by_id(id)["status"], by_id(id)["accuracy"] == 0.0),
            (&json!(status), status != "mistakes"),
            "{name}"
        );
    }
    assert_eq!(
        by_id(9001)["accuracy"],
        folder.write("a.py", FIRST).json("compare a.py")["accuracy"]
    );
    for (id, words) in [
        (9004, "ValueError"),
        (9005, "essay.pdf"),
        (9007, "its kind is RAR"),
        (9008, "SyntaxError"),
        (9010, "nested deeper"),
        (9011, "left out"),
        (9001, "A game that it lost"),
    ] {
        holds(&page(&folder, by_id(id)), &[words]);
    }
    let (index, ann) = (folder.read("out/index.html"), page(&folder, by_id(9001)));
    holds(&index, &["佐藤 花子", "Ann Lee (2)", "ann lee (3)"]);
    assert!(
        ["SECRET", "9004", "ishitori-", "bot.py"].iter().all(|private| !index.contains(private))
    );
    assert!(["SECRET", "佐藤", "(2)", "ishitori-"].iter().all(|private| !ann.contains(private)));
    holds(&folder.read("out/grades.csv"), &["\u{feff}bot,id,status,score", "'=Parity,9013"]);
    assert!(
        folder.contents(".").keys().all(|path| !path.contains("escaped"))
            && folder.names(".tmp").is_empty()
    );
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python and openpyxl"]
fn a_canvas_export_gets_its_file_names_back() {
    let folder = Folder::new();
    let main = b"import helper\ndef computer_move(piles): return helper.first(piles), 1";
    let helper = b"def first(piles): return piles.index(max(piles))";
    folder.write(
        "in.zip",
        zip(&[
            ("leeann_LATE_007_12_game-1.py", main),
            ("leeann_LATE_007_11_helper.py", helper),
            ("leeann_007_10_game.py", b"oops"),
            ("kimbo_8_13_bot.py", FIRST),
        ]),
    );
    let rows = grade(&folder, "in.zip --function computer_move --anonymous");
    assert_eq!(
        (column(&rows, "status"), column(&rows, "late")),
        (json!(["mistakes", "mistakes"]), json!([false, true]))
    );
    let (alias, index) = (rows[1]["alias"].as_str().unwrap(), folder.read("out/index.html"));
    assert!(
        index.contains(alias)
            && page(&folder, &rows[1]).contains(alias)
            && !index.contains("leeann")
    );
    let read = "python3 -c 'import openpyxl, sys; print(*openpyxl.load_workbook(sys.argv[1]).active.values)'";
    folder
        .shell(&format!("{read} out/grades.xlsx"))
        .ok()
        .prints(&["('leeann', '007', 'mistakes', 0"]);
    for (command, cells) in [
        ("run", "('3-5-7', 1, 'perfect', 3000,"),
        ("check greedy", "('greedy', True,"),
        ("compare pattern", "'exact', 188, 167, 2,"),
    ] {
        folder
            .shell(&format!("referee {command} --format xlsx >a.xlsx; {read} a.xlsx"))
            .ok()
            .prints(&[cells]);
    }
}

#[test]
fn only_our_own_files_are_replaced() {
    let folder = Folder::new();
    folder
        .write("class/ann.c", C_BOT)
        .write("class/ann.pdf", "")
        .write("class/bo/bot.c", C_BOT)
        .write("t.toml", "event = [{ heaps = [2, 3] }]");
    assert_eq!(column(&grade(&folder, "class t.toml"), "bot"), json!(["ann", "bo"]));
    holds(&with_plain_sentences(&folder.read("out/index.html")), &["Nim 2-3"]);
    std::fs::remove_dir_all(folder.path("class/bo")).unwrap();
    grade(&folder, "class");
    assert_eq!(
        Vec::from_iter(folder.contents("out").into_keys()),
        [
            "adjustments.csv",
            "feedback/ann.html",
            "grades.csv",
            "grades.xlsx",
            "index.html",
            "kept/1/ledger.json",
            "ledger.json",
            "teacher.html"
        ]
    );
    folder.run("grade class --out class/out").refuses(&["never changed"]);
}

#[test]
fn a_submission_past_the_limits_fails_alone() {
    let folder = Folder::new();
    folder
        .write("class/ann.c", C_BOT)
        .write("class/bo/bot.c", C_BOT)
        .write("class/cy.zip", "no zip")
        .write("class/di/a.c", C_BOT)
        .write("class/di/b.c", C_BOT);
    std::fs::File::create(folder.path("class/bo/table")).unwrap().set_len(1 << 30).unwrap();
    let rows = grade(&folder, "class");
    assert_eq!(column(&rows, "status"), json!(["mistakes", "missing", "missing", "missing"]));
    holds(&rows.to_string(), &["limit of 256 MiB", "`cy.zip` cannot be opened", "several files"]);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn faults_at_lost_positions_cost_no_score_and_no_place() {
    let folder = Folder::new();
    let perfect = "import os\ndef choose(stones, EXTRA):\n    if stones % 4 == 1:\n        FAULT\n    return (stones - 1) % 4 or 1";
    for (name, extra, fault) in [
        ("crash", "", "os._exit(1)"),
        ("hang", "", "while True: pass"),
        ("sound", "last_move", "pass"),
    ] {
        folder.write(
            &format!("class/{name}.py"),
            perfect.replace("EXTRA", extra).replace("FAULT", fault),
        );
    }
    let rows = grade(&folder, "class --heaps 49 --max-take 3 --move-time 500ms");
    assert_eq!(column(&rows, "score"), json!([1.0, 1.0, 1.0]));
    assert!(items(&rows).iter().all(|row| row["place"].is_u64()), "{rows:#}");
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_name_that_only_looks_sent_again_still_opens() {
    let folder = Folder::new();
    let code = [b"open('table-1.txt')\n", FIRST].concat();
    folder.write("in.zip", zip(&[("_7_1_bot.py", &code), ("_7_2_table-1.txt", b"")]));
    let rows = grade(&folder, "in.zip");
    assert_eq!((&rows[0]["id"], &rows[0]["status"]), (&json!("7"), &json!("mistakes")));
}
