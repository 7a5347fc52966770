//! Splitting a tournament, and putting it together again.

use serde_json::json;

use crate::support::*;

const PLAY: &str =
    "run --bot pattern --bot random --bot './program exit [3,5,6]' --games 202 --seed 3";

fn sharded(flags: &str) -> Folder {
    let folder = Folder::with_program();
    let games = (1..=3).map(|shard| {
        folder.events(&format!("{PLAY} {flags} --shard {shard}/3 --record {shard}"))[0]["games"]
            .clone()
    });
    assert_eq!(games.collect::<Vec<_>>(), [202, 202, 202]);
    folder
}

#[test]
fn shards_merge_into_the_result_of_one_run() {
    let folder = sharded("");
    let whole = folder.events(PLAY);
    assert_eq!(folder.events("report 3 1 2"), whole);
    let twice =
        folder.run("report 1 2 3 2 --format json").ok().warns(&["202 games that had been counted"]);
    assert_eq!(twice.json()["events"], whole);
    folder.run("report 1 3").ok().warns(&["missing 202 games", "shard 2/3"]).prints(&["PARTIAL"]);
}

#[test]
fn max_faults_applies_to_the_merged_count() {
    let faults =
        Folder::with_program().json(PLAY)["faults"][0]["counts"]["crash"].as_u64().unwrap();
    let limit = format!("--max-faults {}", faults - 1);
    let folder = sharded(&limit);
    let merged = folder.events("report 1 2 3");
    assert_eq!(column(&merged[0]["disqualified"], "bot"), json!(["program"]));
    assert_eq!(merged, folder.events(&format!("{PLAY} {limit}")));
}

#[test]
fn shards_need_one_seed_and_one_plan() {
    let folder = Folder::new();
    folder.run("run --bot greedy --shard 1/2 --record a").refuses(&["fixed seed"]);
    folder.run("run --bot greedy --seed 1 --shard 0/2").refuses(&["--shard", "1/4"]);
    folder.run("run --bot greedy --seed 1 --shard 1/2 --record a").ok();
    folder.run("run --bot greedy --seed 2 --shard 2/2 --record b").ok();
    folder.run("report a b").refuses(&["b has other settings", "seed changed"]);
}

#[cfg(unix)]
#[test]
#[ignore = "needs GNU parallel"]
fn the_recipe_for_gnu_parallel_works() {
    let page = std::fs::read_to_string(repo("docs/records.md")).unwrap();
    let recipe = page
        .split("```sh\n")
        .find(|block| block.starts_with("parallel"))
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let folder = Folder::new();
    folder.write("tournament.toml", r#"bot = [{ builtin = "pattern" }, { builtin = "random" }]"#);
    folder.shell(recipe).ok().prints(&["Winner: pattern"]);
    let merged = folder.shell("referee report shard-*.jsonl --format json").ok().json();
    assert_eq!(merged["events"], folder.events("run --seed 1"));
}
