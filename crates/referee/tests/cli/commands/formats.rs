//! The formats of a report, and other people's text in them.

use serde_json::json;

use crate::support::*;

const HOSTILE: &str = r#"seed = 3
games = 100
[[event]]
name = "<h1>|#"
[[event]]
game = "parity"
[[bot]]
name = "=cmd|' /C calc'!A0"
builtin = "pattern"
[[bot]]
name = "</script><img src=x onerror=alert(1)>"
builtin = "random"
[[bot]]
name = "../up\u001b[31m\n*b* [a](b)"
command = "./program exit [3,5,6]"
"#;

fn hostile() -> Folder {
    let folder = Folder::with_program();
    folder.write("tournament.toml", HOSTILE);
    folder
}

#[test]
fn every_format_has_the_same_figures() {
    let (folder, play) =
        (Folder::new(), "run --bot pattern --bot perfect --bot random --seed 1 --games 100");
    let standings = &folder.events(play)[0]["standings"];
    let rows = csv_rows(&folder.run(&format!("{play} --format csv")).ok().out);
    for (standing, row) in items(standings).iter().zip(items(&rows)) {
        for key in ["wins", "blunders", "win_rate", "elo"] {
            near(&standing[key], row[key].as_str().unwrap().parse().unwrap(), 1e-9);
        }
    }
    let rate = format!("{:.1}%", standings[1]["win_rate"].as_f64().unwrap() * 100.0);
    for format in ["table", "markdown", "html"] {
        folder.run(&format!("{play} --format {format}")).ok().prints(&[&rate]);
    }
}

#[test]
fn names_and_output_stay_text() {
    let folder = hostile();
    let [table, markdown, html, csv] = ["table", "markdown", "html", "csv"].map(|format| {
        let outcome = folder.run(&format!("run --format {format} --bot-logs logs")).ok();
        assert!(!outcome.out.contains('\x1b') && !outcome.err.contains('\x1b'), "{format}");
        outcome.out
    });
    holds(&table, &[r"../up\u{1b}[31m\n*b*"]);
    holds(&markdown, &[r"## Event &lt;h1&gt;\|\#", r"\*b\* \[a\](b)", r"=cmd\|' /C"]);
    assert!(!html.contains("<img") && !html.contains("2J<b>") && !html.contains("<h1>|"));
    assert_eq!(csv_rows(&csv)[0]["bot"], "'=cmd|' /C calc'!A0");
    assert_eq!(folder.events("run")[0]["standings"][0]["bot"], json!("=cmd|' /C calc'!A0"));

    let logs: Vec<_> =
        folder.path("logs").read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert_eq!(logs, ["%2E.%2Fup%1B%5B31m%0A%2Ab%2A%20%5Ba%5D%28b%29.log"]);
}

#[test]
fn a_report_opens_with_the_winner_and_the_margin_of_each_event() {
    let folder = Folder::new();
    let events = r#"event = [{ name = "small", heaps = [2, 3] }, { name = "usual" }]"#;
    let bots = r#"bot = [{ builtin = "perfect" }, { builtin = "greedy" }]"#;
    folder.write("t.toml", format!("{events}\n{bots}"));
    for format in ["table", "markdown"] {
        let out = folder.run(&format!("run t.toml --exact --verbose --format {format}")).ok().out;
        let opening = &out[..out.find("last stone").unwrap()];
        let outcome = "Winner: perfect, with 100.0%; greedy has 0.0%.";
        holds(opening, &[&format!("Event small. {outcome} Event usual. {outcome}")]);
    }
    let level = "run --bot a=perfect --bot b=perfect --bot greedy";
    folder.run(&format!("{level} --exact")).ok().prints(&["75.0%; greedy has 0.0%."]);
    folder
        .run(level)
        .ok()
        .prints(&["a and b; the best has 75.0%. The results cannot tell them apart."]);
}

#[test]
fn a_replay_says_why_the_game_was_lost() {
    let folder = Folder::new();
    let bots = "--bot a=perfect --bot b=perfect --bot greedy --bot pattern-verbatim";
    folder.run(&format!("run {bots} --heaps 3,1,2 --games 2 --seed 1 --record r")).ok();
    for (choice, cause) in [
        ("--bot a --bot b --loss", "a made no mistake: the opening was lost for it already"),
        ("--bot pattern-verbatim --forfeit", "pattern-verbatim lost by a forfeit at move 1."),
        ("--bot greedy --bot a --blunder", "greedy threw the game away at move"),
    ] {
        folder.run(&format!("replay r {choice}")).ok().prints(&[cause]);
    }
}

#[test]
fn a_clean_sweep_gives_a_finite_bound_and_an_even_score_zero() {
    let folder = Folder::new();
    let sweep = &folder.events("run --bot perfect --bot greedy")[0]["standings"];
    assert_eq!(column(sweep, "elo_bound"), json!(["lower", "upper"]));
    assert!(sweep[0]["elo"].as_f64().unwrap() > 500.0);
    near(&folder.events("run --bot perfect --bot perfect")[0]["standings"][0]["elo"], 0.0, 1e-9);
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python and openpyxl"]
fn characters_that_xml_forbids_leave_a_workbook_readable() {
    let folder = Folder::new();
    folder.write("bot.py", r#"def choose(heaps): raise ValueError("a\uffff\ufffeb")"#);
    let read =
        "python3 -c 'import openpyxl; print(*openpyxl.load_workbook(\"b.xlsx\").active.values)'";
    let write = "referee compare bot.py --heaps 2,3 --format xlsx > b.xlsx";
    folder.shell(&format!("{write}; {read}")).ok().prints(&[r"a\\u{ffff}\\u{fffe}b"]);
}

#[test]
fn markdown_makes_no_link_or_mention_of_a_name() {
    let folder = Folder::new();
    folder.write("t.toml", r##"bot = [{ name = "@ann #1 a@b.org", builtin = "random" }, { name = "http://x.org WWW.y.org", builtin = "greedy" }]"##);
    let page = folder.run("run t.toml --format markdown").ok().out.replace('\\', "");
    assert!(["@ann", "#1", "@b", "://", "WWW."].iter().all(|live| !page.contains(live)), "{page}");
}

#[test]
fn long_names_can_be_told_apart() {
    let name = |id| format!("Participant_with_a_long_name_{id}_assignsubmission_file_and_more");
    let out = Folder::new()
        .run(&format!("run --bot {}=random --bot {}=greedy -v", name(1001), name(1002)))
        .ok()
        .out;
    let rows: Vec<&str> = out.lines().filter(|line| line.contains('…')).collect();
    assert!(
        rows.len() >= 4 && rows.iter().all(|row| row.contains("1_") || row.contains("2_")),
        "{out}"
    );
}
