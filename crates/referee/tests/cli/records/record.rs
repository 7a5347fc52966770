//! Recording, resuming, reporting and replaying.

use std::fs;

#[cfg(unix)]
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::support::*;

const PLAY: &str = "run --bot pattern-verbatim --bot random --bot './program exit [3,5,6]' --games 40 --openings random";

fn with_fixture() -> Folder {
    let folder = Folder::new();
    folder.write("r", ishitori_testing::RECORD_V1);
    folder
}

fn game_lines(folder: &Folder) -> Vec<String> {
    let mut lines: Vec<String> = folder
        .read("r")
        .lines()
        .filter(|line| line.contains(r#""type":"game""#))
        .map(String::from)
        .collect();
    lines.sort();
    lines
}

/// Every later release must pass this with the same file.
#[test]
fn a_version_1_record_opens_whole() {
    let folder = with_fixture();
    let report = folder.json("report r");
    let summary = |event: &Value| {
        let columns =
            ["bot", "wins", "blunders", "forfeits"].map(|key| column(&event["standings"], key));
        json!([event["name"], event["complete"], columns])
    };
    assert_eq!(
        items(&report["events"]).iter().map(summary).collect::<Value>(),
        json!([
            [
                "3-5-7",
                true,
                [["pattern-verbatim", "lib", "壊れた"], [6, 3, 3], [0, 5, 5], [2, 0, 2]]
            ],
            ["parity", true, [["lib", "壊れた"], [1, 1], [0, 0], [0, 0]]]
        ])
    );
    assert_eq!(row(&report["faults"], "壊れた")["first"]["stderr"], "last words \x1b[2J<b>");
    assert_eq!(items(&folder.json("replay r --all")["games"]).len(), game_lines(&folder).len());
}

#[test]
fn a_record_that_passed_through_windows_opens() {
    let folder = with_fixture();
    let (expected, text) =
        (folder.events("report r"), format!("\u{feff}{}", folder.read("r").replace('\n', "\r\n")));
    assert_eq!(folder.write("r", &text).events("report r"), expected);
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(folder.write("r", utf16).events("report r"), expected);
}

#[test]
fn unknown_lines_are_skipped_and_damage_is_placed() {
    let folder = with_fixture();
    let (expected, good) = (folder.events("report r"), folder.read("r"));
    let later = good.replace(r#""type":"game","#, r#""type":"game","mood":1,"#)
        + "{\"type\":\"weather\"}\n";
    assert_eq!(folder.write("r", later).events("report r"), expected);

    let mut lines: Vec<&str> = good.lines().collect();
    lines[4] = &lines[4][..30];
    folder.write("r", lines.join("\n")).run("report r").refuses(&["r, line 5 is damaged"]);
    folder
        .write("r", good.replacen(r#""format":1"#, r#""format":2"#, 1))
        .run("report r")
        .refuses(&["format 2", "upgrade"]);
}

#[test]
fn a_report_needs_no_bot_and_equals_the_run() {
    let folder = Folder::with_program();
    let played = folder.json(&format!("{} --record r", PLAY.replace("40", "1200")));
    let kept = folder.read("r");
    folder.run(&format!("{PLAY} --record r")).refuses(&["never overwritten", "--resume"]);
    assert_eq!(folder.read("r"), kept);
    fs::remove_file(folder.path(&format!("program{EXE_SUFFIX}"))).unwrap();
    let report = folder.json("report r");
    assert_eq!((&report["events"], &report["faults"]), (&played["events"], &played["faults"]));
}

#[test]
fn a_record_cut_anywhere_resumes_to_the_same_games() {
    let folder = Folder::with_program();
    let expected = folder.events(&format!("{PLAY} --seed 5 --record r"));
    let (whole, games) = (fs::read(folder.path("r")).unwrap(), game_lines(&folder));
    let header = whole.iter().position(|&byte| byte == b'\n').unwrap();
    let edges = [0, 1, header - 1, header, header + 1, whole.len() - 1, whole.len()];
    for cut in (header..whole.len()).step_by(1009).chain(edges) {
        // With a whole header, the seed comes from the record.
        let seed = if cut < header { "--seed 5" } else { "" };
        let resumed =
            folder.write("r", &whole[..cut]).events(&format!("{PLAY} {seed} --record r --resume"));
        assert_eq!(
            (resumed, game_lines(&folder)),
            (expected.clone(), games.clone()),
            "cut at {cut}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_run_that_was_stopped_resumes_and_shuts_others_out_meanwhile() {
    let play = "run --bot './program slow' --bot random --games 20 --seed 1";
    let expected = Folder::with_program().events(play);
    for signal in [Signal::INT, Signal::KILL] {
        let folder = Folder::with_program();
        let running = folder.start(&format!("{play} --jobs 1 --record r"));
        wait_until("a game is recorded", || !game_lines(&folder).is_empty());
        running.signal(Signal::STOP);
        folder.run(&format!("{play} --record r --resume")).refuses(&["another run is writing r"]);
        running.signal(signal).signal(Signal::CONT);
        running.finish();
        assert!(game_lines(&folder).len() < 20);
        assert_eq!(folder.events(&format!("{play} --record r --resume")), expected);
        assert_eq!(game_lines(&folder).len(), 20);
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_an_error_that_can_be_resumed() {
    let (folder, play) = (Folder::new(), "run --bot random --bot greedy --seed 1");
    folder
        .shell(&format!("ulimit -f 20; referee {play} --record r"))
        .refuses(&["cannot write the record r", "--resume"]);
    assert_eq!(folder.events(&format!("{play} --record r --resume")), folder.events(play));
}

#[test]
fn resuming_refuses_a_changed_plan_or_bot() {
    let folder = Folder::new();
    let play = "run --bot mine.so --bot random --record r --resume";
    folder.library("mine.so", "good").run(&format!("{play} --seed 1")).ok();
    let kept = folder.read("r");
    folder
        .run(&format!("{play} --seed 2 --games 4"))
        .refuses(&["seed changed from `1` to `2`", "games changed from `1000` to `4`"]);
    folder.run(&format!("{play} --bot greedy")).refuses(&["bot `greedy` was added"]);
    folder
        .library("mine.so", "illegal")
        .run(play)
        .refuses(&["bot `mine`: fingerprint of its files changed"]);
    assert_eq!(folder.read("r"), kept);
    for (text, cause) in [
        ("a diary".into(), "no record"),
        (kept.replace('\n', "\r"), "CR alone"),
        (kept.replace('\n', " "), "header is damaged"),
    ] {
        folder.write("r", &text).run(play).refuses(&[cause]);
        assert_eq!(folder.read("r"), text);
    }
}

#[test]
fn a_bot_may_move_but_its_arguments_may_not_change() {
    let folder = Folder::with_program();
    let play = |command: &str| {
        folder.run(&format!("run --bot 'a={command}' --bot random --games 2 --record r --resume"))
    };
    play("./program good v1/model").ok();
    folder.copy(
        &folder.path(&format!("program{EXE_SUFFIX}")),
        &format!("elsewhere/program{EXE_SUFFIX}"),
    );
    play("elsewhere/program good v1/model").ok();
    play("./program good v2/model").refuses(&["v2/model"]);
}

#[test]
fn replay_picks_games_and_grades_their_moves() {
    let folder = Folder::new();
    folder.run("run --bot pattern-verbatim --bot perfect --opening 1,4,7 --opening 3,1,2 --opening 0,0,2 --games 6 --seed 1 --record r").ok();
    let numbers = |flags: &str| {
        let mut numbers: Vec<u64> = serde_json::from_value(column(
            &folder.json(&format!("replay r {flags}"))["games"],
            "number",
        ))
        .unwrap();
        numbers.sort_unstable();
        numbers
    };
    assert_eq!(numbers("--event nim"), [0, 1, 2, 3, 4, 5]);
    assert_eq!(numbers("--blunder"), [0]);
    assert_eq!(numbers("--forfeit"), [2]);
    assert_eq!(numbers("--bot perfect --loss"), [3, 4]);
    assert_eq!(numbers("--bot perfect --blunder"), [0; 0]);
    folder
        .run("replay r --blunder")
        .ok()
        .prints(&["1 pattern-verbatim 1-4-7 3 from C blunder 2 from C", "perfect wins"]);
    folder.run("replay r --bot prefect").refuses(&["did you mean `perfect`?"]);
}

#[test]
fn resuming_a_marked_record_rewrites_it_as_utf8() {
    let (folder, run) = (Folder::new(), "run --bot 乱=random --bot greedy --seed 1 --record r");
    let (expected, whole) = (folder.events(run), folder.read("r"));
    let half: String = "\u{feff}".chars().chain(whole.chars().take(whole.len() / 2)).collect();
    let utf16 = |bytes: fn(u16) -> [u8; 2]| half.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for saved in [half.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        folder.write("r", &saved).run(&format!("{run} --resume --games 10")).refuses(&["changed"]);
        assert_eq!(std::fs::read(folder.path("r")).unwrap(), saved);
        assert_eq!(folder.events(&format!("{run} --resume")), expected);
        assert!(folder.read("r").starts_with(r#"{"type":"header""#));
        assert_eq!(folder.events("report r"), expected);
    }
    folder.write("r", &utf16(u16::to_le_bytes)[2..]).run("report r").refuses(&["not UTF-8"]);
}
