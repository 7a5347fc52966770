//! Loading library bots.

use serde_json::json;

use crate::support::*;

#[test]
fn all_that_cannot_be_loaded_is_named_before_the_first_game() {
    let folder = Folder::new();
    folder.write(
        "text.so",
        "hello, this is no library at all, only some text of a fair length, really",
    );
    folder.library("future.so", "future").library("half.so", "no-choose");
    let run = "run --bot random --bot greedy --bot gone.so --bot text.so --bot future.so --bot half.so --record r";
    folder.run(run).refuses(&[
        "4 bots cannot start",
        "gone.so does not exist",
        "`text`: it cannot be loaded as a library (",
        "`future`: it has interface version 99",
        "ishitori_choose",
        "--keep-going",
    ]);
    assert!(!folder.path("r").exists());
    let events = folder.events(&format!("{run} --keep-going"));
    assert_eq!(column(&events[0]["skipped"], "bot"), json!(["future", "gone", "half", "text"]));
    assert_eq!(events[0]["games"], 1000);
}

#[test]
fn namesakes_and_twins_stay_separate_bots() {
    let folder = Folder::new();
    folder.library("a/bot.so", "good").library("b/bot.so", "illegal");
    let events =
        folder.events("run --bot a/bot.so --bot a/bot.so --bot b/bot.so --opening 3,5,6 --games 2");
    let forfeits =
        ["bot", "bot-2", "bot-3"].map(|bot| &row(&events[0]["standings"], bot)["forfeits"]);
    assert_eq!(json!(forfeits), json!([0, 0, 2]));
}

#[test]
fn a_library_gets_its_options_and_may_print_or_decline() {
    let folder = Folder::new();
    folder.library("chatty.so", "chatty").library("picky.so", "parity");
    folder.write("t.toml", r#"bot = [{ library = "chatty.so", options = { depth = 3 } }, { library = "picky.so" }, { builtin = "random" }]"#);
    let event = &folder.events("run t.toml --bot-logs logs")[0];
    assert_eq!(row(&event["standings"], "chatty")["forfeits"], 0);
    assert_eq!(event["skipped"], json!([{"bot": "picky", "reason": "only parity"}]));
    holds(&folder.read("logs/chatty.log"), &[r#"options: {"depth":3}"#, r#"{"id":1}"#]);
}

#[test]
fn the_examples_play_legally_under_rules() {
    let folder = Folder::new();
    folder
        .compile("bots/c/bot.c", "c.so", &["-std=c99", "-pedantic"])
        .copy(&montecarlo(), "rust.so");
    for rules in [
        "--game nim",
        "--heaps 9,0,40 --max-take 3 --last-stone wins",
        "--game parity --winner odd",
    ] {
        let run = |jobs| {
            folder.events(&format!(
                "run --bot c.so --bot rust.so --games 60 --seed 1 --jobs {jobs} {rules}"
            ))
        };
        let events = run(1);
        assert_eq!(column(&events[0]["standings"], "forfeits"), json!([0, 0]));
        assert_eq!(events[0]["standings"][0]["bot"], "rust");
        assert_eq!(events, run(2));
    }
    folder.run(r#"compare rust.so --options '{"playouts":0}'"#).refuses(&["playouts must be"]);
}
