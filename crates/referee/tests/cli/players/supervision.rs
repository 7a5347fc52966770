//! Holding bots to their limits, and blaming the right thing.

use serde_json::json;

use crate::support::*;

#[test]
fn a_death_after_an_answer_is_blamed_on_that_position_in_every_shard() {
    let folder = Folder::with_program();
    let run = "run --bot './program after [3,5,6]' --bot random --seed 1 --games 300";
    let whole = folder.json(run);
    let first = &whole["faults"][0]["first"];
    assert_eq!(first["position"], json!({"heaps": [3, 5, 6]}));
    folder.shell(first["reproduce"].as_str().unwrap()).exits(1).prints(&["at 3-5-6"]);
    for shard in 1..=3 {
        folder.run(&format!("{run} --shard {shard}/3 --record r{shard}")).ok();
    }
    assert_eq!(folder.events("report r1 r2 r3"), whole["events"]);
}

#[test]
fn a_late_death_is_never_blamed_on_another_position() {
    let folder = Folder::with_program();
    let found = folder
        .json("run --bot './program after-a-nap [3,5,7]' --bot random --games 20 -j1 --record r");
    let faults = folder
        .read("r")
        .lines()
        .filter(|line| line.contains(r#""type":"fault""#) && line.contains("[3,5,7]"))
        .count();
    assert!(faults >= 9);
    assert_eq!(found["faults"][0]["counts"]["crash"], faults);
}

#[test]
fn a_bot_has_time_to_save_and_hears_if_it_is_killed() {
    let folder = Folder::with_program();
    assert_eq!(folder.run("run --bot './program saver' --bot random --games 2").ok().err, "");
    assert!(folder.path("saved").exists());
    folder
        .run("run --bot './program daemon' --bot random --games 2")
        .ok()
        .warns(&["was killed, since it still ran 3s"]);
}

#[test]
fn a_changed_bot_stops_the_run() {
    let folder = Folder::new();
    folder.library("mine.so", "abort").library("new.so", "good");
    let running =
        folder.start("run --bot mine.so --bot random --games 1e9 --max-faults none --record r");
    wait_until("play has begun", || !folder.read("r").is_empty());
    folder.shell("mv new.so mine.so").ok();
    running.finish().refuses(&["mine.so changed during the run"]);
}

#[test]
fn limits_of_the_system_are_named() {
    let folder = Folder::new();
    folder
        .library("mine.so", "good")
        .script("writer", "#!/bin/sh\nexec head -c 99999 /dev/zero >big\n");
    folder.shell("ulimit -f 8; referee check mine.so").refuses(&["ulimit -f"]);
    folder.shell("ulimit -f 8; referee check ./writer").exits(1).prints(&["ulimit -f"]);
}

#[test]
#[cfg(target_os = "linux")]
fn an_ignored_sigchld_changes_nothing() {
    let check = "env --ignore-signal=CHLD referee check './program exit' --position 1,2,3";
    Folder::with_program().shell(check).exits(1).prints(&["exited with status 3"]);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_pool_of_processes_does_not_escape_the_clock() {
    let folder = Folder::new();
    let code = "import multiprocessing, time\ntable = b'x' * (200 << 20)\npool = multiprocessing.get_context('fork').Pool(4)\n\
        def choose(moves):\n    time.sleep(2.5)\n    return moves[0]";
    let found = folder
        .write("pool.py", code)
        .json("run --bot pool.py --bot random --heaps 3,1 --games 1 -j1 --memory 500MiB --seed 1");
    assert_eq!(found["faults"][0]["first"]["kind"], "timeout");
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_traceback_is_whole_and_a_dead_thread_is_named() {
    let folder = Folder::new();
    let code = "import queue, statistics, threading\ninput()\nprint('{\"ready\":true}', flush=True)\ninput()\n\
        def a(): b()\ndef b(): c()\ndef c(): d()\ndef d(): statistics.mean([])\n";
    folder
        .write("deep.py", format!("{code}a()"))
        .run("check deep.py --position 1,2,3")
        .exits(1)
        .prints(&["Traceback", "line 9, in <module>"]);
    folder.write(
        "thread.py",
        format!("{code}threading.Thread(target=a).start()\nqueue.Queue().get()"),
    );
    folder
        .run("check thread.py --position 1,2,3")
        .exits(1)
        .prints(&["after an exception in one of its threads", "line 5, in a"]);
}

#[test]
fn a_slow_way_out_is_still_told_by_its_status() {
    let folder = Folder::new();
    let busy = "timeout 0.7 sh -c 'while :; do :; done'";
    folder.script("bot", &format!("#!/bin/sh\nexec >&-\n{busy}\nexit 3\n"));
    folder.run("check ./bot").exits(1).prints(&["it exited with status 3"]);
}

#[test]
fn a_crash_that_comes_with_age_is_a_crash() {
    let folder = Folder::with_program();
    let found = folder.json("run --bot './program leak' --bot random --seed 1 --games 10 -j1");
    assert!(found["faults"][0]["counts"]["crash"].as_u64().unwrap() >= 4);
    folder.run("check './program leak' --game nim").exits(1).prints(&["no legal move", "SIGABRT"]);
}

#[test]
fn a_library_that_is_patched_in_place_stops_the_run() {
    let folder = Folder::new();
    let running = folder
        .library("mine.so", "good")
        .start("run --bot mine.so --bot random --games 1e9 --record r");
    wait_until("play has begun", || !folder.read("r").is_empty());
    folder.shell("echo patch >>mine.so").ok();
    running.finish().refuses(&["mine.so changed during the run"]);
}

#[test]
fn a_source_that_changes_while_it_is_built_is_not_cached() {
    let folder = Folder::new();
    folder
        .write("bot.c", C_BOT)
        .script("cc", "#!/bin/sh\n[ -e edit ] && sed -i 's/return move;/move.take = 99; &/' bot.c\nexec cc \"$@\"\n");
    let check = "CC=./cc referee check bot.c";
    folder
        .shell(&format!("cp bot.c kept; touch edit; {check}"))
        .exits(1)
        .prints(&["changed while it was being built"]);
    folder.shell(&format!("cp kept bot.c; rm edit; {check}")).ok();
}
