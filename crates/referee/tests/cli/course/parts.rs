//! Assignments with several parts, each with its own measure, function and file.

use serde_json::{Value, json};

use super::fixtures::*;
use crate::support::*;

const TWO_PARTS: &str = "assignment.measure = 'accuracy'
event = [{ name = 'a', heaps = [9], max_take = 3, points = 4 }, { name = 'b', heaps = [9], max_take = 2, points = 6 }]";
const BOTH: &str = "def choose(stones, max_take): return (stones - 1) % (max_take + 1) or 1\n";

fn grade(folder: &Folder) -> Value {
    folder.json("grade class lab.toml --out out --no-sandbox")["bots"].take()
}

fn page(folder: &Folder, name: &str) -> String {
    let page = with_plain_sentences(&folder.read(&format!("out/feedback/{name}.html")));
    page[page.find("<body").unwrap()..].into()
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn status_places_and_same_play_cover_every_part() {
    let folder = Folder::new();
    let only = |cap, otherwise| {
        format!(
            "def choose(stones, max_take):\n    if max_take != {cap}: {otherwise}\n    return (stones - 1) % (max_take + 1) or 1"
        )
    };
    folder.write("lab.toml", TWO_PARTS).write("class/both.py", BOTH).write("class/copy.py", BOTH);
    folder
        .write("class/first.py", only(3, "return 1"))
        .write("class/second.py", only(2, "return 9"));
    folder.write("class/typo.py", "def choose(:");
    let rows = grade(&folder);
    assert_eq!(column(&rows, "status"), json!(["clean", "clean", "mistakes", "faults", "broken"]));
    assert_eq!(column(&rows, "points"), json!([10.0, 10.0, 7.0, 6.0, 0.0]));
    assert_eq!(column(&rows, "score"), json!([1.0, 1.0, 0.7, 0.6, 0.0]));
    assert_eq!(column(&rows, "same_play"), json!([1, 1, null, null, null]));
    assert_eq!(column(&rows, "place"), json!([1, 1, 4, 3, null]));
    holds(
        &page(&folder, "first"),
        &["Fix this first: It makes mistakes only where", "the part `b`, which loses 3 points"],
    );
    holds(&page(&folder, "second"), &["the part `a`, which loses 4 points"]);

    let typo = page(&folder, "typo");
    assert_eq!((typo.matches("missing colon").count(), typo.contains("the part")), (1, false));
    for name in ["both", "first", "second"] {
        let page = page(&folder, name);
        assert_eq!(page.matches("A won position is").count(), 1);
        assert_eq!(page.matches("Fix this first").count(), usize::from(name != "both"));
    }
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_win_rate_is_that_of_real_games_and_earns_all_points_at_its_threshold() {
    let folder = Folder::new();
    let lab = "event = [{ heaps = [21], max_take = 3, points = 10, measure = 'win_rate', full_at = 0.9 KEYS }]";
    folder
        .write("class/good.py", PERFECT)
        .write("class/one.py", TAKES_ONE)
        .write("two.py", "def choose(n): return min(2, n - 1)");
    for (keys, opponent) in
        [("", "random"), (", against = 'two.py'", "two.py"), (", against = 'greedy'", "greedy")]
    {
        let rows = grade(folder.write("lab.toml", lab.replace("KEYS", keys)));
        let exact =
            folder.events(&format!("run --bot class/one.py --bot {opponent} {ONE_HEAP} --exact"));
        let rate = row(&exact[0]["standings"], "one")["win_rate"].as_f64().unwrap();
        near(&rows[1]["score"], rate, 1e-9);
        near(&rows[1]["points"], 10.0 * (rate / 0.9).min(1.0), 1e-9);
        // From a lost start, `good` takes 1 and `greedy` answers with the winning 3 each time.
        near(&rows[0]["points"], if opponent == "greedy" { 10.0 * 0.5 / 0.9 } else { 10.0 }, 1e-9);
        assert_eq!(folder.json("compare class/one.py lab.toml")["parts"], rows[1]["parts"]);
    }
    holds(&page(&folder, "good"), &["Win rate against `greedy`: 50.0%"]);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn agreement_is_with_the_reference_and_not_with_best_play() {
    let folder = Folder::new();
    let lab = "[assignment]\nmeasure = 'agreement'\nagainst = 'key.py'\nfunction = 'pick'\n\
               [[event]]\nheaps = [21]\nmax_take = 3\npoints = 20";
    folder.write("lab.toml", lab).write(
        "key.py",
        "import random\ndef pick(stones): return random.choice([1, min(2, stones - 1)])",
    );
    folder.write("class/one.py", "def pick(stones): return 1").write("class/perfect.py", PERFECT);
    let rows = grade(&folder);
    // Perfect play takes 3 at five of the 20 positions.
    assert_eq!(
        (column(&rows, "points"), column(&rows, "status")),
        (json!([20.0, 15.0]), json!(["clean", "mistakes"]))
    );
    holds(
        &page(&folder, "perfect"),
        &["Fix this first: At 4, it takes 3 from A, but `key` takes 1 from A or 2 from A."],
    );
    assert!(!page(&folder, "one").contains("what wins"));
    folder.run("grade lab.toml --out out --update --hints positions").ok();
    holds(&page(&folder, "perfect"), &["but `key` plays otherwise"]);
    folder
        .write("key.py", "def pick(stones): return 1")
        .run("grade lab.toml --out out --update")
        .refuses(&["against: then key"]);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn each_part_has_its_own_function_and_file_in_a_repository() {
    let folder = Folder::new();
    let lab = "[assignment]\nentry = 'lab3/nim.py'\n\
        [[event]]\nheaps = [9]\nmax_take = 3\npoints = 1\nfunction = 'three'\n\
        [[event]]\nheaps = [9]\nmax_take = 2\npoints = 2\nfunction = 'other(most, stones)'\noptions = { most = 2 }\n\
        [[event]]\nheaps = [77]\nmax_take = 4\npoints = 4\nentry = 'lab3/extra.py'\nhidden = true";
    let nim = "def three(stones): return (stones - 1) % 4 or 1\ndef other(m, n): return (n - 1) % (m + 1) or 1";
    folder
        .write("lab.toml", lab)
        .write("class/ann/lab3/nim.py", nim)
        .write("class/ann/lab3/extra.py", BOTH);
    folder
        .write("class/ann/bot.py", TAKES_ONE)
        .write("class/ann/lab2/nim.py", "")
        .write("class/ann/.git/HEAD", "");
    folder.write("class/bo/repo-main/Lab3/nim.py", nim).write("class/cy/lab2/nim.py", nim);
    let rows = grade(&folder);
    assert_eq!(column(&rows, "points"), json!([7.0, 3.0, 0.0]));
    holds(&page(&folder, "cy"), &["It has no file `lab3/nim.py`, only `lab2/nim.py`"]);
    assert_eq!(folder.json("compare class/ann lab.toml")["points"], 7.0);
    folder.run("check class/ann lab.toml").ok();
    folder
        .run("run lab.toml --bot class/ann --bot random")
        .refuses(&["lab.toml:7:", "same way in all its events"]);

    folder.run("handout lab.toml --out handout").ok();
    holds(&folder.read("handout/lab3/nim.py"), &["def three(", "def other(most"]);
    assert_eq!(
        column(&folder.json("compare handout lab.toml")["parts"], "status"),
        json!(vec!["mistakes"; 3])
    );
    holds(&folder.read("handout/README.md"), &["4 points", "This part is hidden"]);
    for (file, hidden) in [("README.md", "77"), ("check.html", "[77]")] {
        assert!(!folder.read(&format!("handout/{file}")).contains(hidden));
    }
    let results =
        folder.run("grade --one class/bo lab.toml --no-sandbox --format gradescope").ok().json();
    assert_eq!(column(&results["tests"], "visibility"), json!([null, null, "after_published"]));
    assert!(!results["output"].as_str().unwrap().contains("extra.py"));
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn without_hints_no_position_is_given_away_as_lost() {
    let folder = Folder::new();
    folder.write(
        "lab.toml",
        "assignment.hints = 'none'\nevent = [{ heaps = [21], max_take = 3, points = 10 }]",
    );
    grade(folder.write("class/ann.py", "def choose(stones): return (stones - 1) % 4"));
    let page = page(&folder, "ann");
    holds(&page, &["Points: 9 of 10.", "comes at 5 positions."]);
    assert!(!page.contains("no move wins") && !page.contains("13, 17"));
}

#[test]
fn a_key_that_grading_would_ignore_is_an_error() {
    let folder = Folder::new();
    for (top, event, words) in [
        ("", "against = 'greedy'", "ignore `against`"),
        ("assignment.against = 'greedy'", "", "ignore `against`"),
        ("openings = 'all'", "measure = 'accuracy'", "ignore `openings`"),
        ("", "bots = []", "ignore `bots`"),
        ("max_processes = 4", "", "ignore `max_processes`"),
        ("sandbox = false", "", "--no-sandbox"),
        ("bot = [{ builtin = 'random' }]", "", "ignore `bot`"),
        ("", "[[event]]\nheaps = [4]", "no `points`"),
        ("", "samples = 4", "under [assignment]"),
        ("", "full_at = 80", "write 0.8"),
        ("", "entry = '../bot.py'", "within a submission"),
        ("", "measure = 'agreement'\nagainst = 'key.py'", "there is no file"),
        ("", "measure = 'win_rate'\nagainst = 'mod6'", "does not play"),
        ("", "measure = 'win_rate'\nagainst = 'perfect'", "full_at = 0.5"),
    ] {
        folder
            .write("lab.toml", format!("{top}\n[[event]]\npoints = 1\n{event}"))
            .write("bot.c", C_BOT);
        folder.run("grade bot.c lab.toml --no-sandbox").refuses(&["lab.toml:", words]);
    }
}
