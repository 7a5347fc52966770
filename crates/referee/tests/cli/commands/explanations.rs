//! What a bot's author is told first, and in which words.

use serde_json::{Value, json};

use crate::support::*;

const RACE: &str = "--heaps 21 --max-take 3";
const LAB: &str = "[assignment]\n[[event]]\nname = \"classic\"\ngame = \"nim\"\n";

/// Whether the phrases come in this order, however the text is wrapped.
fn in_order(text: &str, phrases: &[&str]) {
    let text = Vec::from_iter(text.split_whitespace()).join(" ");
    let mut rest = text.as_str();
    for phrase in phrases {
        rest = rest.split_once(phrase).unwrap_or_else(|| panic!("{phrase:?} in {text}")).1;
    }
}

fn lacks(text: &str, phrases: &[&str]) {
    let text = Vec::from_iter(text.split_whitespace()).join(" ");
    for phrase in phrases {
        assert!(!text.contains(phrase), "{phrase:?} in {text}");
    }
}

#[test]
fn a_result_opens_with_the_score_and_the_habit_and_then_explains_its_words() {
    let folder = Folder::new();
    let found = folder.json(&format!("compare greedy {RACE}"));
    let habit = "It always takes as many stones as it may";
    assert_eq!(found["habit"], json!({"text": habit, "positions": 20, "out_of": 20}));
    assert_eq!((&found["horizon"], &found["faults_only_when_lost"]), (&json!(2), &json!(false)));
    for format in ["table", "html"] {
        let out = folder.run(&format!("compare greedy --verbose --format {format}")).ok().out;
        in_order(
            &out,
            &[
                "Score: 8.3%.",
                "Its accuracy is 33.5%.",
                "Fix this first: It always takes as many stones as it may from the largest heap.",
                "A won position is",
                "Whoever leaves exactly one stone wins.",
                "A is heap 0",
                "To get the nim-sum",
                " XOR ",
                "with nim-sum",
            ],
        );
        lacks(&out, &["It makes mistakes where", "no simple rule"]);
    }
}

#[test]
fn the_habit_in_a_large_game_says_that_its_positions_were_drawn() {
    let compare = "compare greedy --heaps 100201 --max-take 3";
    Folder::new().run(compare).ok().prints(&["as many stones", "at all 50,100 drawn positions"]);
}

#[test]
fn a_perfect_bot_has_nothing_to_fix_and_is_told_which_seat_loses() {
    let folder = Folder::new();
    let found = folder.json("compare perfect");
    assert_eq!((&found["habit"], &found["horizon"]), (&Value::Null, &Value::Null));
    let out = folder.run("compare perfect --format html").ok().out;
    in_order(&out, &["the second player always loses to best play"]);
    lacks(&out, &["Fix this first"]);
    folder
        .run(&format!("compare perfect {RACE} -v"))
        .ok()
        .prints(&["the first player always loses"]);
}

#[test]
fn in_parity_it_says_who_ends_with_what() {
    Folder::new().run("compare greedy --game parity --position 8,odd").ok().prints(&[
        "That leaves 4 stones to the other player, who holds an even number and can force an even",
        "Taking 1 leaves 7 stones (1 more than a multiple of 6) to the other player, who holds an \
         even number and can be made to end with an odd one.",
    ]);
}

#[test]
fn other_takes_are_explained_in_their_own_terms() {
    let folder = Folder::new();
    for (rules, term) in [
        ("--takes 1,3,4 --last-stone wins", "the values give"),
        ("--takes 1,3,4", "every position was searched"),
        ("--heaps 30 --max-take half", "one less than a power of 2"),
    ] {
        let out = folder.run(&format!("compare greedy {rules} -v")).ok().out;
        in_order(&out, &["It always takes as many stones as it may", "The rules:", term]);
        lacks(&out, &["nim-sum"]);
    }
}

#[test]
fn a_partial_result_opens_with_its_score() {
    let folder = Folder::with_program();
    let compare = "compare './program exit [1,' --max-faults 2";
    let found = folder.json(compare);
    let right = found["winnable"].as_f64().unwrap() - found["mistake_count"].as_f64().unwrap();
    let accuracy = found["accuracy"].as_f64().unwrap();
    assert!(0.0 < accuracy && accuracy <= right / 167.0 && found["horizon"].is_null());
    in_order(
        &folder.run(compare).ok().out,
        &["Score: 0.0%. Verdict: PARTIAL", "status 3", "--max-faults"],
    );
}

