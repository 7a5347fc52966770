//! How many processes there are, and that none is left behind.

use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use crate::support::*;

fn is_running(pid: &Pid) -> bool {
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", pid.as_raw_nonzero()));
    stat.is_ok_and(|stat| !stat.contains(") Z "))
}

/// A wrapper script, whose child has a child that leaves the process group.
fn with_wrapper() -> Folder {
    let folder = Folder::with_program();
    folder.script("wrapper", "#!/bin/sh\n./program daemon\necho done >&2\n");
    folder
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_outlives_a_normal_end_or_an_error() {
    for (more, status) in [("", 0), ("--bot gone.so", 2)] {
        let folder = with_wrapper();
        folder.run(&format!("run --bot ./wrapper --bot random {more}")).exits(status);
        assert!(folder.pids().len() >= 2 && !folder.pids().iter().any(is_running));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_ends_every_process_and_leaves_partial_results() {
    for signal in [Signal::INT, Signal::TERM] {
        let folder = with_wrapper();
        let running =
            folder.start("run --bot ./wrapper --bot random --games 1e9 --record r --format json");
        wait_until("a game is over", || folder.read("r").contains("\"winner\""));
        running.signal(signal);
        let event = &running.finish().exits(130).json()["events"][0];
        assert_eq!(
            (&event["complete"], column(&event["standings"], "forfeits")),
            (&json!(false), json!([0, 0]))
        );
        assert_eq!(event, &folder.events("report r")[0]);
        assert!(!folder.pids().iter().any(is_running));
    }
}

#[test]
fn an_interruption_does_not_wait_for_a_bot_or_score_its_game() {
    let folder = Folder::with_program();
    let running =
        folder.start("run --bot './program hang' --bot random --move-time 1day --record r");
    wait_until("play has begun", || !folder.read("r").is_empty());
    running.signal(Signal::INT);
    running.finish().exits(130).prints(&["PARTIAL", "No game counts"]);
}

#[test]
#[cfg(target_os = "linux")]
fn bots_die_with_a_killed_referee() {
    let folder = Folder::with_program();
    let running = folder
        .start("run --bot './program deaf' --bot random --move-time 1day --jobs 1 --record r");
    wait_until("play has begun", || !folder.read("r").is_empty());
    assert!(folder.pids().iter().any(is_running));
    running.signal(Signal::KILL);
    wait_until("the bots are gone", || !folder.pids().iter().any(is_running));
}

#[test]
fn time_in_which_the_referee_was_stopped_is_no_timeout() {
    let folder = Folder::with_program();
    let running = folder.start("run --bot './program slow' --bot random --games 16 --move-time 300ms --record r --format json");
    wait_until("play has begun", || !folder.read("r").is_empty());
    running.signal(Signal::STOP);
    sleep(Duration::from_millis(700));
    running.signal(Signal::CONT);
    assert_eq!(running.finish().ok().json()["faults"], json!([]));
}

#[test]
fn a_field_that_fits_the_cap_loses_no_process() {
    for (flags, most) in [("--jobs 2", 40), ("--jobs 16 --max-processes 24", 24)] {
        let folder = Folder::with_program();
        let events = folder
            .events(&format!("run --games 20 {flags}{}", " --bot './program good'".repeat(20)));
        assert_eq!(events[0]["complete"], true);
        assert!((20..=most).contains(&folder.pids().len()), "{}", folder.pids().len());
    }
}

#[test]
fn a_signal_that_reaches_the_bots_first_forfeits_nothing() {
    let folder = Folder::with_program();
    let running = folder.start("run --bot './program deaf' --bot random --move-time 1day --jobs 1 --record r --format json");
    wait_until("play has begun", || !folder.read("r").is_empty());
    kill_process(folder.pids()[0], Signal::TERM).unwrap();
    sleep(Duration::from_millis(20));
    running.signal(Signal::TERM);
    assert_eq!(running.finish().exits(130).json()["faults"], json!([]));
}

#[test]
#[cfg(target_os = "linux")]
fn memory_is_counted_once_and_with_orphans() {
    let folder = Folder::with_program();
    folder.run("check './program sharer' --position 3,5,7 --memory 64MiB").ok();
    folder
        .run("check './program hider' --position 3,5,7 --memory 32MiB")
        .exits(1)
        .prints(&["more than 32.0 MiB"]);
}

#[test]
#[cfg(target_os = "linux")]
fn orphans_that_have_ended_are_cleared_away() {
    let folder = Folder::with_program();
    let running =
        folder.start("run --bot './program litter' --bot random --games 1e6 --jobs 1 --record r");
    wait_until("it has made hundreds of moves", || folder.read("r").lines().count() > 100);
    let id = running.pid().as_raw_nonzero();
    let orphans = std::fs::read_to_string(format!("/proc/{id}/task/{id}/children")).unwrap();
    assert!(orphans.split_whitespace().count() < 150, "{orphans}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_library_restarts_after_the_referee_was_replaced() {
    let folder = Folder::installed();
    folder.library("crashy.so", "abort");
    let run =
        "bin/referee run --bot crashy.so --bot random --games 8000 --max-faults none --record r";
    folder
        .shell(&format!("{run} & until [ -s r ]; do sleep 0.01; done; rm bin/referee; wait $!"))
        .ok()
        .prints(&["8,000 games"]);
}

#[test]
fn a_hundred_bots_finish_with_few_descriptors() {
    let bots = " --bot './program good'".repeat(100);
    let outcome = Folder::with_program()
        .shell(&format!("ulimit -n 256; referee run --games 2 --jobs 2 --format json{bots}"));
    let report = outcome.ok().json();
    assert_eq!((&report["events"][0]["games"], &report["faults"]), (&json!(9900), &json!([])));
}
