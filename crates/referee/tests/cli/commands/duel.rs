//! `referee duel`.

use serde_json::json;

use crate::support::*;

#[test]
fn a_clear_gap_is_known_in_few_games() {
    let folder = Folder::new();
    for seed in 0..10 {
        let found = folder.json(&format!("duel random perfect --seed {seed}"));
        assert!(found["verdict"] == "b" && found["games"].as_u64().unwrap() < 100, "{found}");
        assert!(found["win_rate_interval"][1].as_f64().unwrap() <= 0.5);
    }
    folder
        .run("duel random perfect --strict")
        .exits(1)
        .prints(&["perfect is stronger than random: it wins"]);
    folder.run("duel perfect random --strict --heaps 1000000,1000000,1000").ok();
}

#[test]
fn jobs_change_nothing() {
    let folder = Folder::new();
    folder.compile("bots/c/bot.c", "c.so", &[]);
    let duel = |jobs| folder.json(&format!("duel c.so random --seed 2 --margin 5% -j {jobs}"));
    assert_eq!((&duel(1)["verdict"], duel(1)), (&json!("even"), duel(2)));
    assert_eq!(folder.json("duel c.so random --seed 2 --games 10")["verdict"], "undecided");
}

#[test]
fn the_openings_run_out_between_bots_that_never_vary() {
    let folder = Folder::new();
    folder.run("duel greedy greedy").ok().prints(&[
        "are even",
        "after 376 games",
        "openings have run out",
    ]);
    assert_eq!(folder.json("duel mod6 mod6-low")["rules"]["game"], "parity");
    folder.run("duel mod6 pattern").refuses(&["no rules that both bots play"]);
}

#[test]
fn the_bots_may_be_a_tournament_files() {
    let folder = Folder::new();
    folder.write("tournament.toml", "event = [{ heaps = [4, 4] }]\nbot = [{ name = \"old\", builtin = \"random\" }, { name = \"new\", builtin = \"perfect\" }]");
    for bots in ["old new", "tournament.toml old new", "tournament.toml"] {
        let found = folder.json(&format!("duel {bots} --seed 1"));
        assert_eq!(
            (&found["verdict"], &found["b"], &found["rules"]["heaps"]),
            (&json!("b"), &json!("new"), &json!([4, 4]))
        );
    }
    folder.run("duel old neww").refuses(&["did you mean `new`"]);
}

#[test]
fn forfeits_count_and_are_shown() {
    Folder::with_program()
        .run("duel './program exit' random")
        .ok()
        .prints(&["random is stronger", "last words"]);
}

#[test]
fn randomness_that_had_no_time_to_show_is_not_taken_for_none() {
    let folder = Folder::new();
    for heaps in ["3", "5", "2,2"] {
        let ends = (0..10).map(|seed| {
            let duel = format!("duel a=random b=random --heaps {heaps} --seed {seed} --games 40");
            folder.json(&duel)["stopped_by"].take()
        });
        assert_eq!(ends.filter(|end| end == "openings").count(), 0, "{heaps}");
    }
}

#[test]
fn a_duel_is_from_the_start_unless_the_bots_are_even_there() {
    let folder = Folder::new();
    let found = folder.json("duel pattern perfect --seed 1");
    assert_eq!((&found["verdict"], &found["openings"]), (&json!("b"), &json!("start")));
    // From 2-2 both win whenever they move second.
    let even = "duel a=greedy b=greedy --heaps 2,2 --last-stone wins --seed 1";
    let found = folder.json(even);
    assert_eq!(
        (&found["openings"], &found["even_games_from_start"]),
        (&json!("random"), &json!(32))
    );
    folder
        .run(even)
        .ok()
        .prints(&["From the start they were even", "went on with random openings"]);
    let found = folder.json(&format!("{even} --openings start"));
    assert_eq!((&found["verdict"], &found["openings"]), (&json!("even"), &json!("start")));
}

#[test]
fn openings_are_those_of_the_flags_or_else_of_the_file() {
    let folder = Folder::new();
    let found = folder.json("duel pattern perfect --opening 1,4,6 --opening 0,0,2 --seed 1");
    assert_eq!(found["openings"], json!([{"heaps": [1, 4, 6]}, {"heaps": [0, 0, 2]}]));
    assert_eq!(found["verdict"], "b");
    folder.write(
        "t.toml",
        "event = [{ openings = 'all' }]\nbot = [{ builtin = 'random' }, { builtin = 'perfect' }]",
    );
    assert_eq!(folder.json("duel t.toml")["openings"], "all");
    assert_eq!(folder.json("duel t.toml --openings start")["openings"], "start");
    folder.run("duel random perfect --opening 0,0,0").refuses(&["--opening"]);
}
