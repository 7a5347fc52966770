//! Asking for these rules, and solving them.

use serde_json::json;

use crate::support::*;

#[test]
fn a_set_is_read_in_any_order_from_a_flag_or_a_file() {
    let expected = json!({
        "game": "subtraction", "heaps": [3, 5, 7], "last_stone": "loses", "max_take": null, "takes": [1, 3, 4],
    });
    let folder = Folder::new();
    for flags in
        ["--takes 4,1,3,1", "--takes '1, 3, 4' --game nim", "--takes [1,3,4] --game Subtraction"]
    {
        assert_eq!(folder.json(&format!("solve {flags}"))["rules"], expected);
    }
    let bots = "[[bot]]\nbuiltin = 'perfect'\n[[bot]]\nbuiltin = 'random'";
    folder.write("set.toml", format!("[[event]]\ntakes = [3, 4, 1]\n{bots}"));
    folder.write("half.toml", format!("[[event]]\nmax_take = 'Half'\n{bots}"));
    assert_eq!(folder.events("run set.toml")[0]["rules"], expected);
    assert_eq!(folder.events("run half.toml")[0]["rules"]["max_take"], "half");
    assert_eq!(folder.events("run half.toml --takes 1,3,4")[0]["rules"], expected);
    assert_eq!(folder.events("run set.toml --max-take 2")[0]["rules"]["game"], "nim");
}

#[test]
fn a_set_without_gaps_is_a_limit() {
    let folder = Folder::new();
    let play = |rules| folder.events(&format!("run --bot random --bot greedy --seed 1 {rules}"));
    assert_eq!(play("--takes 3,2,1"), play("--max-take 3"));
}

#[test]
fn bad_rules_name_their_fix() {
    let folder = Folder::new();
    for (flags, cause, fix) in [
        ("--takes ''", "the set of takes is empty", "such as 1,3,4"),
        ("--takes 0,1,3", "a take of 0", "remove the 0"),
        ("--takes 1,3 --max-take 3", "cannot both be given", "remove this limit"),
        ("--takes 1,3 --max-take half", "cannot both be given", "remove this limit"),
        ("--takes 2,3", "must include 1", "add 1 to the takes"),
        ("--takes 1-3", "`1-3` is not a whole number", "list each number"),
        ("--takes 8,9 --last-stone wins", "no move can be made", "start from a larger heap"),
        ("--max-take 1,3,4", "is not a whole number", "several numbers are `takes`"),
        ("--game parity --takes 1,3", "belongs to the game `nim`", "remove it"),
        ("--game parity --max-take half", "no rule of half", "give a number"),
        ("--heaps 999,999,999 --max-take half", "limit of 10 million", "solved at any size"),
    ] {
        folder.run(&format!("solve {flags}")).refuses(&[cause, fix]);
    }
    folder.write("t.toml", "[[event]]\nheaps = [9]\ntakes = []\n");
    folder.run("run t.toml --bot random").refuses(&["t.toml:3", "the set of takes is empty"]);
}

#[test]
fn a_solution_is_told_in_the_games_own_terms() {
    let folder = Folder::new();
    for (flags, phrases) in [
        ("21 --takes 1,3,4 --last-stone wins", ["move loses", "0 or 2 more than a multiple of 7"]),
        ("20 --takes 1,3,4", ["take 3 from A, leaving 17", "1 or 3 more than a multiple of 7"]),
        ("1 --takes 2,3 --last-stone wins", ["game is over", "0 or 1 more than a multiple of 5"]),
        ("1000000 --max-take half", ["take 475713 from A", "one less than a power of 2"]),
        (
            "4,5,6 --takes 1,3,4 --last-stone wins",
            ["Grundy value", "0, 1, 0, 1, 2, 3, 2, and repeat"],
        ),
        ("1e6,1e6,6 --max-take half --last-stone wins", ["move wins", "whose XOR is 0"]),
        ("4,5,6 --max-take half", ["every position was searched", "take up to half"]),
    ] {
        let outcome = folder.run(&format!("solve {flags}")).ok().prints(&phrases);
        assert!(!outcome.out.contains("nim-sum"), "{}", outcome.out);
    }
}

#[test]
fn a_table_has_grundy_values_where_the_last_stone_wins() {
    let table = |flags| Folder::new().json(&format!("solve --table {flags}"));
    let set = table("--heaps 9 --takes 1,3,4 --last-stone wins");
    assert_eq!(set["grundy"], json!([0, 1, 0, 1, 2, 3, 2, 0, 1, 0]));
    assert_eq!(column(&set["losing_shapes"], "heaps"), json!([[2], [7], [9]]));
    assert_eq!(
        table("--heaps 5 --takes 1,2,3 --last-stone wins")["grundy"],
        json!([0, 1, 2, 3, 0, 1])
    );

    let half = table("--heaps 31 --max-take half");
    assert_eq!(column(&half["losing_shapes"], "heaps"), json!([[3], [7], [15], [31]]));
    assert_eq!(half.get("grundy"), None);

    let large = table("--heaps 999,999,999 --max-take half --last-stone wins");
    assert_eq!((items(&large["grundy"]).len(), large["losing_shapes"].is_null()), (1000, true));
}
