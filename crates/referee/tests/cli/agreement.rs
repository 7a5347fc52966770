//! `compare`, `duel` and `run` agree about the same bot, whatever its moves depend on.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;
use serde_json::Value;

use crate::support::*;

const GAMES_A_SEAT: f64 = 2000.0;
const RULES: [&str; 4] = [
    "--heaps 3,5,7",
    "--heaps 1,3,5,7 --last-stone wins",
    "--heaps 21 --max-take 3",
    "--heaps 7,9 --max-take 4 --last-stone wins",
];

/// What `compare` gives for a seat, widened so that thousands of comparisons all pass by luck.
fn plausible(against: &Value, seat: &str) -> std::ops::RangeInclusive<f64> {
    let rate = against[seat].as_f64().unwrap();
    let end = |at: usize| against[format!("{seat}_interval")][at].as_f64().unwrap_or(rate);
    let (low, high) = (2.0 * end(0) - rate, 2.0 * end(1) - rate);
    let noise = if low == high && rate.fract() == 0.0 { 0.0 } else { 2.0 / GAMES_A_SEAT.sqrt() };
    low - noise..=high + noise
}

fn assert_agreement(folder: &Folder, options: &str, rules: &str, seed: u64) {
    let file = format!("bot = [{{ name = 'me', library = './slips.so', options = {options} }}]");
    folder.write("t.toml", file);
    let common = format!("{rules} --seed {seed}");
    let compared = &folder.json(&format!("compare t.toml --against greedy {common}"))["bots"][0];
    assert_eq!(items(&compared["against"]).len(), 3);
    for against in items(&compared["against"]) {
        let opponent = against["bot"].as_str().unwrap();
        let games = 2.0 * GAMES_A_SEAT;
        let run =
            &folder.events(&format!("run t.toml --bot {opponent} --games {games} {common}"))[0];
        let first_wins = |a, b| pairing(run, a, b)["first_wins"].as_f64().unwrap() / GAMES_A_SEAT;
        let played = [first_wins("me", opponent), 1.0 - first_wins(opponent, "me")];
        for (seat, played) in ["first", "second"].into_iter().zip(played) {
            assert!(plausible(against, seat).contains(&played), "{played} {seat} in {against}");
            let worst = compared["worst_case"][seat].as_f64().unwrap_or(0.0);
            assert!(worst <= *plausible(against, seat).end(), "{worst} {seat} in {against}");
        }

        let duel = folder
            .json(&format!("duel t.toml me {opponent} --margin 3% --confidence 0.999 {common}"));
        let lead = (played[0] + played[1]) / 2.0 - 0.5;
        let from_start =
            if duel["openings"] == "start" { &duel["verdict"] } else { &"even".into() };
        match from_start.as_str().unwrap() {
            "a" => assert!(lead > -0.02, "{lead} in {duel}"),
            "b" => assert!(lead < 0.02, "{lead} in {duel}"),
            _ => assert!(lead.abs() < 0.06, "{lead} in {duel}"),
        }
    }
    let halves = &compared["score_parts"];
    let perfect = &compared["against"][0];
    near(
        &halves["games"],
        perfect["first"].as_f64().unwrap() + perfect["second"].as_f64().unwrap(),
        1e-12,
    );
}

#[test]
fn rates_verdicts_and_games_agree() {
    let folder = Folder::new();
    folder.compile("crates/referee/tests/bots/slips.c", "slips.so", &[]);
    for kind in 0..5 {
        let config = ProptestConfig { cases: 6, max_shrink_iters: 0, ..ishitori_testing::seeded() };
        let bots = (0..1000_u32, 2..40_u32, select(&RULES[..]), 0..1000_u64);
        let outcome = TestRunner::new(config).run(&bots, |(key, odds, rules, seed)| {
            let options = format!("{{ kind = {kind}, key = {key}, odds = {odds} }}");
            assert_agreement(&folder, &options, rules, seed);
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("kind {kind}: {failure}"));
    }
}
