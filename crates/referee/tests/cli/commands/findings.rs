//! Why a bot loses: accuracy, findings, spot checks and the opponent who knows it.

use serde_json::{Value, json};

use crate::support::*;

fn mutant(folder: &Folder, may: &str, more: &[&str], flags: &str) -> Value {
    folder.compile(
        "crates/referee/tests/bots/mutant.c",
        "m.so",
        &[&[format!("-DMAY=({may})").as_str()], more].concat(),
    );
    folder.json(&format!("compare m.so --samples 1 {flags}"))
}

#[test]
fn accuracy_is_as_published() {
    let folder = Folder::with_program();
    for (bot, expected) in [
        ("pattern", 165.0 / 167.0),
        ("greedy", 0.335329),
        ("random", 0.203166),
        ("random --game parity", 0.369907),
        ("'./program illegal'", 0.0),
    ] {
        near(&folder.json(&format!("compare {bot}"))["accuracy"], expected, 1e-6);
    }
}

#[test]
fn one_slip_gives_one_rule_with_exact_counts() {
    let folder = Folder::new();
    for (may, flags, words) in [
        ("heap != 2", "", "every winning move is in heap C"),
        ("take <= 3", "", "every winning move takes at least 4 stones"),
        ("take != held", "", "every winning move empties a heap"),
        ("heap == 0", "--heaps 4,6,6,2", "no winning move is in heap A"),
        ("total < 12", "", "at least 12 stones are left"),
        ("total % 3 != 1", "--heaps 7,7,7", "1 more than a multiple of 3"),
        ("turn->heaps[1] != 4", "", "heap B holds exactly 4 stones"),
        (
            "total % 2 || turn->heaps[0] < 3",
            "--heaps 6,6,6",
            "an even number of stones is left and heap A holds at least 3",
        ),
        ("take != 2", "--heaps 60 --max-take 3", "takes exactly 2"),
        ("take < 4", "--game parity", "winning move takes exactly 4"),
        ("mine % 2 == 0", "--game parity", "it holds an odd number"),
        ("total > 9 || theirs % 2", "--game parity", "at most 9 stones are left"),
    ] {
        let found = mutant(&folder, may, &[], &format!("--all {flags}"));
        let [finding] = items(&found["findings"]) else { panic!("{may}: {:#}", found["findings"]) };
        holds(finding["text"].as_str().unwrap(), &[words]);
        assert_eq!(finding["mistakes"], found["mistake_count"], "{may}");
        assert!(items(&column(&found["mistakes"], "position")).contains(&finding["example"]));
    }
    let found = mutant(&folder, "turn->heaps[1] != 4", &[], "");
    let won = |a: u32, c: u32| a ^ 4 ^ c != 0;
    assert_eq!(
        found["findings"][0]["positions"],
        (0..4).flat_map(|a| (0..8).filter(move |&c| won(a, c))).count()
    );
}

