//! Tournaments of built-ins.

use serde_json::json;
use unicode_width::UnicodeWidthStr;

use crate::support::*;

const THREE: &str = "run --bot pattern --bot perfect --bot random --seed 1";

#[cfg(unix)]
#[test]
fn the_shipped_tournament_tells_its_story() {
    let folder = Folder::installed();
    let events = &folder.shell("bin/referee run --games 200 --format json").ok().json()["events"];
    near(&pairing(&events[0], "pattern", "perfect")["first_win_rate"], 7.0 / 9.0, 0.13);
    assert_eq!(row(&events[1]["standings"], "mod6")["blunders"], 0);
    assert_eq!(column(&events[1]["skipped"], "bot"), json!(["pattern"]));
    assert_eq!(
        column(&events[2]["standings"], "bot"),
        json!(["perfect", "pattern", "montecarlo", "random"])
    );
}

#[test]
fn a_library_that_is_not_built_says_how_to_build_it() {
    let folder = Folder::new();
    folder.write("tournament.toml", r#"bot = [{ library = "unbuilt" }, { builtin = "random" }]"#);
    folder.run("run").refuses(&["`unbuilt`", "cargo build", "-p unbuilt"]);
}

#[test]
fn an_empty_folder_gets_the_default_tournament() {
    Folder::new().run("run --games 20").ok().warns(&["default tournament"]).prints(&[
        "Event 3-5-7",
        "Event parity",
        "Seed ",
    ]);
}

/// Records are resumed with this mapping, so these figures may never change.
#[test]
fn a_seed_gives_the_same_games_in_every_release() {
    let folder = Folder::new();
    let wins = |rules: &str| {
        let event = &folder.events(&format!(
            "run --bot random --bot random --seed 357 --games 2000 --openings random {rules}"
        ))[0];
        json!([column(&event["pairings"], "first_wins"), column(&event["standings"], "blunders")])
    };
    assert_eq!(
        json!([wins("--game nim"), wins("--game parity")]),
        json!([[[508, 514], [1980, 1986]], [[521, 496], [2026, 2051]]])
    );
}

#[test]
fn jobs_and_other_entrants_change_no_game() {
    let folder = Folder::new();
    for openings in ["start", "all", "random"] {
        let run = |more: &str| {
            folder.events(&format!("{THREE} --games 3000 --openings {openings} {more}"))
        };
        let (alone, joined) = (run("--jobs 1"), run("--bot greedy"));
        assert_eq!(alone, run("--jobs 5"));
        for pairing in items(&alone[0]["pairings"]) {
            assert!(items(&joined[0]["pairings"]).contains(pairing), "{pairing}");
        }
    }
    assert_ne!(folder.events(THREE), folder.events(&THREE.replace("seed 1", "seed 2")));
}

#[test]
fn games_are_rounded_up_to_whole_rounds() {
    let folder = Folder::new();
    for (flags, each_seat) in [
        ("--games 5", 3),
        ("--games 5 --openings random", 3),
        ("--games 377 --openings all", 376),
        ("--games 7 --opening 1,4,7 --opening 2,2,0 --opening 3,5,7", 6),
    ] {
        let events = folder.events(&format!("run --bot greedy --bot perfect {flags}"));
        assert_eq!(
            column(&events[0]["pairings"], "games"),
            json!([each_seat, each_seat]),
            "{flags}"
        );
    }
}

#[test]
fn every_move_is_checked_and_graded() {
    let folder = Folder::new();
    let standing = |bot: &str, opening: &str| {
        let events =
            folder.events(&format!("run --bot {bot} --bot perfect --games 20 --opening {opening}"));
        let standing = row(&events[0]["standings"], bot);
        ["wins", "blunders", "forfeits"].map(|key| standing[key].as_u64().unwrap())
    };
    assert_eq!(standing("pattern", "1,4,7"), [0, 10, 0]);
    assert_eq!(standing("pattern-fixed", "1,4,7"), [10, 0, 0]);
    assert_eq!(standing("pattern-verbatim", "3,1,2")[2], 10);

    let all = folder.events("run --bot perfect --bot perfect --openings all --games 2");
    assert_eq!(column(&all[0]["pairings"], "first_wins"), json!([167, 167]));
}

#[test]
fn a_lone_bot_runs_a_gauntlet_against_the_built_ins_that_play() {
    let event = &Folder::new().events("run --bot me=greedy --game parity --games 2")[0];
    assert_eq!(items(&event["standings"]).len(), 7);
    assert_eq!(items(&event["pairings"]).len(), 12);
    assert!(
        items(&event["pairings"]).iter().all(|row| row["first"] == "me" || row["second"] == "me")
    );
}

#[test]
fn repeated_games_are_pointed_out() {
    let folder = Folder::new();
    let run = |flags: &str| {
        folder.run(&format!("run --bot mod6 --bot greedy --game parity {flags}")).ok()
    };
    run("").prints(&["2 distinct in the first 1,000"]);
    run("-v").prints(&[
        "2 distinct in the first 1,000",
        "--openings all",
        "moves first wins the start",
    ]);
    assert!(!run("--openings all").out.contains("distinct"));
}

#[test]
fn forty_japanese_names_fit_eighty_columns_without_colour() {
    let bots: String =
        (0..40).map(|n| format!(" --bot 石取りゲームのとても長い名前のボット{n}=random")).collect();
    let out = Folder::new().run(&format!("run --games 4{bots}")).ok().out;
    assert!(!out.contains('\x1b'));
    assert_eq!(out.lines().find(|line| line.width() > 80), None);
}

#[test]
fn played_rates_converge_on_computed_ones() {
    let folder = Folder::new();
    for flags in [
        "",
        "--openings all",
        "--openings random",
        "--opening 1,4,7 --opening 3,3,3",
        "--game parity --bot mod6-low --openings random",
    ] {
        let exact = &folder.events(&format!("{THREE} --exact {flags}"))[0];
        let played = &folder.events(&format!("{THREE} --games 20000 {flags}"))[0];
        assert_eq!(
            (&exact["method"], &exact["pairings"][0]["games"]),
            (&json!("exact"), &json!(null))
        );
        assert_eq!(items(&exact["pairings"]).len(), 6);
        for (exact, played) in items(&exact["pairings"]).iter().zip(items(&played["pairings"])) {
            near(&played["first_win_rate"], exact["first_win_rate"].as_f64().unwrap(), 0.02);
        }
    }
}

#[test]
fn computed_rates_mark_sampled_bots_and_have_no_games_to_keep() {
    let folder = Folder::with_program();
    let run = format!("{THREE} --exact --bot './program good'");
    let event = &folder.events(&run)[0];
    near(&pairing(event, "pattern", "perfect")["first_win_rate"], 7.0 / 9.0, 1e-12);
    assert_eq!(pairing(event, "pattern", "perfect")["method"], "exact");
    assert_eq!(pairing(event, "program", "perfect")["method"], "sampled");
    folder.run(&run).ok().prints(&["is sampled"]);
    folder.run(&format!("{run} -v")).ok().prints(&["program 0.0* 0.0* 40.1* -"]);
    folder.run(&format!("{run} --record r")).refuses(&["--record"]);
    folder.run(&format!("{run} --shard 1/2")).refuses(&["--shard"]);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let folder = Folder::new();
    for command in [
        THREE,
        "bots",
        "compare random --all",
        "solve --stones 99999 --table",
        "completions bash",
        "play",
    ] {
        assert_eq!(folder.start(command).close_output().finish().ok().err, "", "{command}");
    }
}

#[test]
fn a_closed_pipe_hides_no_failed_verdict() {
    for command in ["compare greedy --heaps 20,20,20 --all --strict", "check pattern-verbatim"] {
        Folder::new().start(command).close_output().finish().exits(1);
    }
}

#[test]
fn every_command_has_examples_and_completions() {
    let folder = Folder::new();
    let completions = folder.run("completions fish").ok().out;
    for command in [
        "run",
        "compare",
        "solve",
        "play",
        "bots",
        "new",
        "check",
        "report",
        "replay",
        "completions",
    ] {
        folder
            .run(&format!("{command} --help"))
            .ok()
            .prints(&["Examples:", &format!("referee {command}")]);
        assert!(completions.contains(&format!("\"{command}\"")), "{command}");
    }
    assert_eq!(items(&folder.json("bots")["bots"]).len(), 9);
}

#[test]
fn the_page_says_so_if_a_bot_never_lost() {
    let page = |flags| {
        let run = format!("run --bot pattern --games 20 --seed 1 --format html {flags}");
        Folder::new().run(&run).ok().out
    };
    assert_eq!(page("--bot exploit:pattern").matches("It lost no game.").count(), 1);
    assert_eq!(page("--bot pattern").matches("It lost no game.").count(), 0);
}
