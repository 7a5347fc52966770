//! The overall table, house bots, sweeps of events and the tie-break.

use serde_json::{Value, json};

use crate::support::*;

const CONTEST: &str = "seed = 1
games = 200
openings = 'random'
event = [
    { name = 'classic', points = 40 },
    { name = 'sticks', heaps = [9, 14], sweep = { max_take = [2, 3] }, points = 60 },
]
bot = [
    { builtin = 'perfect', name = 'a' }, { builtin = 'perfect', name = 'b' }, { builtin = 'pattern' },
    { builtin = 'greedy' }, { builtin = 'perfect', name = 'house', ranked = false },
]";

fn contest(text: &str) -> Folder {
    let folder = Folder::new();
    folder.write("tournament.toml", text);
    folder
}

/// The overall table without its times.
fn table(mut report: Value) -> Value {
    for row in report["overall"].as_array_mut().unwrap() {
        row["seconds_per_move"].take();
    }
    report["overall"].take()
}

#[test]
fn a_bot_earns_each_events_points_times_its_win_rate() {
    let folder = contest(CONTEST);
    for flags in ["", "--exact"] {
        let report = folder.json(&format!("run {flags}"));
        let names = json!(["classic", "sticks[max_take=2]", "sticks[max_take=3]"]);
        assert_eq!(column(&report["events"], "name"), names);
        assert_eq!(column(&report["overall"], "rank"), json!([1, 1, 3, 4]));
        for own in items(&report["overall"]) {
            let earned = |(event, points): (&Value, f64)| {
                let standing = items(&event["standings"]).iter().find(|it| it["bot"] == own["bot"]);
                standing.map_or(0.0, |it| points * it["win_rate"].as_f64().unwrap())
            };
            let points = items(&report["events"]).iter().zip([40.0, 30.0, 30.0]).map(earned).sum();
            near(&own["points"], points, 1e-9);
            assert_eq!(own["points_interval"].is_null(), flags == "--exact");
        }
    }
    assert_eq!(folder.json("run --bot random")["overall"], Value::Null);
}

#[test]
fn intervals_hold_the_exact_points_and_equal_bots_share_a_rank() {
    let folder = contest(CONTEST);
    let exact = folder.json("run --exact")["overall"].take();
    let (mut misses, mut splits) = (0, 0);
    for seed in 0..20 {
        let played = folder.json(&format!("run --seed {seed}"))["overall"].take();
        for own in items(&played) {
            let truth = row(&exact, own["bot"].as_str().unwrap())["points"].as_f64();
            let [low, high] = [0, 1].map(|end| own["points_interval"][end].as_f64());
            misses += u32::from(truth < low || truth > high);
        }
        splits += u32::from(row(&played, "a")["rank"] != row(&played, "b")["rank"]);
    }
    assert!(
        misses <= 6 && splits <= 2,
        "{misses} of 80 intervals miss, and {splits} of 20 ties split"
    );
}

#[test]
fn the_overall_table_leads_every_format_and_says_why_a_bot_has_no_points() {
    let folder = contest(CONTEST);
    for format in ["table", "markdown", "html"] {
        let out = folder.run(&format!("run --format {format}")).ok().out;
        let out = &out[out.find("<body").unwrap_or(0)..];
        assert!(out.find("declined: 2 events").unwrap() < out.find("classic").unwrap(), "{out}");
    }
    let rows = csv_rows(&folder.run("run --format csv").ok().out);
    assert_eq!((&rows[0]["status"], &rows[0]["rank"]), (&json!("overall"), &json!("1")));
    assert_eq!(row(&rows, "pattern")["reason"], "declined: 2 events");
    assert_eq!(row(&rows, "house")["status"], "unranked");
}

#[test]
fn a_house_bot_plays_but_never_has_a_rank() {
    let folder = contest(
        &CONTEST
            .replace("'perfect', name = 'a'", "'random', name = 'a'")
            .replace("'perfect', name = 'b'", "'random', name = 'b'"),
    );
    let event = &folder.events("run --event classic --exact")[0];
    assert_eq!(event["standings"][0]["bot"], "house");
    assert_eq!(
        column(&event["standings"], "rank").as_array().unwrap()[..2],
        [Value::Null, json!(1)]
    );
    assert_eq!(event["leaders"], json!(["pattern"]));
}

#[test]
fn a_disqualified_bot_earns_nothing_and_its_last_opponent_everything() {
    let folder = Folder::new();
    folder.library("crash.so", "abort").write(
        "tournament.toml",
        "max_faults = 1\nevent = [{ points = 5, heaps = [3, 5, 6] }]\nbot = [{ library = './crash.so' }, { builtin = 'greedy' }]",
    );
    let overall = folder.json("run")["overall"].take();
    assert_eq!(column(&overall, "points"), json!([5.0, 0.0]));
    assert_eq!(overall[1]["events"][0]["missed"], "disqualified");
}

