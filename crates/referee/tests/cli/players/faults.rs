//! Bots that misbehave lose one game each time, and spoil nothing else.

use serde_json::{Value, json};

use crate::support::*;

/// `random` leads a bot to 3-5-6 in a few of these games.
fn report(folder: &Folder, bot: &str, flags: &str) -> Value {
    folder.json(&format!(
        "run --bot bad='{bot}' --bot random --seed 4 --games 100 --memory 192MiB {flags}"
    ))
}

/// Only faults that wait for the clock get a short one.
fn clock(mode: &str) -> &'static str {
    if mode == "hang" { "--move-time 300ms" } else { "--move-time 30s" }
}

fn scores_like_an_illegal_move(
    folder: &Folder,
    bot: impl Fn(&str) -> String,
    cases: &[(&str, &str, &str)],
) {
    let expected = report(folder, &bot("illegal"), "");
    let forfeits = &row(&expected["events"][0]["standings"], "bad")["forfeits"];
    assert!((2..10).contains(&forfeits.as_u64().unwrap()), "{forfeits}");
    for &(mode, kind, detail) in cases {
        let found = report(folder, &bot(mode), clock(mode));
        assert_eq!(found["events"], expected["events"], "{mode}");
        let faults = row(&found["faults"], "bad");
        assert_eq!(&faults["counts"][kind], forfeits, "{mode}: {faults:#}");
        assert_eq!(faults["first"]["position"], json!({"heaps": [3, 5, 6]}));
        holds(faults["first"]["detail"].as_str().unwrap(), &[detail]);
    }
}

#[test]
fn a_program_forfeits_only_the_game_at_fault() {
    scores_like_an_illegal_move(
        &Folder::with_program(),
        |mode| format!("./program {mode} [3,5,6]"),
        &[
            ("segfault", "crash", SEGFAULT),
            ("abort", "crash", ABORT),
            ("exit", "crash", "status 3"),
            #[cfg(unix)]
            ("orphan", "crash", "status 3"),
            ("close", "crash", "closed its output"),
            ("hang", "timeout", "within 300ms"),
            ("hog", "memory", "192.0 MiB"),
            ("debug", "garbled", "thinking..."),
            ("no-id", "garbled", "no \"id\""),
            ("huge", "illegal", "4294967297"),
            ("give-up", "garbled", "gave up with the error `lost my table`"),
            #[cfg(unix)]
            ("after", "crash", "status 3, just after it had answered"),
            ("endless", "garbled", "64 KiB"),
        ],
    );
}

#[test]
fn a_library_forfeits_only_the_game_at_fault() {
    let folder = Folder::new();
    let build = |mode: &str| {
        folder.library(&format!("{mode}.so"), mode);
        format!("{mode}.so")
    };
    scores_like_an_illegal_move(
        &folder,
        build,
        &[
            ("segfault", "crash", SEGFAULT),
            ("abort", "crash", ABORT),
            ("exit", "crash", "status 3"),
            ("hang", "timeout", "within 300ms"),
            ("hog", "memory", "192.0 MiB"),
        ],
    );
}

#[test]
fn harmless_habits_cost_nothing() {
    let folder = Folder::with_program();
    let expected = report(&folder, "./program good", "");
    for bot in ["./program windows", "./program repeat", "./program flood [3,5,6]"] {
        assert_eq!(report(&folder, bot, "--bot-logs logs")["events"], expected["events"], "{bot}");
    }
    let log = folder.read("logs/bad.log");
    assert!(log.len() <= 1 << 20 && log.ends_with("at 1 MiB]\n"), "{}", log.len());
    folder.run("run --bot './program repeat' --games 2").ok().warns(&["repeated an id"]);
}

#[test]
fn the_report_has_the_evidence_and_a_command_that_reproduces_it() {
    let folder = Folder::with_program();
    let out =
        folder.run("run --bot './program exit [3,5,6]' --bot random --seed 3 --games 100").ok();
    let out = out
        .prints(&["crash). First at 3-5-6, with seed", "status 3", r"stderr| last words \u{1b}[2J"])
        .out;
    let command = out.lines().find_map(|line| line.trim().strip_prefix("reproduce: ")).unwrap();
    folder.reproduce(command).exits(1).prints(&["at 3-5-6, it exited with status 3"]);
}

#[test]
fn too_many_restarts_disqualify_and_illegal_moves_do_not() {
    let folder = Folder::with_program();
    let run = |more: &str| {
        folder.events(&format!(
            "run --bot random --bot greedy --seed 3 --games 100 --max-faults 1 {more}"
        ))
    };
    let (with, without) = (run("--bot './program exit [3,5,6]'"), run(""));
    assert_eq!(column(&with[0]["disqualified"], "bot"), json!(["program"]));
    assert_eq!(
        (&with[0]["standings"], &with[0]["pairings"]),
        (&without[0]["standings"], &without[0]["pairings"])
    );
    assert_eq!(row(&run("--bot './program illegal'")[0]["standings"], "program")["forfeits"], 200);
}

#[test]
fn a_bot_that_never_reads_blocks_nothing() {
    let found =
        report(&Folder::with_program(), "./program deaf", "--move-time 50ms --max-faults 1");
    assert_eq!(found["faults"][0]["first"]["kind"], "timeout");
    assert_eq!(column(&found["events"][0]["disqualified"], "bot"), json!(["bad"]));
}

