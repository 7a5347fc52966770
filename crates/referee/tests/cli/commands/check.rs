//! `referee check`.

use serde_json::json;

use crate::support::*;

#[test]
fn a_good_bot_passes_every_step_in_each_game_that_it_plays() {
    let folder = Folder::with_program();
    let found = folder.json("check './program good'");
    assert_eq!(found["games"], json!(["nim", "parity"]));
    assert_eq!(column(&found["steps"], "status"), json!(["ok"; 10].to_vec()));
    folder.run("check './program parity'").ok().prints(&["declines nim (only parity)", "Passed."]);
    folder.run("check './program good' --heaps 1000000,1000000,9").ok();
    folder
        .run("check pattern --position 1,4,7 --seed 1")
        .ok()
        .prints(&["at 1-4-7, it takes 3 from C"]);
}

#[test]
fn each_beginners_mistake_fails_its_step_with_a_hint() {
    let folder = Folder::with_program();
    for (mode, step, hint) in [
        ("broken", "starts", "no Q-table"),
        ("parity", "games", "--game"),
        ("debug", "legal", "print debugging to stderr"),
        ("no-id", "legal", "copy the request's \"id\""),
        ("from-one", "legal", "heaps count from 0"),
        ("whole-heap", "legal", "taking the last stone is illegal"),
        // The C runtime of Wine flushes before it reads.
        #[cfg(unix)]
        ("unflushed", "time", "not flushed"),
        ("hang [3,5,7]", "time", "endless loop"),
        ("gulp", "ahead", "one line at a time"),
    ] {
        let check = format!("check './program {mode}' --game nim --move-time 300ms");
        folder.run(&check).exits(1).prints(&[hint, "Failed."]);
        let found = folder.run(&format!("{check} --format json")).exits(1).json();
        let failed = items(&found["steps"]).iter().filter(|step| step["status"] == "failed");
        assert_eq!(failed.map(|step| &step["step"]).collect::<Vec<_>>(), [step], "{mode}");
    }
}

#[test]
fn a_move_that_depends_on_the_past_is_only_a_warning() {
    Folder::with_program()
        .run("check './program moody' --game nim")
        .ok()
        .prints(&["draw all random numbers from the seed", "with a warning"]);
}

#[cfg(unix)]
#[test]
fn a_class_gets_a_row_for_each_bot() {
    let folder = Folder::new();
    folder
        .library("class/ann.so", "good")
        .library("class/bo.so", "abort")
        .write("class/cy", "#!/bin/sh\n");
    let rows = csv_rows(&folder.run("check --bot-dir class --format csv").exits(1).out);
    assert_eq!(column(&rows, "passed"), json!(["true", "false", "false"]));
    assert_eq!(column(&rows, "legal"), json!(["ok", "failed", "skipped"]));
    folder.run("check --bot-dir class").exits(1).prints(&[
        "SIGABRT",
        "chmod +x",
        "1 of 3 bots passed",
    ]);
}
