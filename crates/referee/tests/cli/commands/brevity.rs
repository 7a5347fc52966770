//! A command prints its answer with every fault and warning, and `--verbose` adds the rest.

use crate::support::*;

/// The brief output, which must have at most so many lines, and lack all that `--verbose` adds.
fn brief(folder: &Folder, command: &str, most_lines: usize, added: &[&str]) -> String {
    folder.run(&format!("{command} --verbose")).prints(added);
    let out = folder.run(command).out;
    assert!(out.lines().count() <= most_lines, "{out}");
    assert!(added.iter().all(|phrase| !out.contains(phrase)), "{out}");
    out
}

#[test]
fn the_shipped_tournament_takes_at_most_45_lines() {
    let command = format!("run '{}' --games 200", repo("tournament.toml").display());
    let out = brief(&Folder::installed(), &command, 45, &["Elo gap", "by seat", "in the column"]);
    assert_eq!(out.matches("win rate").count(), 3);
}

#[test]
fn a_comparison_takes_at_most_25_lines() {
    let folder = Folder::new();
    folder.library("legal.so", "good");
    let added = ["How to win", "A won position is", "The shortest line"];
    for bot in ["pattern", "greedy", "random", "greedy --game parity", "./legal.so"] {
        let out = brief(&folder, &format!("compare {bot}"), 25, &added);
        holds(&out, &["Score:", "Fix this first:", "Mistakes", "an opponent who knows"]);
    }
    let out = brief(&folder, "compare pattern --baseline greedy", 25, &added);
    assert!(out.lines().nth(2).unwrap().starts_with("Since greedy: "), "{out}");
}

#[test]
fn the_line_that_beats_a_bot_in_the_parity_game_is_in_words() {
    let line = "27 left (it holds 0), 23 left (it holds 4).";
    let finish = "wins: 19 left (it holds 4), 15 left (it holds 8),";
    Folder::new().run("compare greedy --game parity --verbose").ok().prints(&[line, finish]);
}

#[test]
fn a_page_lists_all_mistakes_if_asked_to() {
    let listed = |flag: &str| {
        let page = Folder::new().run(&format!("compare greedy --format html {flag}")).ok().out;
        page.matches("; what wins is").count()
    };
    assert_eq!(listed("--all") - listed(""), 111 - 10);
}

#[test]
fn no_fault_is_hidden() {
    let folder = Folder::new();
    folder.library("bad.so", "illegal").write(
        "contest.toml",
        "event = [{ points = 1, heaps = [3, 5, 6] }]\nbot = [{ library = './bad.so' }, { builtin = 'greedy' }]",
    );
    let in_3_5_6 = |command| format!("{command} --heaps 3,5,6");
    for (command, added) in [
        (in_3_5_6("run --bot ./bad.so --bot greedy"), "A fault is"),
        ("run contest.toml".into(), "A fault is"),
        (in_3_5_6("duel ./bad.so perfect"), "won both games"),
        (in_3_5_6("compare ./bad.so"), "A fault is"),
        (in_3_5_6("check ./bad.so"), "it starts"),
    ] {
        holds(&brief(&folder, &command, 40, &[added]), &["3-5-6", "take 0", "reproduce:"]);
    }
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_large_class_is_counted_and_its_broken_bots_are_named() {
    let folder = Folder::new();
    folder.write("class/broken.py", "def choose(:");
    for number in 0..20 {
        folder.write(&format!("class/s{number}.py"), "def choose(stones): return 1");
    }
    let out = brief(&folder, "grade class --heaps 3 --out graded --no-sandbox", 15, &["s19"]);
    holds(&out, &["mistakes 20", "broken: it cannot start"]);
}
