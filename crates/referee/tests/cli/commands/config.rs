//! Tournament files and flags, good and bad.

use serde_json::json;

use crate::support::*;

const BOTS: &str =
    "[[bot]]\nbuiltin = \"perfect\"\n[[bot]]\nname = \"乱数\"\nbuiltin = \"random\"\n";

#[test]
fn a_file_means_the_same_however_it_was_saved() {
    let folder = Folder::new();
    let clean =
        format!("seed = 1\ngames = 100\n[[event]]\ngame = \"nim\"\nheaps = [3, 5, 8]\n{BOTS}");
    let expected = folder.write("t.toml", &clean).events("run t.toml");
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect();
    for variant in [
        windows.clone().into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        clean.replace("nim", "Nim").replace("perfect", "Perfect").into_bytes(),
        clean.replace("[3, 5, 8]", "\"3-5-8\"").replace("100", "1e2").into_bytes(),
    ] {
        assert_eq!(folder.write("t.toml", variant).events("run t.toml"), expected);
    }
    for flags in [
        "--heaps 3,5,8 --games 1_00",
        "--heaps 3-5-8 --games 1e2",
        "--heaps '3 5 8' --games 100",
        "--heaps 3 5 8 --games 100",
    ] {
        assert_eq!(
            folder.events(&format!("run --seed 1 --bot perfect --bot 乱数=random {flags}")),
            expected
        );
    }
}

#[test]
fn a_bad_file_is_refused_at_its_line_with_a_fix() {
    let folder = Folder::new();
    for (text, line, phrase) in [
        ("games = = 3", 1, "help:"),
        ("seed = 1\ngmaes = 10", 2, "did you mean `games`?"),
        ("move_time = 500", 1, "\"500ms\""),
        ("heaps = [1, 2]", 1, "under [[event]]"),
        ("[[event]]\ngame = “nim”", 2, "curly quotes"),
        ("[[event]]\ngame = \"parity\"\nstones = 28", 3, "make the total odd"),
        ("[[event]]\nheaps = [2000000]", 2, "1,000,000"),
        ("[[event]]\nopenings = [[9, 9, 9]]", 2, "larger"),
        ("[[event]]\nbots = [\"perfcet\"]", 2, "did you mean `perfect`?"),
        ("[[event]]\nbots = [\"perfect\"]", 1, "fewer than two bots"),
        ("[[bot]]\nlibrary = \"C:\\Users\\me\\bot.dll\"", 2, "Windows path"),
        ("[[bot]]\ncommand = \"bots\\bot.py\"", 2, "Windows path"),
        ("[[bot]]\nname = \"乱数\"\nbuiltin = \"greedy\"", 7, "duplicate name"),
    ] {
        folder
            .write("t.toml", format!("{text}\n{BOTS}"))
            .run("run t.toml")
            .refuses(&[&format!("t.toml:{line}:"), phrase]);
    }
    folder
        .write("t.toml", "[bot]\nbuiltin = \"random\"")
        .run("run t.toml")
        .refuses(&["t.toml:1:", "[[bot]]"]);
    folder.write("t.toml", "#".repeat(5 << 20)).run("run t.toml").refuses(&["4 MiB"]);
    folder
        .write("t.toml", format!("[[bot]]\nsource = 'mod6'\n{BOTS}"))
        .run("run t.toml")
        .refuses(&["`builtin = \"mod6\"`"]);
    folder.run("run absent.toml").refuses(&["absent.toml"]);
}

#[test]
fn a_bad_flag_is_named() {
    let folder = Folder::new();
    for (flags, phrases) in [
        ("--games -5", ["--games", "limit"]),
        ("--games 1e13", ["--games", "1,000,000,000,000"]),
        ("--stones 26", ["--stones", "odd"]),
        ("--game chess", ["--game", "`parity`"]),
        ("--game parity --heaps 3,5", ["--heaps", "`nim`"]),
        ("--memory 512", ["--memory", "no unit"]),
        ("--bot pattren", ["--bot", "`pattern`"]),
        ("--heaps 999,999,999 --openings all", ["10 million", "--openings random"]),
        ("--game parity --gauntlet pattern", ["`pattern` does not play", "three heaps"]),
    ] {
        folder.run(&format!("run --bot pattern --bot random {flags}")).refuses(&phrases);
    }
}

#[test]
fn a_bot_given_as_the_wrong_kind_of_thing_is_told_the_right_one() {
    let folder = Folder::new();
    folder.write("mine/bot.c", "int x;").write("json.py", "").library("c.so", "good");
    for (args, help) in [
        ("run json.py", "write --bot before it"),
        ("run --bot lib:json.py", "as a `source`"),
        ("run --bot cmd:c.so", "as a `library`"),
        ("run --bot mine/bot.c", "has neither `ishitori_choose` nor `main`"),
    ] {
        folder.run(args).refuses(&[help]);
    }
}

#[test]
fn flags_win_over_the_file() {
    let folder = Folder::new();
    folder.write(
        "tournament.toml",
        format!("games = 10\n[[event]]\ngames = 20\n[[event]]\ngame = \"parity\"\n{BOTS}"),
    );
    assert_eq!(column(&folder.events("run"), "games"), json!([20, 10]));
    assert_eq!(column(&folder.events("run --games 4"), "games"), json!([4, 4]));
    folder.run("run --stones 5").refuses(&["--event"]);
    assert_eq!(folder.events("run --event parity --stones 5")[0]["rules"]["stones"], 5);
    assert_eq!(
        column(&folder.events("run tournament.toml --bot greedy"), "games"),
        json!([60, 30])
    );
}

#[test]
fn paths_start_at_the_file_and_may_hold_anything() {
    let folder = Folder::with_program();
    folder
        .copy(
            &folder.path(&format!("program{EXE_SUFFIX}")),
            &format!("大会 1/my bots/ボット{EXE_SUFFIX}"),
        )
        .library("大会 1/my bots/a b.so", "good");
    folder.write(
        "大会 1/t.toml",
        r#"games = 2
        bot = [{ library = "my bots/a b.so" }, { command = ["my bots/ボット", "good"] }, { command = "'./my bots/ボット' good" }]"#,
    );
    let events = folder.events("run '大会 1/t.toml'");
    assert_eq!(column(&events[0]["standings"], "bot"), json!(["a b", "ボット", "ボット-2"]));
    assert!(folder.path("大会 1/pids").exists());
}

#[test]
fn text_that_is_not_utf8_is_named_as_the_cause() {
    let folder = Folder::new();
    let unmarked: Vec<u8> = BOTS.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [&unmarked[..], b"[[bot]]\nname = \"Zo\xeb\"\nbuiltin = \"random\""] {
        folder.write("t.toml", bytes).run("run t.toml").refuses(&["t.toml:", "not UTF-8"]);
    }
    folder.write("t.toml", [b"# Zo\xeb\n", BOTS.as_bytes()].concat());
    folder.run("run t.toml").ok().warns(&["not UTF-8"]).prints(&["Winner: perfect"]);
}

#[test]
fn a_file_without_a_tournament_says_what_it_lacks() {
    for (text, words) in [
        ("", "t.toml is empty"),
        ("games = 4", "enters no bots"),
        (&format!("```toml\n{BOTS}```"), "Markdown fence"),
    ] {
        Folder::new().write("t.toml", text).run("run t.toml").refuses(&[words]);
    }
}
