//! Leaders, gaps and intervals claim no more than the evidence shows.

use serde_json::{Value, json};

use crate::support::*;

/// The same event many times over, each with games of its own.
fn repeated(times: usize, bots: &[&str], games: u64, flags: &str) -> Vec<Value> {
    let bots: String = bots.iter().map(|bot| format!("[[bot]]\nbuiltin = \"{bot}\"\n")).collect();
    let file = format!("seed = 357\ngames = {games}\n{}{bots}", "[[event]]\n".repeat(times));
    items(&Folder::new().write("t.toml", file).events(&format!("run t.toml {flags}"))).to_vec()
}

fn within(value: &Value, interval: &Value) -> bool {
    let value = value.as_f64().unwrap();
    interval[0].as_f64().is_none_or(|low| low <= value + 1e-9)
        && interval[1].as_f64().is_none_or(|high| value <= high + 1e-9)
}

#[test]
fn equals_all_lead_in_about_95_tournaments_of_100() {
    for (bots, games) in [(2, 400), (10, 60), (2, 4)] {
        let events = repeated(200, &vec!["random"; bots], games, "");
        let all_lead = events.iter().filter(|event| items(&event["leaders"]).len() == bots).count();
        assert!(all_lead >= 184 && (all_lead < 200 || games == 4), "{all_lead} with {bots} bots");
    }
    let folder = Folder::new();
    folder
        .run("run --bot a=random --bot b=random --seed 1")
        .ok()
        .prints(&["Leaders: b and a; the best has"]);
    folder.run("run --bot pattern --bot perfect --seed 1").ok().prints(&["Winner: perfect"]);
}

#[test]
fn gaps_and_bounds_hold_the_exact_figures() {
    // The second field has many clean sweeps, and some lucky wins.
    for (bots, games) in [
        (&["perfect", "pattern", "pattern-verbatim"][..], 200),
        (&["random", "greedy"], 10),
        (&["pattern", "random"], 2000),
    ] {
        let exact = &repeated(1, bots, 10, "--exact")[0]["standings"];
        let holds = |event: &&Value| {
            let (best, last) = (&exact[0]["bot"], &exact[bots.len() - 1]);
            let (top, bottom) = (
                row(&event["standings"], best.as_str().unwrap()),
                row(&event["standings"], last["bot"].as_str().unwrap()),
            );
            let is_bounded =
                top["elo_bound"] != "lower" || top["elo"].as_f64() <= exact[0]["elo"].as_f64();
            is_bounded && within(&last["elo_gap"], &bottom["elo_gap_interval"])
        };
        assert!(repeated(100, bots, games, "").iter().filter(holds).count() >= 92, "{bots:?}");
    }
}

#[test]
fn a_lucky_win_does_not_move_a_gap() {
    for seed in [2, 3] {
        let events = Folder::new().events(&format!(
            "run --bot perfect --bot pattern --bot random --games 4000 --seed {seed}"
        ));
        let [low, high] = [0, 1].map(|end| {
            row(&events[0]["standings"], "pattern")["elo_gap_interval"][end].as_f64().unwrap()
        });
        assert!(-105.0 < low && high < -55.0, "{low} to {high}");
    }
}

#[test]
fn an_exact_result_does_not_depend_on_the_games() {
    let run = |games| {
        Folder::new().events(&format!("run --bot pattern --bot random --exact --games {games}"))
    };
    near(&run("10")[0]["standings"][0]["elo"], 796.0, 0.5);
    assert_eq!(run("10"), run("1e6"));
}

#[test]
fn a_gauntlet_ranks_only_against_its_runner() {
    let run = "run --bot me=pattern --bot perfect --bot greedy --bot random --gauntlet me --seed 1";
    let event = &Folder::new().events(run)[0];
    assert_eq!(
        (column(&event["standings"], "bot"), &event["leaders"]),
        (json!(["perfect", "me", "greedy", "random"]), &json!(["perfect"]))
    );
    Folder::new().run(run).ok().prints(&[
        "Gauntlet: me beats greedy and random; it loses to perfect.",
        "against each opponent",
    ]);
}

#[test]
fn sampled_rates_have_intervals_leaders_and_faults() {
    let folder = Folder::with_program();
    folder.compile("bots/c/bot.c", "c.so", &[]);
    let holds = |seed: &u32| {
        let event = &folder.events(&format!(
            "run --bot c.so --bot c.so --bot random --heaps 2,3,4 --exact --seed {seed}"
        ))[0];
        items(&event["leaders"]).len() == 3
            && within(&json!(0.5), &row(&event["standings"], "c")["win_rate_interval"])
    };
    assert!((0..40).filter(holds).count() >= 35);
    let run = "run --bot './program exit [1,2,3]' --bot perfect --exact";
    let found = folder.json(run);
    assert_eq!(
        (&found["faults"][0]["first"]["position"], &found["events"][0]["leaders"]),
        (&json!({"heaps": [1, 2, 3]}), &json!(["perfect"]))
    );
    folder.run(run).ok().prints(&["forfeits at 1 position (1 crash)", "last words"]);
}

#[test]
fn forfeits_that_left_the_table_are_explained() {
    let bad = "--bot a='./program exit [1,1,1]' --bot b='./program exit [1,1,1]' --bot './program illegal [3,5,7]'";
    let outcome = Folder::with_program()
        .run(&format!(
            "run {bad} --bot perfect --bot random --max-faults 0 --games 400 --seed 1 -j1"
        ))
        .ok();
    outcome.prints(&["Disqualified a and b: each needed", "The table counts 400 of them"]);
}

#[test]
fn a_sweep_enters_each_setting_against_the_same_opponents() {
    let folder = Folder::new();
    folder.copy(&montecarlo(), "mc.so");
    let run = "run --bot mc.so --bot random --bot greedy --sweep playouts=10,1,2 --gauntlet mc --games 200 --seed 1";
    let event = &folder.events(&format!("{run} --record r"))[0];
    assert_eq!(
        column(&event["sweeps"][0]["settings"], "bot"),
        json!(["mc[playouts=1]", "mc[playouts=2]", "mc[playouts=10]"])
    );
    assert_eq!(
        (items(&event["pairings"]).len(), &event["leaders"]),
        (3 * 2 * 2, &json!(["mc[playouts=10]"]))
    );
    folder.run("report r --format html").ok().prints(&["The settings of mc", "<polyline"]);
    folder.write("t.toml", "games = 2\nbot = [{ library = \"mc.so\", sweep = { playouts = [1, 2], mood = [\"a\", \"b\"] } }]");
    assert_eq!(
        folder.events("run t.toml")[0]["sweeps"][0]["settings"][1]["bot"],
        "mc[playouts=1,mood=b]"
    );
    folder.run("run --bot mc.so --sweep playouts=1,1").refuses(&["give each value once"]);
}

#[test]
fn every_gap_is_held_even_if_another_bot_looks_best() {
    for (bots, games) in [(vec!["random"; 10], 100), (vec!["perfect", "pattern", "random"], 10)] {
        let exact = &repeated(1, &bots, 10, "--exact --openings random")[0]["standings"];
        let events = repeated(200, &bots, games, "--openings random");
        for bot in items(exact) {
            let interval = |event: &Value| {
                row(&event["standings"], bot["bot"].as_str().unwrap())["elo_gap_interval"].clone()
            };
            let held = events.iter().filter(|event| within(&bot["elo_gap"], &interval(event)));
            assert!(held.count() >= 184, "{}", bot["bot"]);
            assert!(events.iter().all(|event| interval(event)[1].as_f64() <= Some(0.0)));
        }
    }
}
