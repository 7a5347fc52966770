//! The score, for bots whose answers alone would mislead. The bots are in tests/data/score.

use serde_json::{Value, json};

use crate::support::*;

fn bots() -> Folder {
    let folder = Folder::new();
    folder.copy_folder("crates/referee/tests/data/score", ".");
    folder
}

fn graded(folder: &Folder, args: &str) -> Value {
    folder.json(&format!("grade {args} --no-sandbox"))["bots"][0].take()
}

#[track_caller]
fn assert_within(interval: &Value, truth: f64) {
    let [low, high] = [0, 1].map(|end| interval[end].as_f64().unwrap());
    assert!(low < truth && truth < high, "{truth} is not in {interval}");
}

#[test]
fn the_score_is_the_mean_of_games_and_moves() {
    let folder = Folder::new();
    let found = folder.json("compare pattern");
    near(&found["score"], 0.881, 5e-4);
    near(&found["score_parts"]["games"], 7.0 / 9.0, 1e-12);
    near(&found["score_parts"]["moves"], 0.985, 5e-4);
    assert_eq!((&found["score_interval"], &found["exploitability"]), (&json!(null), &json!(1.0)));
    assert_eq!(found["against"][0]["first_interval"], json!(null));
    folder.run("compare pattern").ok().prints(&[
        "Score: 88.1%.",
        "Games: 77.8%",
        "Moves: 98.5%",
        "An opponent who knows this bot wins every game.",
    ]);
    folder.run("compare pattern --measure accuracy").ok().prints(&["Accuracy: 98.8%."]);

    let perfect = folder.json("compare perfect");
    assert_eq!((&perfect["score"], &perfect["exploitability"]), (&json!(1.0), &json!(0.0)));
    assert_eq!(folder.json("compare random")["score_parts"]["moves"], 0.0);
    // With one legal move everywhere, `random` is right everywhere too.
    assert_eq!(folder.json("compare random --heaps 6 --max-take 1")["score"], 1.0);
}

#[test]
fn a_spot_check_has_no_games_and_says_so() {
    let folder = Folder::new();
    let found = folder.json("compare pattern --positions 100");
    assert_eq!(found["score_parts"]["games"], json!(null));
    assert_eq!(found["score"], found["score_parts"]["moves"]);
    folder.run("compare pattern --positions 100").ok().prints(&["A spot check has no games"]);
}

#[test]
fn openings_replace_the_start() {
    let folder = Folder::new();
    let games = |openings: &str| {
        let file = format!("[[event]]\npoints = 1\nopenings = {openings}");
        folder.write("a.toml", file).json("compare pattern a.toml")["score_parts"]["games"].take()
    };
    // `pattern` throws 1-4-6 away, keeps 0-0-5, and wins 0-2-2 when it moves second.
    near(&games("[[1, 4, 6], [0, 0, 5], [0, 2, 2]]"), 2.0 / 3.0, 1e-12);
    assert_eq!(games("'all'"), games("'random'"));
    assert!((0.9..0.99).contains(&games("'all'").as_f64().unwrap()));
    folder.write(
        "a.toml",
        "[[event]]\npoints = 1\nheaps = [9]\ntakes = [2, 4]\nlast_stone = 'wins'\nopenings = [[4]]",
    );
    folder.run("compare random a.toml").refuses(&["reaches the opening 4", "enlarge the start"]);
}

#[test]
fn the_measure_is_that_of_the_flag_the_event_or_the_assignment() {
    let folder = Folder::new();
    let events = "[[event]]\npoints = 1\n[[event]]\npoints = 1\nmeasure = 'score'";
    folder.write("a.toml", format!("[assignment]\nmeasure = 'accuracy'\n{events}"));
    let found = folder.json("compare pattern");
    let scores =
        |flag| column(&folder.json(&format!("compare pattern a.toml {flag}"))["parts"], "score");
    assert_eq!(scores(""), json!([found["accuracy"], found["score"]]));
    assert_eq!(scores("--measure accuracy"), json!([found["accuracy"], found["accuracy"]]));
    folder.run("compare pattern --measure acuracy").refuses(&["did you mean `accuracy`"]);
    folder.write("a.toml", format!("measure = 'accuracy'\n{events}"));
    folder.run("compare pattern a.toml").refuses(&["under [assignment], or under [[event]]"]);
}