#[test]
fn records_and_shards_give_the_same_table_and_take_new_points() {
    let folder = contest(CONTEST);
    let whole = table(folder.json("run"));
    for shard in 1..=2 {
        folder.run(&format!("run --shard {shard}/2 --record {shard}.jsonl")).ok();
    }
    assert_eq!(table(folder.json("report 1.jsonl 2.jsonl")), whole);

    folder.write("tournament.toml", CONTEST.replace("40", "400"));
    folder.run("run --shard 1/2 --record 1.jsonl --resume").ok();
    folder.run("report 1.jsonl 2.jsonl").refuses(&["2.jsonl has other points", "--resume"]);
    folder.run("run --shard 2/2 --record 2.jsonl --resume").ok();
    assert_eq!(table(folder.json("report 2.jsonl 1.jsonl")), table(folder.json("run")));
}

#[test]
fn a_sweep_takes_any_rule_and_points_at_what_is_wrong() {
    let file = |event: &str| {
        contest(&format!(
            "bot = [{{ builtin = 'perfect' }}, {{ builtin = 'random' }}]\n[[event]]\n{event}"
        ))
    };
    let folder = file("sweep = { heaps = [[3, 5], 9], takes = [[1, 3, 4], '1,2'] }");
    let events = folder.events("run --exact");
    assert_eq!(events[0]["name"], "nim[heaps=3-5,takes=1,3,4]");
    assert_eq!((items(&events).len(), &events[3]["rules"]["heaps"]), (4, &json!([9])));
    assert_eq!(items(&folder.events("run --event nim[heaps=9,takes=1,2]")).len(), 1);
    folder.run("run --max-take 2").refuses(&["cannot change an event that has a sweep"]);

    let hundred = format!("{:?}", Vec::from_iter(2..102));
    for (event, phrases) in [
        ("sweep = { stones = [27, 28] }", ["in the event `parity[stones=28]`", "toml:3:"]),
        ("max_take = 2\nsweep = { max_take = [3] }", ["both set and swept", "toml:3:"]),
        ("sweep = { max_take = [] }", ["has no values", "toml:3:"]),
        ("sweep = { max_take = [2, 2] }", ["two events are named", "toml:3:"]),
        ("sweep = { games = [2] }", ["unknown key `games`", "toml:3:"]),
        ("sweep = [2, 3]", ["a table of rules", "toml:3:"]),
        (
            &format!("sweep = {{ heaps = {hundred}, max_take = {hundred} }}"),
            ["limit of 1000", "toml:3:"],
        ),
    ] {
        file(event).run("run").refuses(&phrases);
    }
    file("").run("run --tiebreak time").refuses(&["no event has `points`"]);
}

#[test]
fn the_parts_of_a_swept_assignment_share_its_points() {
    for (points, each) in [("points = 10", 5.0), ("", 50.0)] {
        let folder =
            contest(&format!("[assignment]\n[[event]]\nsweep = {{ max_take = [2, 3] }}\n{points}"));
        let parts = folder.json("compare perfect tournament.toml")["parts"].take();
        assert_eq!(column(&parts, "points"), json!([each, each]));
    }
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn time_orders_only_tied_bots_and_changes_no_event() {
    let folder = contest(
        "seed = 1\ngames = 60\nbot_dir = 'bots'\nevent = [{ heaps = [21], max_take = 3, points = 1 }]",
    );
    let sleeping = |seconds: f64| {
        format!(
            "import time\ndef choose(stones):\n    time.sleep({seconds})\n    return (stones - 1) % 4 or 1"
        )
    };
    folder.write("bots/a.py", sleeping(0.002)).write("bots/b.py", sleeping(0.002));
    folder.write("bots/weak.py", "def choose(stones): return 1");
    let plain = folder.json("run tournament.toml --bot perfect --gauntlet weak");
    assert_eq!(column(&plain["overall"], "rank"), json!([1, 1, 1, 4]));

    let timed = folder
        .json("run tournament.toml --bot perfect --gauntlet weak --tiebreak time --record r.jsonl");
    assert_eq!(timed["overall"][0]["bot"], "perfect");
    assert_eq!(column(&timed["overall"], "rank"), json!([1, 2, 2, 4]));
    assert_eq!(timed["events"], plain["events"]);
    folder.run("report r.jsonl").ok().prints(&["Winner: perfect", "Time decided among perfect,"]);
}
