//! Options and names on the command line.

use serde_json::json;

use crate::support::*;

#[test]
fn an_option_goes_to_the_bot_that_it_names() {
    let folder = Folder::new();
    folder.library("a.so", "good");
    folder.run("run --bot v1.5=a.so --bot a.so --option v1.5.depth=3 --option a.style=bold=yes --games 2 --bot-logs logs").ok();
    holds(&folder.read("logs/v1.5.log"), &[r#"{"depth":3}"#]);
    holds(&folder.read("logs/a.log"), &[r#"{"style":"bold=yes"}"#]);
    for (flags, words) in [
        ("--bot b=a.so --option depth=3", "a.depth=3"),
        ("--option b.depth=3", "no bot named `b`"),
        ("--option random.depth=3", "no options"),
        ("--option depth", "NAME.KEY=VALUE"),
    ] {
        folder.run(&format!("run --bot a.so {flags}")).refuses(&[words]);
    }
}

#[test]
fn a_baseline_has_a_name_and_options_of_its_own() {
    let folder = Folder::new();
    folder.copy(&montecarlo(), "mc.so");
    let found = folder.json("compare mc.so --baseline mc.so --samples 1 --option mc.playouts=30 --option mc-2.playouts=1");
    assert_eq!((&found["bot"], &found["baseline"]["bot"]), (&json!("mc"), &json!("mc-2")));
    assert!(
        found["baseline"]["mended_count"].as_u64() > found["baseline"]["broken_count"].as_u64()
    );
}

#[test]
fn every_bot_is_started_before_any_is_asked() {
    Folder::with_program()
        .run("compare './program hang' --move-time 1day --against gone.so")
        .refuses(&["gone.so does not exist"]);
}

#[test]
fn a_tournament_file_is_a_field() {
    let folder = Folder::new();
    folder.write("t/ann.c", C_BOT);
    folder.write(
        "t/t.toml",
        "event = [{ heaps = [2, 3] }]\nbot = [{ source = \"ann.c\" }, { builtin = \"perfect\" }]",
    );
    let rows = &folder.json("compare t/t.toml")["bots"];
    assert_eq!(
        (column(rows, "status"), &rows[0]["rules"]["heaps"]),
        (json!(["mistakes", "clean"]), &json!([2, 3]))
    );
    assert_eq!(
        column(&folder.json("check t/t.toml --game parity")["bots"], "games"),
        json!([["parity"], ["parity"]])
    );
}

#[test]
fn a_name_finds_its_file_in_either_unicode_form() {
    let folder = Folder::new();
    folder.write("class/Zoe\u{308}.c", C_BOT);
    assert_eq!(folder.json("check class/Zo\u{eb}.c")["bot"], "Zo\u{eb}");
    folder
        .run("run --bot-dir class --bot random --gauntlet Zo\u{eb} --option Zo\u{eb}.depth=1")
        .ok();
}

#[test]
fn check_respects_max_faults() {
    for (flags, answers) in
        [("", "3 of 3"), ("--max-faults 0", "1 of 1"), ("--max-faults 7", "8 of 8")]
    {
        Folder::with_program()
            .run(&format!("check './program exit' --game nim {flags}"))
            .exits(1)
            .prints(&[answers]);
    }
}
