//! A record knows the files that a bot may read, however its code names them.

use crate::support::*;

/// It opens its table only at one rare position, by a name that its text does not hold.
const BOT: &str = "def choose(heaps, moves):
    if heaps != [1, 1, 2]: return moves[0]
    with open('.'.join(['table', 'txt'])) as table: return moves[int(table.read())]";

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_file_that_is_named_at_run_time_counts() {
    if !has_sandbox() {
        return;
    }
    for bot in ["mine", "mine/nim.py", "mine --sandbox"] {
        let folder = Folder::new();
        folder.write("mine/nim.py", BOT).write("mine/table.txt", "0");
        let run = format!("run --bot {bot} --bot random --seed 1 --openings all");
        folder.run(&format!("{run} --record old")).ok();
        folder.write("notes.txt", "outside its folder");
        let reused = folder.run(&format!("{run} --reuse old --record new")).ok();
        assert!(!reused.err.contains("changed"), "{}", reused.err);

        folder.write("mine/table.txt", "1");
        for record in ["old", "new"] {
            let outcome = folder
                .run(&format!("{run} --reuse {record}"))
                .ok()
                .warns(&["reused 0 games", "has changed"]);
            assert!(!outcome.err.contains("random numbers"), "{}", outcome.err);
            folder
                .run(&format!("{run} --record {record} --resume"))
                .refuses(&["`table.txt` changed"]);
        }
    }
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_file_that_the_bot_reads_and_writes_is_not_held_against_it() {
    let folder = Folder::new();
    let code = "count = int(open('starts').read())\nopen('starts', 'w').write(str(count + 1))\ndef choose(moves): return moves[0]";
    folder.write("bot.py", code).write("starts", "0");
    let run = "run --bot bot.py --bot random -j 1 --record r --resume";
    assert_eq!(folder.events(run), folder.events(run));
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn output_that_another_program_saves_beside_a_bot_does_not_prevent_resuming() {
    let folder = Folder::new();
    let run = "run --bot bot.py --bot random --seed 1 --record r --resume";
    let first =
        folder.write("bot.py", BOT).write("table.txt", "0").write("out.txt", "").events(run);
    assert_eq!(folder.write("out.txt", "what the run printed").events(run), first);
    folder.write("table.txt", "").run(run).refuses(&["`table.txt` changed"]);
}

#[cfg(unix)]
#[test]
fn a_recorded_bot_is_not_traced() {
    let folder = Folder::with_program();
    let script =
        "#!/bin/sh\ngrep -q 'TracerPid:.0' /proc/$$/status || exit 1\nexec ./program good\n";
    folder.script("shy", script);
    let run = "run --bot ./shy --bot random --seed 1";
    assert_eq!(folder.events(&format!("{run} --record r")), folder.events(run));
}

#[test]
#[ignore = "needs Python and Node"]
fn a_database_and_modules_outside_the_bots_folder_count() {
    if !has_sandbox() {
        return;
    }
    let first_move = "(heaps, { moves }) => moves[0];";
    for (bot, code, changed) in [
        (
            "bots/a.py",
            "open('table', 'r+').close()\ndef choose(moves): return moves[0]".into(),
            "bots/table",
        ),
        (
            "bots/b.mjs",
            format!("import '../lib/part.mjs';\nexport const choose = {first_move}"),
            "lib/part.mjs",
        ),
        (
            "bots/c.js",
            format!("require('../lib/part.json');\nconst choose = {first_move}"),
            "lib/part.json",
        ),
    ] {
        let folder = Folder::new();
        let run = format!("run --bot {bot} --bot random --games 10 --record r --resume");
        folder.write(bot, code).write(changed, "1").run(&run).ok();
        folder.write(changed, "2").run(&run).refuses(&["its file", "changed"]);
    }
}

#[cfg(unix)]
#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn what_a_user_does_around_loose_bots_keeps_their_games_unless_they_may_read_it() {
    let folder = Folder::new();
    let lazy = "def choose(moves):\n    import helper\n    return moves[helper.INDEX]";
    let plan = |games: u32| {
        format!(
            "seed = 1\ngames = {games}\nbot = [{{ source = 'a.py' }}, {{ source = 'b.py' }}, {{ builtin = 'random' }}]"
        )
    };
    folder.write("a.py", lazy).write("b.py", BOT).write("helper.py", "INDEX = 0");
    folder.write("table.txt", "0").write("data/book.json", "{}").write("t.toml", plan(10));
    folder.shell("referee run t.toml --record old --format json >old.json").ok();
    let reuses = |change: &str, games: u32| {
        let run = format!("{change}; referee run t.toml --reuse old --format json >>new.json");
        folder.shell(&run).ok().warns(&[&format!("reused {games} games")])
    };
    folder.write("t.toml", plan(20));
    reuses(
        "referee report old --format html >page.html; echo >run.log; cp old copy; echo >c.py",
        30,
    );
    reuses("echo '#' >>b.py", 10);
    for file in ["helper.py", "table.txt", "data/book.json", "unseen.txt"] {
        reuses(&format!("cp -p {file} .kept || true; echo >>{file}"), 0)
            .warns(&[&format!("`{file}`")]);
        folder.shell(&format!("mv .kept {file} || true")).ok();
    }
}
