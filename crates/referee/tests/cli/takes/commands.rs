//! Each command under these rules.

use serde_json::json;

use crate::support::*;

/// One heap and several, each kind of rule, and each meaning of the last stone.
pub const ALL_KINDS: [&str; 5] = [
    "--heaps 20 --takes 1,3,4",
    "--heaps 1,7,9 --takes 2,3 --last-stone wins",
    "--heaps 4,6 --takes 1,3,4",
    "--heaps 40 --max-take half --last-stone wins",
    "--heaps 1,4,6 --max-take half",
];

#[test]
fn played_recorded_and_exact_results_agree() {
    for rules in ALL_KINDS {
        let folder = Folder::new();
        let bots = "--bot perfect --bot random --bot greedy --bot pattern --bot exploit:greedy";
        let run = format!("run {bots} {rules} --seed 5 --games 2000 --openings all");
        let played = folder.events(&run);
        assert_eq!(column(&played[0]["skipped"], "bot"), json!(["pattern"]));
        assert_eq!(row(&played[0]["standings"], "perfect")["blunders"], 0);
        for shard in 1..=2 {
            folder.run(&format!("{run} --shard {shard}/2 --record {shard}")).ok();
        }
        assert_eq!(folder.events("report 1 2"), played);
        folder.run("replay 1 --limit 1").ok().prints(&["take"]);

        let exact = folder.events(&format!("{run} --exact"));
        for computed in items(&exact[0]["standings"]) {
            let counted = row(&played[0]["standings"], computed["bot"].as_str().unwrap());
            near(&counted["win_rate"], computed["win_rate"].as_f64().unwrap(), 0.03);
        }
    }
}

#[test]
fn a_duel_and_a_comparison_tell_perfect_from_greedy() {
    for rules in ALL_KINDS {
        let folder = Folder::new();
        assert_eq!(folder.json(&format!("duel perfect random {rules} --seed 1"))["verdict"], "a");
        assert_eq!(folder.json(&format!("compare perfect {rules}"))["accuracy"], 1.0);
        let text = folder.run(&format!("compare greedy {rules}")).ok().out;
        let page = folder.run(&format!("compare greedy {rules} --format html")).ok().out;
        assert!(!(text + &page).contains("nim-sum"), "{rules}");
    }
}

#[test]
fn a_large_game_is_spot_checked() {
    for rule in ["--takes 2,5,6", "--max-take half"] {
        let rules = format!("--heaps 1e6,1e6,1e6 {rule} --last-stone wins");
        let perfect = Folder::new().json(&format!("compare perfect {rules}"));
        assert_eq!((&perfect["method"], &perfect["accuracy"]), (&json!("spot"), &json!(1.0)));
        let greedy = Folder::new().json(&format!("compare greedy {rules}"));
        let smallest = items(&greedy["mistakes"][0]["position"]["heaps"]);
        assert!(smallest.iter().all(|held| held.as_u64().unwrap() < 20), "{smallest:?}");
    }
}

#[test]
fn a_person_is_offered_only_legal_takes() {
    let rules = "--heaps 1,6 --takes 2,5 --last-stone wins";
    Folder::new().feed(&format!("play {rules}"), "y\na\nb\n3\n5\n").ok().prints(&[
        "Take 2 or 5 stones from one heap. Whoever cannot move loses.",
        "Which heap (B)?",
        "Heap A holds too few stones",
        "How many from B (2 or 5)?",
        "not one of the allowed takes",
        "You win!",
    ]);
    Folder::new().feed("play --heaps 9 --max-take half", "y\na5\nhint\n").ok().prints(&[
        "more than half of the 9",
        "Hint: take 2 from A. That leaves 7 stones, a losing size.",
    ]);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn an_assignment_may_have_these_rules_as_parts() {
    let folder = Folder::new();
    let part =
        |name, rule| format!("[[event]]\nname = '{name}'\nheaps = [30]\n{rule}\npoints = 50\n");
    folder.write("lab.toml", part("set", "takes = [1, 3, 4]") + &part("half", "max_take = 'half'"));
    let knows = |losing| {
        format!("def choose(stones, moves):\n    return max(moves, key=lambda move: {losing})")
    };
    let set = "(stones - move[1]) % 7 in (1, 3)";
    let half = "bin(stones - move[1] + 1).count('1') == 1";
    folder.write("class/set.py", knows(set.to_owned()));
    folder.write(
        "class/both.py",
        knows(format!("{set} if takes else {half}")).replace("moves)", "moves, takes)"),
    );
    let graded = folder.json("grade class lab.toml --out out --no-sandbox");
    assert_eq!(row(&graded["bots"], "both")["points"], 100.0);
    let parts = &row(&graded["bots"], "set")["parts"];
    assert!(parts[0]["points"] == 50.0 && parts[1]["points"].as_f64().unwrap() < 25.0, "{parts}");
}
