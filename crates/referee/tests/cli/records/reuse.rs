//! Building on earlier records, and telling when that would mislead.

use crate::support::*;

const PAIR: &str = "run --bot random --bot greedy --seed 1 --games 40";

#[test]
fn reuse_plays_only_what_is_new_and_gives_the_fresh_result() {
    let folder = Folder::with_program();
    let field = "--bot random --bot mine.c --bot './program illegal [3,5,6]'";
    folder
        .write("mine.c", C_BOT)
        .run(&format!("run {field} --seed 7 --games 100 --record old"))
        .ok();
    let old = folder.read("old");
    for (index, (more, reused)) in [
        ("--games 100 --bot greedy", 300),
        ("--games 500", 300),
        ("--games 20", 60),
        ("--heaps 3,5,8", 0),
        ("--games 100", 100),
    ]
    .into_iter()
    .enumerate()
    {
        if index == 4 {
            folder.write(
                "mine.c",
                C_BOT.replace(
                    "return move;",
                    "move.take += turn->heaps[move.heap] > 2; return move;",
                ),
            );
        }
        let found = folder
            .run(&format!(
                "run {field} {more} --reuse old --reuse old --record new{index} --format json"
            ))
            .ok();
        let (found, fresh) = (
            found.warns(&[&format!("reused {reused} games")]).json(),
            folder.json(&format!("run {field} {more} --seed 7")),
        );
        assert_eq!(
            (&found["events"], &found["faults"]),
            (&fresh["events"], &fresh["faults"]),
            "{more}"
        );
        assert_eq!(folder.events(&format!("report new{index}")), fresh["events"]);
    }
    assert_eq!(folder.read("old"), old);
    folder
        .run(&format!("run {field} --reuse old --seed 8"))
        .ok()
        .warns(&["reused 0 games", "seed"]);
}

#[test]
fn a_bot_that_keeps_state_is_warned_of() {
    let folder = Folder::with_program();
    for (mode, is_warned) in [("moody", true), ("good", false)] {
        let run = format!("run --bot './program {mode}' --bot random --seed 1");
        folder.run(&format!("{run} --record {mode}.jsonl")).ok();
        for again in ["--resume --record", "--reuse"] {
            assert_eq!(
                folder
                    .run(&format!("{run} {again} {mode}.jsonl"))
                    .ok()
                    .err
                    .contains("answers differently now"),
                is_warned
            );
        }
    }
}

#[cfg(unix)]
#[test]
fn resuming_sees_what_has_changed_and_nothing_else() {
    let folder = Folder::with_program();
    folder.script("logger", "#!/bin/sh\necho started >>\"$1\"\nexec ./program good\n");
    folder
        .write("v1/model/weights", "1")
        .write("v2/model/weights", "2")
        .write("table", "1")
        .write("old.log", "");
    let run = |args: &str, record: &str| {
        let command = format!("--bot me='./logger {args}' --option x=0.9452706955539223");
        folder.run(&format!("{PAIR} {command} --resume --record {record}"))
    };
    for log in ["new.log", "old.log"] {
        (0..3).for_each(|_| drop(run(&format!("{log} table"), &format!("{log}.jsonl")).ok()));
    }
    folder.write("table", "2");
    run("new.log table", "new.log.jsonl").refuses(&["its file `table` changed"]);
    run(&format!("log {}", folder.path("v1/model").display()), "r").ok();
    run(&format!("log {}", folder.path("v2/model").display()), "r").refuses(&["v2/model"]);
}

#[test]
fn copies_of_a_game_count_once_and_alike_in_any_order() {
    let folder = Folder::with_program();
    // With one job, the first game is on the second line.
    folder.run(&format!("{PAIR} --jobs 1 --record a")).ok();
    assert_eq!(folder.json("report a a"), folder.json("report a"));
    let mut lines: Vec<String> = folder.read("a").lines().map(String::from).collect();
    let mut game: serde_json::Value = serde_json::from_str(&lines[1]).unwrap();
    (game["moves"], game["end"], game["winner"]) =
        (serde_json::json!([]), "timeout".into(), game["second"].clone());
    lines[1] = game.to_string();
    folder.write("b", lines.join("\n")).run("report a b").ok().warns(&[
        "conflict",
        "game 1 of",
        "b, line 2",
    ]);
    assert_eq!(folder.events("report a b"), folder.events("report b a"));
}

#[cfg(unix)]
#[test]
fn a_record_that_was_altered_is_named_as_such() {
    let folder = Folder::new();
    folder.run(&format!("{PAIR} --record a")).ok();
    folder.write(
        "edited",
        folder.read("a").replacen(
            r#""opening":{"heaps":[3,5,7]}"#,
            r#""opening":{"heaps":[3,5,6]}"#,
            1,
        ),
    );
    folder
        .run("report edited")
        .refuses(&["line 2", "its opening is 3-5-6, where the plan has 3-5-7"]);
    folder.shell("gzip -k a; referee report a.gz").refuses(&["compressed with gzip"]);
    let header: serde_json::Value =
        serde_json::from_str(folder.read("a").lines().next().unwrap()).unwrap();
    folder.write("pretty", format!("{header:#}")).run("report pretty").refuses(&["pretty-printed"]);

    (1..=2).for_each(|shard| {
        drop(folder.run(&format!("{PAIR} --shard {shard}/2 --record s{shard}")).ok())
    });
    folder
        .shell("head -c 2000 s1 | cat - s2 >joined; referee report joined")
        .ok()
        .warns(&["cut short is joined", "command of shard 1/2 again"]);
}

#[cfg(unix)]
#[test]
fn joined_shards_of_two_versions_are_refused() {
    let folder = Folder::with_program();
    for shard in 1..=2 {
        folder.script("mine", &format!("#!/bin/sh\nexec ./program good # {shard}\n"));
        folder.run(&format!("{PAIR} --bot ./mine --shard {shard}/2 --record s{shard}")).ok();
    }
    folder
        .shell("cat s1 s2 >joined; referee report joined")
        .refuses(&["joined, line", "its file `mine` changed"]);
}

#[cfg(unix)]
#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn reuse_plays_again_whatever_may_have_changed() {
    let folder = Folder::new();
    let code = "import os\nlast = os.path.exists('book.txt') or 'LAST' in os.environ\n\
        def choose(moves):\n    open('log.txt', 'a').close()\n    return moves[-last]";
    let run = "referee run --bot mine --bot random --seed 1 --games 100 --format json";
    folder.write("mine/bot.py", code).shell(&format!("{run} --record old")).ok();
    for (change, reused) in [("true;", 100), ("LAST=1", 0), ("touch mine/book.txt;", 0)] {
        let [found, fresh] =
            ["--reuse old", ""].map(|flag| folder.shell(&format!("{change} {run} {flag}")).ok());
        let found = found.warns(&[&format!("reused {reused} games")]);
        assert_eq!(found.json()["events"], fresh.json()["events"], "{change}");
    }
}
