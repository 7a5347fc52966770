//! Functions, libraries and programs under these rules.

use serde_json::json;

use super::commands::ALL_KINDS;
use crate::support::*;

const SET: &str = "--heaps 21 --takes 1,3,4";
const RELEASED: &str = "crates/referee/tests/data/release-0.1.1/examples";

/// Holds a bot that picks any of its `moves` against `random`: one move too many would be a fault,
/// and one too few a mistake less.
fn has_just_the_legal_moves(folder: &Folder, bot: &str) {
    for rules in ALL_KINDS {
        let random = folder.json(&format!("compare random {rules}"));
        let found = folder.json(&format!("compare {bot} {rules} --samples 400"));
        assert_eq!(found["fault_count"], 0, "{bot} {rules}: {found:#}");
        assert_eq!(column(&found["mistakes"], "played"), column(&random["mistakes"], "played"));
        near(&found["accuracy"], random["accuracy"].as_f64().unwrap(), 0.03);
    }
}

#[test]
fn a_new_library_plays_them() {
    let folder = Folder::new();
    folder.run("new c mine").ok();
    has_just_the_legal_moves(&folder, "mine");
    for rules in ALL_KINDS {
        let bot = montecarlo();
        folder.run(&format!("check '{}' --option playouts=1 {rules}", bot.display())).ok();
    }
}

#[test]
fn the_header_tells_which_moves_are_legal() {
    let source = "#include <ishitori.h>
ishitori_move ishitori_choose(const ishitori_turn *turn) {
    ishitori_move legal[99];
    uint32_t count = 0;
    for (uint32_t heap = 0; heap < 5; heap++)
        for (uint32_t take = 0; take < 50; take++)
            if (ishitori_is_legal(turn, heap, take)) legal[count++] = (ishitori_move){heap, take};
    return legal[turn->seed % count];
}";
    let folder = Folder::new();
    has_just_the_legal_moves(folder.write("bot.c", source), "bot.c");
    folder.run("check bot.c --max-take 3").ok();
}

#[test]
#[ignore = "needs Python, Node and a JDK"]
fn a_new_function_or_program_plays_them() {
    let folder = Folder::new();
    for language in ["python", "javascript", "java"] {
        folder.run(&format!("new {language} my-{language}")).ok();
        has_just_the_legal_moves(&folder, &format!("my-{language}"));
    }
    let program = repo("bots/python/protocol.py");
    has_just_the_legal_moves(&folder, &format!("'python3 {}'", program.display()));
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_released_library_or_program_still_plays_the_other_games() {
    let folder = Folder::new();
    for file in ["bot.c", "ishitori.h", "protocol.py"] {
        folder.copy(&repo(&format!("{RELEASED}/{file}")), file);
    }
    folder.compile(&format!("{RELEASED}/bot.c"), "built.so", &[]);
    let result = folder.json("run --bot bot.c --bot ./built.so --bot protocol.py --bot random");
    assert_eq!((&result["events"][0]["skipped"], &result["faults"]), (&json!([]), &json!([])));
}

#[test]
fn a_program_that_answers_is_judged_by_its_moves() {
    let folder = Folder::with_program();
    let found = folder.json(&format!("compare './program exit [21]' {SET}"));
    assert_eq!(column(&found["faults"], "position"), json!([{"heaps": [21]}]));
}

#[test]
#[ignore = "needs Python, Node and a JDK"]
fn a_function_can_ask_for_the_takes() {
    let folder = Folder::new();
    folder.write("a.py", "def choose(stones, takes):\n    return takes.pop() + 100 * len(takes)");
    folder.write(
        "a.js",
        "function choose(heaps, { takes }) { return takes.pop() + 100 * takes.length; }",
    );
    folder.write(
        "A.java",
        "import java.util.*;
        class A { static int choose(int stones, Map<String, Object> rest) {
            List<Integer> takes = (List<Integer>) rest.get(\"takes\");
            return takes.get(takes.size() - 1) + 100 * (takes.size() - 1);
        } }",
    );
    for bot in ["a.py", "a.js", "A.java"] {
        for (takes, answer) in [("1,3,4", "take 204"), ("2,1", "take 102")] {
            let found = folder.json(&format!("compare {bot} --heaps 9 --takes {takes}"));
            assert!(
                items(&found["faults"])
                    .iter()
                    .all(|fault| fault["detail"].to_string().contains(answer))
            );
            assert_eq!(found["fault_count"], 8);
        }
    }
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_parameter_named_takes_keeps_a_default_of_another_type_and_yields_to_an_option() {
    let folder = Folder::new();
    folder
        .write("default.py", "def choose(stones, takes=4):\n    return (stones - 1) % takes or 1");
    holds(&folder.is_perfect("default.py")["entry"]["notes"].to_string(), &["keeps its default"]);
    folder.write("option.py", "def choose(stones, takes):\n    return (stones - 1) % takes or 1");
    folder.is_perfect("option.py --option takes=4");
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_wrong_take_and_wrong_rules_are_explained() {
    let folder = Folder::new();
    folder.write("two.py", "def choose(stones):\n    return 2");
    folder.run(&format!("check two.py {SET}")).exits(1).prints(&[
        "not one of the allowed takes",
        "take 1, 3 or 4, and no more",
        "--takes 1,3,4",
    ]);
    folder.write("limit.py", "def computer_move(n, m):\n    return min(n - 1, m)");
    for rule in ["--takes 1,3,4", "--max-take half"] {
        folder
            .run(&format!("compare limit.py:computer_move --heaps 9 {rule}"))
            .refuses(&["needs `m`"]);
    }
    folder.write(
        "normal.py",
        "def choose(stones, moves):\n    return max(moves, key=lambda move: (stones - move[1]) % 7 in (0, 2))",
    );
    folder.run(&format!("compare normal.py {SET}")).ok().prints(&["as if the last stone won"]);
}
