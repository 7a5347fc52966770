//! Bots that misbehave lose one game each time, and spoil nothing else.

use serde_json::{Value, json};

use crate::support::*;

/// `random` leads a bot to 3-5-6 in a few of these games.
fn report(folder: &Folder, bot: &str, flags: &str) -> Value {
    folder.json(&format!(
        "run --bot bad='{bot}' --bot random --seed 4 --games 100 --memory 64MiB {flags}"
    ))
}

/// Only faults that wait for the clock get a short one.
fn clock(mode: &str) -> &'static str {
    if ["hang", "late"].contains(&mode) { "--move-time 300ms" } else { "--move-time 30s" }
}

fn scores_like_an_illegal_move(
    folder: &Folder,
    bot: impl Fn(&str) -> String,
    cases: &[(&str, &str, &str)],
) {
    let expected = report(folder, &bot("illegal"), "");
    let forfeits = &row(&expected["events"][0]["standings"], "bad")["forfeits"];
    assert!((2..10).contains(&forfeits.as_u64().unwrap()), "{forfeits}");
    for &(mode, kind, detail) in cases {
        let found = report(folder, &bot(mode), clock(mode));
        assert_eq!(found["events"], expected["events"], "{mode}");
        let faults = row(&found["faults"], "bad");
        assert_eq!(&faults["counts"][kind], forfeits, "{mode}: {faults:#}");
        assert_eq!(faults["first"]["position"], json!({"heaps": [3, 5, 6]}));
        holds(faults["first"]["detail"].as_str().unwrap(), &[detail]);
    }
}

#[test]
fn a_program_forfeits_only_the_game_at_fault() {
    scores_like_an_illegal_move(
        &Folder::with_program(),
        |mode| format!("./program {mode} [3,5,6]"),
        &[
            ("segfault", "crash", "SIGSEGV"),
            ("abort", "crash", "SIGABRT"),
            ("exit", "crash", "status 3"),
            ("orphan", "crash", "status 3"),
            ("close", "crash", "closed its output"),
            ("hang", "timeout", "within 300ms"),
            ("late", "timeout", "within 300ms"),
            ("hog", "memory", "64.0 MiB"),
            ("debug", "garbled", "thinking..."),
            ("no-id", "garbled", "no \"id\""),
            ("huge", "illegal", "4294967297"),
            ("give-up", "garbled", "gave up with the error `lost my table`"),
            ("after", "crash", "status 3, just after it had answered"),
            ("endless", "garbled", "64 KiB"),
        ],
    );
}

#[test]
fn a_library_forfeits_only_the_game_at_fault() {
    let folder = Folder::new();
    let build = |mode: &str| {
        folder.library(&format!("{mode}.so"), mode);
        format!("{mode}.so")
    };
    scores_like_an_illegal_move(
        &folder,
        build,
        &[
            ("segfault", "crash", "SIGSEGV"),
            ("abort", "crash", "SIGABRT"),
            ("exit", "crash", "status 3"),
            ("hang", "timeout", "within 300ms"),
            ("hog", "memory", "64.0 MiB"),
        ],
    );
}

#[test]
fn harmless_habits_cost_nothing() {
    let folder = Folder::with_program();
    let expected = report(&folder, "./program good", "");
    for bot in ["./program windows", "./program repeat", "./program flood [3,5,6]"] {
        assert_eq!(report(&folder, bot, "--bot-logs logs")["events"], expected["events"], "{bot}");
    }
    let log = folder.read("logs/bad.log");
    assert!(log.len() <= 1 << 20 && log.ends_with("at 1 MiB]\n"), "{}", log.len());
    folder.run("run --bot './program repeat' --games 2").ok().warns(&["repeated an id"]);
}

#[test]
fn the_report_has_the_evidence_and_a_command_that_reproduces_it() {
    let folder = Folder::with_program();
    let out =
        folder.run("run --bot './program exit [3,5,6]' --bot random --seed 3 --games 100").ok();
    let out = out
        .prints(&["crash). First at 3-5-6, with seed", "status 3", r"stderr| last words \u{1b}[2J"])
        .out;
    let command = out.lines().find_map(|line| line.trim().strip_prefix("reproduce: ")).unwrap();
    folder.shell(command).exits(1).prints(&["at 3-5-6, it exited with status 3"]);
}

#[test]
fn too_many_restarts_disqualify_and_illegal_moves_do_not() {
    let folder = Folder::with_program();
    let run = |more: &str| {
        folder.events(&format!(
            "run --bot random --bot greedy --seed 3 --games 100 --max-faults 1 {more}"
        ))
    };
    let (with, without) = (run("--bot './program exit [3,5,6]'"), run(""));
    assert_eq!(column(&with[0]["disqualified"], "bot"), json!(["program"]));
    assert_eq!(
        (&with[0]["standings"], &with[0]["pairings"]),
        (&without[0]["standings"], &without[0]["pairings"])
    );
    assert_eq!(row(&run("--bot './program illegal'")[0]["standings"], "program")["forfeits"], 200);
}

#[test]
fn a_bot_that_never_reads_blocks_nothing() {
    let found =
        report(&Folder::with_program(), "./program deaf", "--move-time 50ms --max-faults 1");
    assert_eq!(found["faults"][0]["first"]["kind"], "timeout");
    assert_eq!(column(&found["events"][0]["disqualified"], "bot"), json!(["bad"]));
}

#[test]
fn neither_starting_nor_waiting_in_line_is_charged_to_a_move() {
    let folder = Folder::with_program();
    assert_eq!(report(&folder, "./program sleepy", "--move-time 300ms")["faults"], json!([]));
    // Some 40 requests are sent at once, and together take far longer than the limit.
    folder.run("check './program slow' --heaps 2,3 --move-time 300ms").ok();
    folder
        .run("run --bot './program mute' --start-time 100ms")
        .refuses(&["within 100ms", "--start-time"]);
    folder.run("run --bot random --games 2 --jobs 1000").ok().warns(&["--jobs 1000 is more than"]);
}

#[test]
fn programs_that_cannot_start_each_get_their_reason() {
    let folder = Folder::with_program();
    folder
        .write("plain.sh", "#!/bin/sh\n")
        .script("alien", "#!/no/such/interpreter\n")
        .script("dos", "#!/bin/sh\r\n");
    folder.run("run --bot ./plain.sh --bot ./alien --bot ./dos --bot 'cmd:no-such-runtime x' --bot './program broken'").refuses(&[
        "5 bots cannot start",
        "chmod +x",
        "the interpreter of `./alien` is missing",
        "Windows line ends",
        "`no-such-runtime` was not found on the PATH",
        "no Q-table",
    ]);
}
