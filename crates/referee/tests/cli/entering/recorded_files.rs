//! A record knows the files that a bot was seen to read, however its code names them.

use crate::support::*;

/// It opens its table only at one rare position, by a name that its text does not hold.
const BOT: &str = "def choose(heaps, moves):
    if heaps != [1, 1, 2]: return moves[0]
    with open('.'.join(['table', 'txt'])) as table: return moves[int(table.read())]";

#[test]
#[ignore = "needs Python"]
fn a_file_that_is_named_at_run_time_counts() {
    if !has_sandbox() {
        return;
    }
    for bot in ["mine", "mine/nim.py", "mine --sandbox"] {
        let folder = Folder::new();
        folder.write("mine/nim.py", BOT).write("mine/table.txt", "0").write("mine/notes.txt", "");
        let run = format!("run --bot {bot} --bot random --seed 1 --openings all");
        folder.run(&format!("{run} --record old")).ok();
        folder.write("mine/notes.txt", "never read");
        let reused = folder.run(&format!("{run} --reuse old --record new")).ok();
        assert!(!reused.err.contains("changed"), "{}", reused.err);

        folder.write("mine/table.txt", "1");
        for record in ["old", "new"] {
            let outcome = folder
                .run(&format!("{run} --reuse {record}"))
                .ok()
                .warns(&["took over 0 games", "has changed"]);
            assert!(!outcome.err.contains("chance"), "{}", outcome.err);
            folder
                .run(&format!("{run} --record {record} --resume"))
                .refuses(&["`table.txt` changed"]);
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn a_file_that_the_bot_reads_and_writes_is_not_held_against_it() {
    let folder = Folder::new();
    let code = "count = int(open('starts').read())\nopen('starts', 'w').write(str(count + 1))\ndef choose(moves): return moves[0]";
    folder.write("bot.py", code).write("starts", "0");
    let run = "run --bot bot.py --bot random -j 1 --record r --resume";
    assert_eq!(folder.events(run), folder.events(run));
}

#[test]
fn a_program_that_cannot_be_watched_is_recorded_all_the_same() {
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