#[test]
fn neither_starting_nor_waiting_in_line_is_charged_to_a_move() {
    let folder = Folder::with_program();
    assert_eq!(report(&folder, "./program sleepy", "--move-time 300ms")["faults"], json!([]));
    // Some 40 requests are sent at once, and together take far longer than the limit.
    folder.run("check './program slow' --heaps 2,3 --move-time 300ms").ok();
    folder
        .run("run --bot './program mute' --start-time 100ms")
        .refuses(&["within 100ms", "--start-time"]);
    folder.run("run --bot random --games 2 --jobs 1000").ok().warns(&["--jobs 1000 is more than"]);
}

#[cfg(unix)]
#[test]
fn programs_that_cannot_start_each_get_their_reason() {
    let folder = Folder::with_program();
    folder
        .write("plain.sh", "#!/bin/sh\n")
        .script("alien", "#!/no/such/interpreter\n")
        .script("dos", "#!/bin/sh\r\n");
    folder.run("run --bot ./plain.sh --bot ./alien --bot ./dos --bot 'cmd:no-such-runtime x' --bot './program broken'").refuses(&[
        "5 bots cannot start",
        "chmod +x",
        "the interpreter of `./alien` is missing",
        "Windows line ends",
        "`no-such-runtime` was not found on the PATH",
        "no Q-table",
    ]);
}

/// The run is long, so the hosts answer in wide batches, and Node collects its answers in memory.
#[test]
#[ignore = "needs Python, Node and a JDK"]
fn a_function_forfeits_only_the_game_at_fault_late_in_a_wide_batch() {
    let python = "import os\ncalls = 0\ndef choose(heaps):\n    global calls\n    calls += 1\n    \
        if calls == 30_000:\n        open('where', 'w').write(str(heaps))\n        FAULT\n    \
        return heaps.index(max(heaps)), 1";
    let node = "let calls = 0;\nfunction choose(heaps) {\n\
        if (++calls === 300000) { require('fs').writeFileSync('where', `[${heaps}]`); FAULT }\n\
        return [heaps.indexOf(Math.max(...heaps)), 1]; }";
    let java = "class B { static int calls; static int[] choose(int[] heaps) throws Exception {\n\
        if (++calls == 30000) { java.nio.file.Files.writeString(java.nio.file.Path.of(\"where\"), java.util.Arrays.toString(heaps)); FAULT }\n\
        return new int[] {heaps[0] > 0 ? 0 : heaps[1] > 0 ? 1 : 2, 1}; } }";
    for (file, code, games, fault, kind) in [
        ("a.py", python, 10_000, "os.kill(os.getpid(), 9)", "crash"),
        ("a.py", python, 10_000, "while True: pass", "timeout"),
        ("B.java", java, 10_000, "Runtime.getRuntime().halt(3);", "crash"),
        ("c.js", node, 100_000, "process.exit(3);", "crash"),
        ("c.js", node, 100_000, "process.abort();", "crash"),
        ("c.js", node, 100_000, "process.kill(process.pid, 9);", "crash"),
        ("c.js", node, 100_000, "for (;;);", "timeout"),
    ] {
        let folder = Folder::new();
        let run = format!("run --bot {file} --bot random --games {games} --seed 1 -j1");
        let faults = &folder.write(file, code.replace("FAULT", fault)).json(&run)["faults"][0];
        let heaps: Value = serde_json::from_str(&folder.read("where")).unwrap();
        let counts = faults["counts"].as_object().unwrap();
        assert_eq!(counts.values().flat_map(Value::as_u64).sum::<u64>(), 1, "{fault}");
        assert_eq!(counts[kind], 1, "{fault}");
        assert_eq!(faults["first"]["position"]["heaps"], heaps, "{fault}");
    }
}

/// Windows's launchers of Python pass on nothing but the standard streams, as this wrapper does.
#[cfg(unix)]
#[test]
#[ignore = "needs Python and Node"]
fn a_host_needs_only_its_standard_streams_and_a_bot_cannot_disturb_them() {
    let folder = Folder::new();
    for runtime in ["python3", "node"] {
        let real = folder.shell(&format!("command -v {runtime}")).ok().out;
        let python = folder.shell("python3 -c 'import sys; print(sys.executable)'").ok().out;
        let close = "import os, sys; os.closerange(3, 1024); os.execv(sys.argv[1], sys.argv[1:])";
        let wrapper =
            format!("#!/bin/sh\nexec {} -c '{close}' {} \"$@\"\n", python.trim(), real.trim());
        folder.script(&format!("bin/{runtime}"), &wrapper);
    }
    folder
        .write("a.py", "import os\ndef choose(stones):\n    os.write(1, b'{}\\n' + os.read(0, 9))\n    return (stones - 1) % 4 or 1")
        .write("b.js", "const fs = require('fs');\nconst choose = ([n]) => (fs.writeSync(1, '{}\\n' + fs.readFileSync(0)), (n - 1) % 4 || 1);");
    for bot in ["a.py", "b.js"] {
        folder
            .shell(&format!("PATH=$PWD/bin:$PATH referee compare {bot} {ONE_HEAP} --strict"))
            .ok();
    }
}