#[test]
fn no_fixed_reply_beats_perfect_in_one_heap() {
    let folder = Folder::new();
    let greedy = folder.json(&format!("compare greedy {ONE_HEAP}"));
    near(&greedy["against"][0]["second"], 1.0 / 81.0, 1e-12);
    let run = format!("run --bot greedy --bot perfect {ONE_HEAP} --seed 1");
    folder.run(&run).ok().prints(&["Winner: perfect"]);
}

#[cfg(unix)]
#[test]
fn c_that_seeds_itself_from_the_clock_gets_its_true_score() {
    let folder = bots();
    folder.write("hand_built.c", folder.read("clock.c") + ABI_AND_START);
    let include = repo("crates/bot/include");
    folder
        .shell(&format!("cc -shared -fPIC -I '{}' -o clock.so hand_built.c", include.display()))
        .ok();
    let compare = |bot| folder.json(&format!("compare {bot} {ONE_HEAP} --last-stone wins"));
    for found in [compare("clock.c"), compare("./clock.so")] {
        assert_eq!(found["chance"], "seeded");
        // It is right at the 6 won positions where it must take 1, and at half of the other 10.
        assert_within(&found["accuracy_interval"], 11.0 / 16.0);
        assert_within(&found["against"][0]["first_interval"], (2.0_f64 / 3.0).powi(5));
    }
    folder.write("unseeded.c", folder.read("clock.c").replace("srand(time(NULL));", ""));
    assert_eq!(compare("unseeded.c")["chance"], "seeded");
}

const ABI_AND_START: &str = "uint32_t ishitori_abi(void) { return ISHITORI_ABI; }
uint32_t ishitori_start(const ishitori_rules *rules, const char **why) { return ISHITORI_READY; }";

#[test]
fn a_program_that_reads_the_clock_is_not_taken_for_deterministic() {
    let folder = Folder::new();
    let program = |take: &str| {
        format!(
            r#"#include <stdio.h>
            #include <stdlib.h>
            #include <string.h>
            #include <time.h>
            int main(void) {{
                char line[999];
                for (int n = 0; fgets(line, sizeof line, stdin); n++, fflush(stdout)) {{
                    srand(time(NULL));
                    n ? printf("{{\"id\":%d,\"heap\":0,\"take\":%d}}\n", atoi(strstr(line, "\"id\":") + 5), {take})
                      : puts("{{\"ready\":true}}");
                }}
            }}"#
        )
    };
    folder.write("seeds.c", program("1 + rand() % 2"));
    folder.write("reads.c", program("1 + (int) (time(NULL) % 7)"));
    for bot in ["seeds.c", "reads.c"] {
        let found = folder.json(&format!("compare {bot} --heaps 9 --samples 4"));
        assert_eq!(found["chance"], "unseeded", "{bot}");
    }
}

