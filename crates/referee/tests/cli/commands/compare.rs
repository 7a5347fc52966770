//! `referee compare`.

use serde_json::json;

use crate::support::*;

#[test]
fn the_heuristic_has_two_slips() {
    let found = Folder::new().json("compare pattern --against greedy");
    let counts = ["method", "positions", "winnable", "mistake_count"].map(|key| &found[key]);
    assert_eq!(json!(counts), json!(["exact", 188, 167, 2]));
    assert_eq!(
        column(&found["mistakes"], "position"),
        json!([{"heaps": [1, 4, 6]}, {"heaps": [1, 4, 7]}])
    );
    assert_eq!(found["mistakes"][1]["played"], json!([{"heap": 2, "min_take": 3, "max_take": 3}]));
    assert_eq!(found["mistakes"][1]["winning"], json!([{"heap": 2, "take": 2}]));
    assert_eq!(column(&found["against"], "bot"), json!(["perfect", "random", "greedy"]));
    near(&found["against"][0]["first"], 7.0 / 9.0, 1e-12);
    near(&found["against"][1]["first"], 0.999962, 5e-7);
    assert_eq!(found["worst_case"], json!({"first": 0.0, "second": 0.0}));
    assert_eq!(
        column(&found["refutation"]["positions"], "heaps"),
        json!([[3, 5, 7], [3, 4, 7], [1, 4, 7], [1, 4, 4]])
    );
}

#[test]
fn strict_fails_on_any_flaw() {
    let folder = Folder::new();
    folder.run("compare pattern-fixed --strict").ok().prints(&["Verdict: perfect"]);
    folder.run("compare mod6 --strict").ok().prints(&["parity 27", "Verdict: perfect"]);
    folder.run("compare pattern --strict").exits(1).prints(&["wrong at 2 of 167", "77.8% (7/9)"]);
    folder.run("compare mod6 --game nim").refuses(&["does not play"]);
}

#[test]
fn long_lists_are_cut_to_what_play_meets_most() {
    let folder = Folder::new();
    let cut = folder.json("compare random");
    assert_eq!((items(&cut["mistakes"]).len(), &cut["mistake_count"]), (100, &json!(161)));
    assert_eq!(cut["mistakes"][0]["position"], json!({"heaps": [3, 5, 7]}));
    assert_eq!(items(&folder.json("compare random --all")["mistakes"]).len(), 161);
    folder
        .run("compare random --verbose")
        .ok()
        .prints(&["of 161, the 5 that matter most in play (--all lists more)"]);
}

#[test]
fn a_baseline_shows_what_was_fixed_and_broken() {
    let folder = Folder::new();
    let slips = json!([{"heaps": [1, 4, 6]}, {"heaps": [1, 4, 7]}]);
    let better = &folder.json("compare pattern-fixed --baseline pattern")["baseline"];
    assert_eq!((&better["mended"], &better["broken"]), (&slips, &json!([])));
    folder
        .run("compare pattern --baseline pattern-fixed")
        .ok()
        .prints(&["0 fixed, 2 broken", "broken 1-4-6"]);
    folder
        .run("compare pattern --baseline pattern-fixed --all")
        .ok()
        .prints(&["Mistakes", "At 1-4-7"]);
}

#[test]
fn a_sampled_bot_is_never_called_perfect() {
    let folder = Folder::with_program();
    let outcome = folder
        .run("compare './program good' --heaps 1,1,1,1 --strict")
        .ok()
        .prints(&["sampled", "no mistake found"]);
    assert!(!outcome.out.contains("Verdict: perfect"));
    assert_eq!(folder.json("compare './program parity'")["rules"]["game"], "parity");
}

#[test]
fn faults_are_listed_apart() {
    let folder = Folder::with_program();
    for (mode, kind) in [("illegal", "illegal"), ("segfault", "crash"), ("hang", "timeout")] {
        let found = folder.json(&format!("compare './program {mode} [3,5,6]' --move-time 300ms"));
        assert_eq!(column(&found["faults"], "position"), json!([{"heaps": [3, 5, 6]}]));
        assert_eq!((&found["faults"][0]["kind"], &found["complete"]), (&json!(kind), &json!(true)));
    }
    folder.run("compare './program exit' --max-faults 2").ok().prints(&[
        "PARTIAL",
        "status 3",
        "reproduce: referee check",
    ]);
}

#[test]
fn a_huge_heap_is_compared_and_a_huge_game_spot_checked() {
    let folder = Folder::new();
    assert_eq!(folder.json("compare random --heaps 50000")["mistake_count"], 49_998);
    assert_eq!(folder.json("compare perfect --heaps 999,999,999")["method"], "spot");
}

#[test]
fn a_class_gets_a_row_for_each_bot() {
    let folder = Folder::new();
    folder
        .library("class/ann.so", "good")
        .library("class/bo.so", "segfault")
        .library("class/cy.so", "parity");
    folder.write("class/=di.so", "not a library").write("class/notes.txt", "");
    let rows = csv_rows(&folder.run("compare --bot-dir class --format csv").ok().out);
    assert_eq!(column(&rows, "bot"), json!(["'=di", "ann", "bo", "cy"]));
    assert_eq!(column(&rows, "status"), json!(["broken", "mistakes", "faults", "mistakes"]));
    assert_eq!(column(&rows, "game"), json!(["", "nim", "nim", "parity"]));
    assert_eq!(
        rows[1]["mistakes"],
        folder.json("compare class/ann.so")["mistake_count"].to_string()
    );
    assert_eq!(row(&folder.json("compare --bot-dir class")["bots"], "bo")["fault_count"], 1);
    folder
        .run("compare --bot-dir class --against edge_case=greedy")
        .ok()
        .prints(&["random edge_case worst"]);
    folder
        .run("compare --bot-dir class --strict")
        .exits(1)
        .prints(&["=di: it cannot start", "bo: it forfeits at 3-5-6: it was killed"]);
}

#[test]
fn the_baseline_is_in_the_csv() {
    let rows = csv_rows(
        &Folder::new().run("compare pattern-fixed --baseline pattern --format csv").ok().out,
    );
    assert_eq!(
        [&rows[0]["baseline"], &rows[0]["mended"], &rows[0]["broken"]],
        ["pattern", "2", "0"]
    );
}

#[test]
fn it_says_so_where_it_passes_over_an_event_of_a_file() {
    let folder = Folder::new();
    let file = "[[event]]\nheaps = [3, 4]\n[[event]]\nheaps = [5, 6]\n[[bot]]\nbuiltin = 'perfect'";
    folder.write("t.toml", file);
    folder.run("compare t.toml").ok().warns(&["the first of the file's rules"]);
    assert_eq!(folder.run("compare t.toml --heaps 5,6").ok().err, "");
}
