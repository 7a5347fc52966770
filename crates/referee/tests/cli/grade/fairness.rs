//! What must not move a grade: luck, names, the machine's load, a parameter that is not used.

use serde_json::{Value, json};

use super::{grade, page};
use crate::support::*;

const GAME: &str = "--heaps 21 --max-take 3";
const PERFECT: &str = "def choose(stones): return (stones - 1) % 4 or 1";
const TAKES_ONE: &str = "def choose(stones): return 1";
const RANDOM: &str = "import random\ndef choose(moves): return random.choice(moves)";
const COPYCAT: &str =
    "def choose(stones, last_move): return min(last_move[1] if last_move else 1, stones - 1)";

fn class(bots: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    for (name, code) in bots {
        folder.write(&format!("class/{name}.py"), code);
    }
    folder
}

/// What a row says of the bot's play.
fn figures(row: &Value) -> Vec<Value> {
    let keys = ["status", "score", "against_perfect", "against_random", "place", "chance"];
    keys.iter().map(|key| row[key].clone()).collect()
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn bots_that_play_alike_share_a_place() {
    let unused = "def choose(stones, last_move): return (stones - 1) % 4 or 1";
    let folder = class(&[
        ("a", PERFECT),
        ("b", RANDOM),
        ("c", unused),
        ("d", RANDOM),
        ("e", PERFECT),
        ("f", TAKES_ONE),
    ]);
    let rows = grade(&folder, &format!("class {GAME}"));
    assert_eq!(column(&rows, "place"), json!([1, 4, 1, 4, 1, 6]));
    assert_eq!(column(&rows, "same_play"), json!([1, 2, 1, 2, 1, null]));
    assert_eq!(figures(&rows[2]), figures(&rows[0]));
    holds(&page(&folder, &rows[0]), &["Place 1 of 6", "shared with 2 other bots"]);
    holds(&folder.read("out/index.html"), &["computed from the bots"]);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn where_games_are_played_no_name_changes_a_figure() {
    let codes = [COPYCAT, PERFECT, COPYCAT, RANDOM, PERFECT];
    let graded = |names: [&str; 5], flag: &str| {
        let folder = class(&Vec::from_iter(names.into_iter().zip(codes)));
        let rows = grade(&folder, &format!("class {GAME} {flag}"));
        holds(&folder.read("out/index.html"), &["play 200 games"]);
        names.map(|name| figures(row(&rows, name)))
    };
    let plain = graded(["a", "b", "c", "d", "e"], "");
    assert_eq!(plain, graded(["z", "y", "x", "w", "v"], "--anonymous"));
    assert_eq!(plain[0], plain[2]);
    assert_eq!(plain[1], plain[4]);
    assert!(plain.iter().flatten().all(|figure| !figure.is_null()), "{plain:?}");
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn in_a_game_too_large_to_compute_equals_still_share_a_place() {
    let other_perfect = "def choose(stones): return (stones - 1) % 4 or min(2, stones - 1)";
    let folder = class(&[("a", PERFECT), ("b", other_perfect), ("c", PERFECT)]);
    let rows = grade(&folder, "class --heaps 20005 --max-take 3 --games 4");
    assert_eq!(column(&rows, "place"), json!([1, 1, 1]));
    assert_eq!(column(&rows, "same_play"), json!([1, null, 1]));
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn randomness_that_cannot_be_seeded_is_marked() {
    let secret = "import secrets\ndef choose(moves): return secrets.choice(moves)";
    let memory = "calls = []\ndef choose(moves):\n    calls.append(1)\n    return moves[len(calls) % len(moves)]";
    let folder = class(&[("a", TAKES_ONE), ("b", RANDOM), ("c", secret), ("d", memory)]);
    let rows = grade(&folder, &format!("class {GAME}"));
    assert_eq!(column(&rows, "chance"), json!(["none", "seeded", "unseeded", "unseeded"]));
    holds(&page(&folder, &rows[2]), &["may not repeat"]);
    assert!(!page(&folder, &rows[1]).contains("may not repeat"));
    folder.run("compare class/c.py").ok().prints(&["different answers to the same question"]);
}

#[cfg(unix)]
#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_bot_that_a_classmate_holds_up_has_no_fault() {
    let folder = Folder::new();
    // `hog` holds a lock for as long as it runs, and outlasts the first process of `victim`.
    let prelude = format!(
        "import fcntl, os, time\nos.chdir({:?})\n\
         def wait_for(name):\n    while not os.path.exists(name): time.sleep(0.01)\n",
        folder.path("")
    );
    let hog = "lock = open('lock', 'w')\nfcntl.flock(lock, fcntl.LOCK_EX)\nopen('locked', 'w')\n\
               wait_for('held up')\nfcntl.flock(open('alive'), fcntl.LOCK_EX)\n";
    let victim = "wait_for('locked')\nalive = open('alive', 'w')\n\
                  def choose(stones):\n    if stones == 8:\n        \
                  fcntl.flock(alive, fcntl.LOCK_EX)\n        open('held up', 'w')\n        \
                  fcntl.flock(open('lock'), fcntl.LOCK_EX)\n    return (stones - 1) % 4 or 1";
    let hangs =
        "def choose(stones):\n    while stones == 8: pass\n    return (stones - 1) % 4 or 1";
    folder
        .write("class/hangs.py", hangs)
        .write("class/hog.py", format!("{prelude}{hog}{PERFECT}"))
        .write("class/victim.py", format!("{prelude}{victim}"));
    let rows = &folder.json(&format!("grade class {GAME} --out out --no-sandbox -j 3"))["bots"];
    assert_eq!(column(rows, "status"), json!(["faults", "clean", "clean"]));
    assert_eq!(column(rows, "faults"), json!([1, 0, 0]));
    assert_eq!(column(rows, "place"), json!([3, 1, 1]));
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_submission_past_its_time_budget_is_partial_and_is_told_why() {
    let slow = "import time\ndef choose(moves):\n    time.sleep(0.1)\n    return moves[0]";
    let folder = class(&[("slow", slow)]);
    let rows = grade(&folder, "class --time-budget 500ms");
    assert_eq!(rows[0]["status"], "partial");
    assert!(rows[0]["score"].as_f64().unwrap() <= 5.0 / 188.0);
    holds(rows[0]["detail"].as_str().unwrap(), &["time budget of 500ms", "--time-budget"]);
    holds(
        &page(&folder, &rows[0]),
        &["Fix this first: It is too slow. Each submission has 500ms", "count as wrong"],
    );
    folder.run("grade class --out out --time-budget 5").refuses(&["--time-budget", "no unit"]);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_submission_may_save_files_beside_itself() {
    let saves = "import os\nassert not os.path.exists('table.txt')\nopen('table.txt', 'w')\n\
                 open(os.path.join(os.path.dirname(__file__), 'plot.png'), 'w')\n\
                 open('data.txt', 'a').write('more')\nopen(__file__, 'a').write('oops')\n";
    let then_fails = "def choose(stones):\n    if stones == 5: os._exit(1)\n    \
                      if stones == 9: raise ValueError\n    return (stones - 1) % 4 or 1";
    let folder = Folder::new();
    folder
        .write("class/ann/bot.py", format!("{saves}{PERFECT}\n"))
        .write("class/ann/data.txt", "data")
        .write("class/bo.py", format!("{saves}{then_fails}\n"));
    let contents = || folder.contents("class");
    let before = contents();
    for flag in [if has_sandbox() { "" } else { "--no-sandbox" }, "--no-sandbox"] {
        let rows = &folder.json(&format!("grade class {GAME} --out out {flag}"))["bots"];
        assert_eq!(column(rows, "score"), json!([1.0, 1.0]), "{rows:#}");
        assert_eq!(column(rows, "faults"), json!([0, 2]));
        assert_eq!(rows[0]["entry"]["notes"], json!([]));
        let feedback = page(&folder, &rows[1]);
        assert!(feedback.contains("ValueError") && !feedback.contains("ishitori-"));
        assert_eq!(contents(), before);
        assert!(folder.names(".tmp").is_empty());
    }
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_bot_that_uses_the_last_move_is_ranked_by_its_answers_without_a_restart() {
    let counting = format!("import sys; print('started', file=open(LOG, 'a'))\n{COPYCAT}");
    let folder = class(&[("perfect", PERFECT), ("one", TAKES_ONE)]);
    folder.write("class/copy.py", counting.replace("LOG", &format!("{:?}", folder.path("log"))));
    let rows = folder.json(&format!("grade class {GAME} --out out --no-sandbox"))["bots"].take();
    assert_eq!(folder.read("log").lines().count(), 2, "only its comparison starts it");
    assert_eq!(row(&rows, "perfect")["place"], 1);
    assert!(row(&rows, "copy")["place"].is_u64() && row(&rows, "copy")["score_interval"].is_null());
}

/// The bot sleeps, so its budget covers the first rounds and not all the others on any machine.
#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn games_count_against_the_budget_and_cost_a_slow_bot_only_its_place() {
    let slow = "import time\ndef choose(stones, last_move):\n    time.sleep(0.02)
    return min(4 - last_move[1], stones - 1) if last_move else 1";
    let folder = class(&[("perfect", PERFECT), ("one", TAKES_ONE), ("slow", slow)]);
    let command =
        format!("grade class {GAME} --out out --no-sandbox --time-budget 6s --format json");
    let outcome =
        folder.run(&command).ok().warns(&["the grades are written", "`slow` has no place"]);
    let rows = outcome.json()["bots"].take();
    assert_eq!(column(&rows, "place"), json!([2, 1, null]));
    assert_eq!(rows[2]["status"], "mistakes");
    assert!(rows[2]["points"].as_f64().unwrap() >= 50.0 && rows[2]["score_interval"].is_array());
    holds(&page(&folder, &rows[2]), &["rest on fewer samples"]);
}

#[test]
fn the_default_budget_allows_the_whole_time_of_a_move_at_every_position() {
    for (flags, budget) in [("", 5), ("--move-time 3s", 15), (GAME, 2)] {
        let folder = Folder::new();
        folder.run(&format!("handout --out out {flags}")).ok();
        holds(
            &folder.read("out/README.md"),
            &[&format!("{budget} minutes for all its answers together")],
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_spare_process_gives_the_grade_that_a_new_process_gives() {
    let memo = "memo = {}\ndef choose(n):\n    return memo.setdefault(n % 2, (n - 1) % 4 or 1)";
    // This one is perfect only if it finds the file that an earlier question has written.
    let in_file = "import os\ndef choose(n):\n    if n == 17: open('seen', 'w').close()\n    \
                   return (n - 1) % 4 or 1 if os.path.exists('seen') or n != 15 else 1";
    let look = "open('/proc/self/status').close()";
    let waits = "import os\ntry:\n    while True: os.wait()\nexcept ChildProcessError: pass";
    let locks = "import fcntl\nown = open(__file__)\nfcntl.flock(own, fcntl.LOCK_EX)";
    // Only in a spare is the parent not the leader of the process group.
    let tells = "import os\ndef choose(n):\n    \
                 return 1 if n == 20 and os.getppid() != os.getpgrp() else (n - 1) % 4 or 1";
    let bots = [
        ("memo", memo),
        ("in_file", in_file),
        ("random", RANDOM),
        ("looks_at_load", &format!("{look}\n{PERFECT}")),
        ("looks_at_moves", &format!("def choose(n):\n    {look}\n    return (n - 1) % 4 or 1")),
        ("waits", &format!("{waits}\n{PERFECT}")),
        ("locks", &format!("{locks}\n{PERFECT}")),
    ];
    if !has_sandbox() {
        return;
    }
    let folder = class(&bots);
    folder.write("class/tells.py", tells);
    let graded = |flags| {
        folder.json(&format!("grade class --heaps 20 --max-take 3 --start-time 3s {flags}"))["bots"]
            .take()
    };
    let (with_spare, without) = (graded("--out a"), graded("--out b --no-sandbox"));
    for (bot, _) in bots {
        assert_eq!(figures(row(&with_spare, bot))[..2], figures(row(&without, bot))[..2], "{bot}");
        assert_eq!(row(&with_spare, bot)["chance"], row(&without, bot)["chance"], "{bot}");
    }
    assert_eq!(row(&with_spare, "in_file")["chance"], "unseeded");
    for bot in ["looks_at_load", "looks_at_moves", "waits", "locks", "tells"] {
        assert_eq!(row(&with_spare, bot)["status"], "clean", "{bot}");
    }
}
