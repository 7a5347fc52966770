//! `referee solve`.

use serde_json::json;

use crate::support::*;

#[test]
fn a_position_gets_its_value_its_moves_and_the_reason() {
    let folder = Folder::new();
    let solve = |flags: &str| {
        let found = folder.json(&format!("solve {flags}"));
        json!([found["value"], found["winning_moves"]])
    };
    assert_eq!(solve("--position 1,4,6"), json!(["win", [{"heap": 2, "take": 1}]]));
    assert_eq!(solve("--position 1,1,1"), json!(["loss", []]));
    assert_eq!(solve("--position 0,0,1"), json!(["loss", []]));
    assert_eq!(solve("--position 1000000,999999"), json!(["win", [{"heap": 0, "take": 1}]]));
    assert_eq!(solve("--game parity"), json!(["win", [{"take": 2}]]));
    assert_eq!(
        solve("--game parity --position 8,10,9"),
        json!(["win", [{"take": 2}, {"take": 3}]])
    );
    folder.run("solve --position 1,4,6").ok().prints(&[
        "A 1 001",
        "B 4 100",
        "C 6 110",
        "XOR 3 011",
    ]);
    folder
        .run("solve --game parity --position 8,9,10")
        .ok()
        .prints(&["8 mod 6 is 2", "holds an odd number"]);
    folder.run("solve --stones 27 --position 8,1,1").refuses(&["--position", "add up to 10"]);
}

#[test]
fn the_parity_table_has_the_published_answers() {
    let folder = Folder::new();
    folder.run("solve --game parity --table").ok().prints(&[
        "o***eeo***eeo***eeo***eeo**",
        "period is 6",
        "1 mod 6",
    ]);
    folder
        .run("solve --game parity --max-take 5 --table")
        .ok()
        .prints(&["o****oe****eo****oe****eo**", "period is 12"]);
    let dudeney = folder.json("solve --stones 15 --max-take 3 --winner odd --table");
    assert_eq!(
        json!([dudeney["winning_moves"], dudeney["lost_starts"], dudeney["period"]]),
        json!([[{"take": 2}], [5], 8])
    );
    assert_eq!(
        folder.json("solve --game parity --table")["winning_takes"][6],
        json!({"stones": 7, "even": [], "odd": [1, 2]})
    );
}

#[test]
fn the_nim_table_lists_each_losing_shape_once() {
    let shapes =
        column(&Folder::new().json("solve --heaps 3,1,2 --table")["losing_shapes"], "heaps");
    assert_eq!(shapes, json!([[0, 2, 2], [1, 1, 1], [1, 2, 3]]));
}