#[test]
#[ignore = "needs Python and numpy"]
fn python_that_seeds_itself_from_the_clock_follows_the_seed() {
    let folder = Folder::new();
    for draw in [
        "random.seed(int(time.time())) or random.random()",
        "random.Random(time.time_ns()).random()",
        "numpy.random.seed(int(time.time())) or numpy.random.rand()",
        "numpy.random.default_rng(int(time.time())).random()",
    ] {
        let choose =
            format!("def choose(stones):\n    return stones % 4 or 1 if ({draw}) < 0.5 else 1");
        folder.write("bot.py", format!("import numpy, random, time\n{choose}"));
        let found = folder.json(&format!("compare bot.py {ONE_HEAP} --last-stone wins"));
        assert_eq!(found["chance"], "seeded", "{draw}");
        near(&found["accuracy"], 11.0 / 16.0, 0.08);
    }
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_stateful_bot_earns_what_it_earns_by_playing() {
    let folder = bots();
    let memo = graded(&folder, "memo_depth.py");
    assert!(memo["points"].as_f64().unwrap() < 50.0 && memo["against_perfect"] == 0.0, "{memo}");
    assert_eq!(folder.json("compare table_first_call.py")["score"], 1.0);
    let deep = "compare deep_recursion.py --heaps 1000 --max-take 3";
    folder.run(deep).ok().prints(&["Games: 0.0%", "It has a fault at the start, 1000."]);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn points_follow_the_games() {
    let folder = bots();
    let slip = graded(&folder, "opening_slip.py");
    near(&slip["points"], 49.6, 0.05);
    near(&slip["accuracy"], 166.0 / 167.0, 1e-12);
    assert_eq!(slip["parts"][0]["accuracy"], slip["accuracy"]);
    near(&graded(&folder, "opening_slip.py --measure accuracy")["points"], 99.4, 0.05);

    let complement = graded(&folder, &format!("complement.py {ONE_HEAP}"));
    assert!(complement["points"].as_f64().unwrap() > 50.0 && complement["against_perfect"] == 0.5);
    folder.run("handout --out handout").ok();
    assert_eq!(graded(&folder, "handout/bot.py")["points"], 0.0);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_sampled_figure_has_an_interval_and_is_no_fraction() {
    let folder = bots();
    let found = folder.json("compare loose_opening.py");
    near(&found["against"][0]["first"], 0.2, 0.04);
    assert_within(&found["against"][0]["first_interval"], 0.2);
    assert_within(&found["score_interval"], 0.597);
    let text = folder.run("compare loose_opening.py").ok().out;
    assert!(!text.contains('/'), "{text}");
    let duel = folder.json("duel loose_opening.py pattern --seed 1");
    assert_eq!((&duel["verdict"], &duel["openings"]), (&json!("b"), &json!("start")));
}

#[test]
#[ignore = "needs Python and Node"]
fn a_deterministic_function_is_asked_256_questions_even_with_a_timeout() {
    let python = "import sys\ndef choose(heaps):\n    print('asked', file=open('log', 'a'))
    while heaps == [1, 4, 6] and HANGS: pass\n    return heaps.index(max(heaps)), 1";
    let javascript = "function choose(heaps) { require('fs').appendFileSync('log', 'asked\\n');
    while (HANGS && String(heaps) === '1,4,6'); return [heaps.indexOf(Math.max(...heaps)), 1]; }";
    for (file, code) in [("bot.py", python), ("bot.js", javascript)] {
        for hangs in [0, 1] {
            let folder = Folder::new();
            folder.write(file, code.replace("HANGS", &hangs.to_string()));
            let found = folder.json(&format!("compare {file} --move-time 300ms"));
            assert_eq!((&found["chance"], &found["fault_count"]), (&json!("none"), &json!(hangs)));
            // After a timeout, the new process is asked about the start, and the position is tried
            // with one other seed.
            assert_eq!(folder.read("log").lines().count(), 256 + 2 * hangs, "{file}");
        }
    }
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_fault_that_does_not_repeat_is_said_to_depend_on_earlier_questions() {
    let folder = bots();
    let run = folder.json("run --bot counts_turns.py --bot pattern --seed 1");
    let command = run["faults"][0]["first"]["reproduce"].as_str().unwrap();
    let outcome = folder.reproduce(command).prints(&["depends on earlier questions"]);
    assert!(!outcome.out.contains("Passed"));
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn advice_says_only_what_the_answers_show() {
    let folder = bots();
    let habit = folder.json("compare avoids_zero.py --heaps 1,3,5,7")["habit"].take();
    assert!(!habit.to_string().contains("random"), "{habit}");
    for take in ["stones % 4 or min(stones, 2)", "min(stones % 4 or 1, 2)"] {
        folder.write("cap.py", format!("def choose(stones):\n    return {take}"));
        let outcome = folder.run("compare cap.py --heaps 30 --max-take 2 --last-stone wins").ok();
        outcome.prints(&["Fix this first: It plays as if a move took at most 3 stones."]);
    }
}

/// Only the bot and the busy processes share the core, and the limit is far from both its
/// processor time and its wall time. So this holds however busy the machine is.
#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Python and taskset"]
fn time_without_a_core_is_not_charged() {
    let folder = bots();
    folder.write(
        "thinks.py",
        folder.read("thinks.py").replace("(19,20)", "(20,)").replace("0.6", "0.3"),
    );
    let script = format!(
        "core=$(taskset -cp $$ | sed 's/.*[ ,-]//')
        for n in 1 2 3 4 5 6 7 8; do
            taskset -c $core timeout 120 sh -c 'while :; do :; done' >/dev/null 2>&1 &
            busy=\"$busy $!\"
        done
        trap 'kill $busy || true' EXIT
        taskset -c $core referee compare thinks.py {ONE_HEAP} --position 20 --samples 2 --format json"
    );
    assert_eq!(folder.shell(&script).ok().json()["answers"][0]["fault"], json!(null));
}