#[test]
fn a_bot_that_plays_by_other_rules_is_told_which() {
    let folder = Folder::new();
    assert_eq!(
        mutant(&folder, "1", &["-DGOAL=ISHITORI_LAST_WINS"], "")["plays_as"]["last_stone"],
        "wins"
    );
    folder.run("compare m.so -v").ok().prints(&[
        "makes mistakes only where exactly one heap holds more than one stone",
        "as if the last stone won",
    ]);
    assert_eq!(
        mutant(&folder, "1", &["-DGOAL=ISHITORI_ODD_WINS"], "--game parity")["plays_as"]["winner"],
        "odd"
    );
    assert_eq!(mutant(&folder, "take <= 3", &[], "")["plays_as"], Value::Null);
    assert_eq!(folder.json("compare greedy --heaps 21 --max-take 3")["plays_as"], Value::Null);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_bot_that_plays_to_lose_gets_no_finding_that_says_nothing() {
    let folder = Folder::new();
    folder.write(
        "bot.py",
        "def choose(stones):\n    return 2 if stones % 4 == 2 and stones > 2 else 1",
    );
    let compare = "compare bot.py --heaps 21 --max-take 3";
    assert_eq!(folder.json(compare)["findings"], json!([]));
    folder.run(compare).ok().prints(&["always makes a move that lets its opponent win"]);
}

#[test]
fn no_rule_is_invented() {
    let folder = Folder::new();
    for flags in ["", "--game parity", "--heaps 9,9,9"] {
        folder.run(&format!("compare random {flags}")).ok().prints(&["a legal move at random"]);
        for one_in in [3, 10, 40] {
            assert_eq!(
                mutant(&folder, &format!("turn->seed % {one_in}"), &[], flags)["findings"],
                json!([]),
                "{one_in} {flags}"
            );
        }
    }
}

#[test]
fn a_game_of_any_size_is_spot_checked_and_its_mistakes_shrunk() {
    let folder = Folder::new();
    folder
        .run("compare pattern --heaps 1000000,1000000,1000000")
        .ok()
        .prints(&["A spot check is no proof", "At 4-1-2"]);
    let found = mutant(&folder, "held < 100", &[], "--heaps 3000,3000,3000 --positions 200");
    assert_eq!(
        (&found["method"], &found["positions"], &found["worst_case"]),
        (&json!("spot"), &json!(200), &Value::Null)
    );
    assert_eq!(
        items(&found["mistakes"][0]["position"]["heaps"])
            .iter()
            .flat_map(Value::as_u64)
            .sum::<u64>(),
        100
    );
    assert_eq!(
        items(&found["mistakes"]).len() as u64,
        found["mistake_count"].as_u64().unwrap().min(100)
    );
    assert_eq!(folder.json("compare mod6 --stones 999999")["accuracy"], 1.0);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_bot_that_wants_the_last_move_is_asked_with_a_real_one() {
    let folder = Folder::new();
    folder.write("bot.py", "def choose(stones, last_move):\n    assert stones + last_move[1] <= 21 if last_move else stones == 21\n    return 1");
    let found = folder.json("compare bot.py --heaps 21 --max-take 3");
    assert_eq!((&found["method"], &found["fault_count"]), (&json!("sampled"), &json!(0)));
    let [plain, asking] = ["", ", last_move"].map(|more| {
        folder.write("bot.py", format!("def choose(moves{more}): return moves[0]"));
        let mut found = folder.json("compare bot.py");
        found["entry"]["call"].take();
        found
    });
    assert_eq!(asking, plain);
}

#[test]
fn reachable_mistakes_come_first_and_a_line_has_its_probability() {
    let found = Folder::new().json("compare pattern --heaps 6,6,6 --all");
    let reachable: Vec<bool> =
        items(&found["mistakes"]).iter().map(|at| at["reachable"].as_bool().unwrap()).collect();
    assert!(reachable.is_sorted_by(|a, b| a >= b) && reachable.contains(&false));
    assert_eq!(reachable[0], !found["refutation"].is_null());
    near(&Folder::new().json("compare pattern")["refutation"]["chance"], 1.0 / 3.0, 1e-12);
    Folder::new()
        .run("compare greedy --heaps 21 --max-take 3 -v")
        .ok()
        .prints(&["leave 1 more than a multiple of 4"]);
}

#[test]
fn an_exploit_wins_as_often_as_the_worst_case_says() {
    let folder = Folder::new();
    assert_eq!(
        row(&folder.events("run --bot pattern --bot exploit:pattern")[0]["standings"], "pattern")["wins"],
        0
    );
    let worst = &mutant(&folder, "total != 5 || turn->heaps[0] != 3", &[], "")["worst_case"];
    let event = &folder.events("run --bot me=m.so --bot exploit:me")[0];
    assert_eq!(pairing(event, "me", "exploit:me")["first_win_rate"], worst["first"]);
    assert_eq!(folder.json("duel exploit:greedy greedy")["verdict"], "a");
    folder
        .feed("play exploit:pattern --position 1,4,7", "n\nquit\n")
        .ok()
        .prints(&["exploit:pattern takes"]);
}

#[test]
fn positions_may_be_written_in_short() {
    let folder = Folder::new();
    assert_eq!(folder.json("solve 1,4,7"), folder.json("solve --position 1,4,7"));
    let found = folder.json("solve 8,even");
    assert_eq!(
        (&found["position"], &found["winning_moves"]),
        (&json!({"stones": 8, "holding": "even"}), &json!([{"take": 2}, {"take": 3}]))
    );
    assert_eq!(folder.json("solve 8,odd")["winning_moves"], json!([{"take": 1}]));
    folder.feed("play --position 5,even", "y\n4\n").ok().prints(&["You win!"]);
}

#[test]
fn replay_picks_two_bots_and_makes_a_page() {
    let folder = Folder::new();
    folder.run("run --bot pattern --bot perfect --bot random --games 4 --record r").ok();
    assert_eq!(items(&folder.json("replay r --bot pattern --bot random")["games"]).len(), 4);
    folder.run("replay r --bot random --format html").ok().prints(&["<!doctype html>", "Blunder:"]);
}