#[test]
fn hints_withhold_habits_horizons_and_the_theory() {
    let folder = Folder::new();
    for hints in ["positions", "none"] {
        let found = folder.json(&format!("compare greedy --hints {hints}"));
        assert_eq!((&found["habit"], &found["horizon"]), (&Value::Null, &Value::Null));
        for more in ["", "--position 3,5,7", "--position 2,4,6", "--format html"] {
            let out = folder.run(&format!("compare greedy --hints {hints} {more}")).ok().out;
            let text = out.split("<script>").next().unwrap();
            lacks(text, &["nim-sum", "XOR", "hat wins", "move wins", "every move loses", "always"]);
            assert_eq!(text.contains("throws"), hints == "positions" && !more.contains("2,4,6"));
        }
        let found = folder.json(&format!("compare perfect --hints {hints} --position 1,4,7"));
        let answer = &found["answers"][0];
        assert_eq!([&found["winning"], &answer["grade"], &answer["leaves"]], [&Value::Null; 3]);
    }
}

#[test]
fn one_position_is_graded() {
    let folder = Folder::new();
    folder.run("compare pattern --position 1,4,6 --strict").exits(1).prints(&[
        "It takes 2 from C, and so throws the win away.",
        "What wins is 1 from C.",
        "1 XOR 4 XOR 6 = 001 XOR 100 XOR 110 = 011 = 3",
    ]);
    folder.run("compare pattern --position 2,4,6 --strict").ok().prints(&["No move wins here"]);
    let found = folder.json("compare pattern --position 1,4,6");
    assert_eq!(found["answers"][0]["move"], json!({"heap": 2, "take": 2}));
    assert_eq!(found["answers"][0]["grade"], "blunder");
    assert_eq!(column(&found["winning"], "take"), json!([1]));
    folder.run("compare pattern --position 0,0,1").refuses(&["already over"]);
    folder.run("compare pattern --position 1,4,6 --format csv").refuses(&["--format table"]);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn one_position_shows_what_the_bot_printed_with_the_seeds_of_the_whole_comparison() {
    let folder = Folder::new();
    // It forfeits elsewhere, so that no game adds samples at 10.
    let bot = "import random\nprint('loading')\ndef choose(stones):\n    for line in range(20):\n        \
               print('step', line)\n    return random.randint(1, 3) * (stones == 10)";
    folder.write("bot.py", bot);
    let mistakes = &folder.json(&format!("compare bot.py {RACE} --all"))["mistakes"];
    let at_10 = items(mistakes).iter().find(|at| at["position"]["heaps"] == json!([10])).unwrap();
    let found = folder.json(&format!("compare bot.py {RACE} --position 10"));
    let blunders = items(&found["answers"]).iter().filter(|answer| answer["grade"] == "blunder");
    let times: f64 = blunders.map(|answer| answer["times"].as_f64().unwrap()).sum();
    assert_eq!(at_10["rate"], times / 16.0);
    let steps = Vec::from_iter((0..20).map(|line| format!("step {line}")));
    assert_eq!(found["answers"][0]["printed"], steps.join("\n"));
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn faults_with_one_cause_are_one_fault_that_comes_first() {
    let folder = Folder::new();
    folder.write("gives_up.py", "def choose(stones):\n    return (stones - 1) % 4 or None");
    let compare = format!("compare gives_up.py {RACE} -v");
    assert_eq!(folder.json(&compare)["faults_only_when_lost"], true);
    let out = folder.run(&compare).ok().out;
    in_order(
        &out,
        &["only where no move wins, and should still make a legal move", "5, 9, 13, 17"],
    );
    assert_eq!(out.matches("it returned None").count(), 1);

    // This one is stopped before it reaches the won positions at which it crashes.
    let code = "import os\ndef choose(n):\n    return (n > 4 and (n - 1) % 4) or os._exit(1)";
    let partial = format!("compare ends.py {RACE} --max-faults 2");
    assert_eq!(folder.write("ends.py", code).json(&partial)["faults_only_when_lost"], false);
    lacks(&folder.run(&partial).ok().out, &["only where"]);

    folder.write("from_one.py", "def choose(moves):\n    return moves[0][0] + 1, 1");
    let out = folder.run("compare from_one.py").ok().out;
    in_order(&out, &["Fix this first: It seems to count the heaps from 1"]);
    lacks(&out, &["no simple rule", "Other faults"]);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn answers_that_follow_the_last_move_are_not_called_random() {
    let bot =
        "def choose(stones, last_move):\n    return min(stones, 4 - (last_move or (0, 1))[1])";
    let compare = format!("compare bot.py {RACE} --last-stone wins");
    lacks(&Folder::new().write("bot.py", bot).run(&compare).ok().out, &["at random", "by chance"]);
}

#[test]
#[ignore = "needs Python, Node and a JDK"]
fn an_exception_comes_with_its_line_of_code() {
    let folder = Folder::new();
    let java = "class Bot {\n  static int[] choose(int[] heaps) {\n    return new int[] {0, heaps[9]};\n}}";
    for (file, source, number) in [
        ("bot.py", "import random\ndef choose(heaps):\n    return random.choice(heaps[9:])", 3),
        ("bot.js", "function choose(heaps) {\n  return heaps[9].size;\n}", 2),
        ("Bot.java", java, 3),
    ] {
        folder.write(file, source);
        let code = source.lines().nth(number - 1).unwrap().trim();
        let groups = &folder.json(&format!("compare {file}"))["fault_groups"];
        assert_eq!(column(groups, "count"), json!([188]));
        assert_eq!(groups[0]["line"], json!({"file": file, "number": number, "code": code}));
        let place = format!("{file}, line {number}: {code}");
        let out = folder.run(&format!("compare {file}")).ok().out;
        in_order(&out, &["it forfeits at every position", "Fix this first", &place]);
        let out = folder.run(&format!("check {file} --game nim")).exits(1).out;
        in_order(&out, &["Fix this first", &place, "it plays"]);
    }
}

#[test]
#[ignore = "needs Python and Node"]
fn a_student_gets_advice_on_their_own_error_and_hears_of_no_flag() {
    let folder = Folder::new();
    let cases = [
        ("colon.py", "def choose(heaps)\n    return 0, 1", "colon.py, line 1"),
        ("module.py", "import nim_tools\ndef choose(heaps): return 0, 1", "hand its file in"),
        ("top.py", "def choose(heaps): return 0, 1\nprint(1 // 0)", "outside a function runs"),
        ("named.py", "def best(heaps): return 0, 1", "give that name to one that it has (best)"),
        ("extra.py", "def choose(heaps, depth): return 0, 1", "give it a default"),
        ("hangs.py", "def choose(heaps):\n    while True: pass", "look for an endless loop"),
        ("reads.py", "def choose(heaps): raise PermissionError('Permission denied')", "line 1"),
        ("bracket.js", "function choose(heaps) {\n  return [0, 1;\n}", "bracket.js, line 2"),
        ("called.js", "function best(heaps) { return [0, 1]; }", "give that name"),
        ("one.py", "def choose(moves): return moves[0]", "It always takes"),
        ("two.py", "def choose(moves): return moves[-1]", "It always takes"),
    ];
    for (file, source, _) in cases {
        folder.write(&format!("class/{file}"), source);
    }
    let sandbox = if has_sandbox() { "" } else { "--no-sandbox" };
    folder.write("lab.toml", LAB);
    let flags = format!("--move-time 300ms --max-faults 1 --anonymous {sandbox}");
    folder.run(&format!("grade class lab.toml --out graded {flags}")).ok();
    for (file, _, advice) in cases {
        let name = file.split('.').next().unwrap();
        let page = folder.read(&format!("graded/feedback/{name}.html"));
        let text = page.split("<main>").nth(1).unwrap().split("<script").next().unwrap();
        in_order(text, &["Points: ", "Fix this first: ", advice]);
        lacks(text, &[" --", ":best", "referee new"]);
        assert_ne!(
            text.contains("Its alias"),
            text.contains("has no place in the class"),
            "{file}"
        );
    }
    for (command, file) in [("check", "named.py"), ("check", "extra.py"), ("compare", "named.py")] {
        let out = folder.run(&format!("{command} class/{file} lab.toml")).exits(1).out;
        lacks(&out, &[" --", ":best", "referee new"]);
    }
    in_order(&folder.read("graded/index.html"), &["Of 11 submissions, 8 did not play"]);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_forfeit_is_taken_neither_for_a_habit_nor_for_a_short_sight() {
    let folder = Folder::new();
    let slip = "def choose(stones): return 3 if stones == 2 else";
    folder
        .write("far.py", format!("{slip} 1 if stones > 18 else (stones - 1) % 4 or 1"))
        .write("one.py", format!("{slip} 1"));
    let far = folder.run(&format!("compare far.py {RACE} -v")).ok().out;
    in_order(
        &far,
        &["It forfeits at 1 position", "It makes mistakes only where at least 19 stones"],
    );
    lacks(&far, &["further ahead"]);
    let one = folder.run(&format!("compare one.py {RACE} -v")).ok().out;
    in_order(&one, &["It always takes one stone", "all 19 positions where it does not forfeit."]);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_bot_that_avoids_most_winning_moves_is_not_said_to_play_at_random() {
    let folder = Folder::new();
    folder.write("bot.py", "import random\ndef choose(heaps, moves):\n    x = heaps[0] ^ heaps[1] ^ heaps[2]\n    return random.choice([(h, t) for h, t in moves if x ^ heaps[h] ^ (heaps[h] - t)] or moves)");
    let found = folder.json("compare bot.py --heaps 1,3,5 --samples 200");
    assert!(
        !found["habit"].to_string().contains("always picks a legal move at random"),
        "{}",
        found["habit"]
    );
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_common_fault_comes_before_a_habit() {
    let bot = "def choose(heaps):\n    if heaps[0] == 0: raise ValueError('x')\n    return 0, 1\n";
    let out = Folder::new().write("bot.py", bot).run("compare bot.py").ok().out;
    let advice = out.split("Fix this first:").nth(1).unwrap().split("\n\n").next().unwrap();
    holds(advice, &["ValueError"]);
}
