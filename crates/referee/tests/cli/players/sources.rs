//! Bots that the referee builds, folders, and what a record knows of their files.

use serde_json::json;

use crate::support::*;

#[cfg(unix)]
#[test]
fn a_build_is_cached_by_content_and_safe_between_two_referees() {
    let folder = Folder::new();
    folder.script("counting", "#!/bin/sh\nprintf x >>${0%/*}/builds\nexec cc \"$@\"\n");
    folder.write(
        "a/bot.c",
        format!("#include \"take.h\"\n{}", C_BOT.replace("{0, 1}", "{0, take()}")),
    );
    folder
        .write("a/take.h", "unsigned take(void);")
        .write("a/take.c", "unsigned take(void) { return 1; }");
    let check = |bots: &str| {
        folder
            .shell(&format!("export CC=./counting; for bot in {bots}; do referee check $bot; done"))
    };
    check("a/bot.c a").ok();
    let compiler_runs = folder.read("builds");
    assert!(!compiler_runs.is_empty());
    folder.shell("cp -r a b").ok();
    check("b").ok();
    assert_eq!(folder.read("builds"), compiler_runs);
    folder.write("b/take.c", "unsigned take(void) { return 0; }");
    check("b").exits(1).prints(&["take 0"]);
    folder.shell("referee check a & other=$!; referee check a; wait $other").ok();
    assert_eq!(folder.shell("ls a").ok().out, "bot.c\ntake.c\ntake.h\n");
}

#[test]
fn a_source_with_a_main_is_a_program() {
    let folder = Folder::new();
    let code = "#include <stdio.h>\nint main(void) { char line[999]; fgets(line, 999, stdin); puts(\"{\\\"ready\\\":true}\");
        for (int id = 1; !fflush(stdout) && fgets(line, 999, stdin); id++) printf(\"{\\\"id\\\":%d,\\\"take\\\":1}\\n\", id); }";
    folder
        .write("deep/er/Main.C", code)
        .run("check deep --game parity")
        .ok()
        .prints(&["Checking deep"]);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp_is_built() {
    Folder::new()
        .write("bot.cpp", format!("#include <vector>\nstd::vector<int> v(3);\n{C_BOT}"))
        .run("check bot.cpp")
        .ok();
}

#[cfg(unix)]
#[test]
fn each_failure_names_its_real_cause() {
    let folder = Folder::new();
    folder
        .write("broken.c", "int x = ;")
        .write("two/a.c", C_BOT)
        .write("two/b.c", C_BOT)
        .write("none/essay.pdf", "");
    folder
        .library("arm.so", "good")
        .shell(r"printf '\050' | dd of=arm.so bs=1 seek=18 conv=notrunc")
        .ok();
    folder.write("mac", b"\xcf\xfa\xed\xfe\x0c\0\0\x01").shell("chmod +x mac").ok();
    for (bot, words) in [
        ("broken.c", "broken.c:1:9: error"),
        ("two", "`a.c` and `b.c`"),
        ("none", "only `essay.pdf`"),
        ("gone.js", "does not exist"),
        ("arm.so", "another processor (arm)"),
        ("./mac", "macOS"),
    ] {
        folder.run(&format!("check {bot}")).exits(1).prints(&[words]);
    }
    folder
        .write("a.py", "def choose(): 0")
        .write("a.js", "function choose() {}")
        .write("A.java", "")
        .write("r/Cargo.toml", "");
    for (bot, words) in [
        ("a.py", "python.org"),
        ("a.js", "nodejs.org"),
        ("A.java", "a JDK"),
        ("broken.c", "a C compiler"),
        ("r", "rustup"),
    ] {
        folder
            .shell(&format!("PATH=/nowhere {} check {bot}", referee().display()))
            .exits(1)
            .prints(&["not found on the PATH", words]);
    }
    assert!(!folder.run("play human").refuses(&["names your opponent"]).err.contains("cargo"));
}

#[cfg(unix)]
#[test]
fn a_library_that_is_older_than_its_source_is_warned_of() {
    let folder = Folder::new();
    folder.write("bot.c", C_BOT).library("libmine.so", "good");
    assert_eq!(folder.run("check libmine.so").ok().err, "");
    folder
        .shell("touch -t 200001010000 libmine.so; referee check libmine.so")
        .ok()
        .warns(&["older than its source"]);
}

#[test]
fn what_may_be_no_bot_never_stops_a_run_or_takes_a_name() {
    let folder = Folder::new();
    folder
        .library("class/libann.so", "good")
        .library("class/bo.so", "good")
        .write("class/ann.c", C_BOT);
    folder
        .write("class/cy/hw/bot.c", C_BOT)
        .write("class/di.c", format!("{C_BOT} oops"))
        .write("class/util.c", "int helper;");
    folder
        .write("class/notes/a.txt", "")
        .write("class/ed.c", format!("#include \"part.c\"\n{C_BOT}"))
        .write("class/part.c", "");
    let outcome = folder
        .run("run --bot-dir class --format json")
        .ok()
        .warns(&["`ann.c`, `notes`, `part.c` and `util.c`"]);
    let event = &outcome.json()["events"][0];
    assert_eq!(column(&event["standings"], "bot"), json!(["ann", "bo", "cy", "ed"]));
    assert_eq!(column(&event["skipped"], "bot"), json!(["di"]));
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_helper_module_is_no_entrant() {
    let folder = Folder::new();
    folder
        .write("class/ann.py", "from util import pick\ndef choose(moves): return pick(moves)")
        .write("class/util.py", "pick = min");
    folder
        .write("class/random.py", "import random\ndef choose(moves): return random.choice(moves)");
    assert_eq!(
        column(&folder.json("check --bot-dir class")["bots"], "bot"),
        json!(["ann", "random"])
    );
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_record_covers_a_bots_own_files_and_not_what_it_writes() {
    let folder = Folder::new();
    let code = "import helper\nopen('weights.txt')\ndef choose(moves):\n    open('log.txt', 'a').write('x')\n    return moves[0]";
    folder
        .write("mine/bot.py", code)
        .write("mine/helper.py", "")
        .write("mine/weights.txt", "1")
        .write("mine/log.txt", "");
    let run = "run --bot mine --bot random --games 10 --record r --resume";
    let expected = folder.events(run);
    assert_eq!(folder.write("mine/notes.md", "").events(run), expected);
    folder.write("mine/weights.txt", "2").run(run).refuses(&["`weights.txt` changed"]);
    folder
        .write("mine/weights.txt", "1")
        .write("mine/helper.py", "x = 1")
        .run(run)
        .refuses(&["fingerprint"]);
}

#[test]
fn a_crate_that_is_not_beside_the_referee_is_built_from_its_workspace() {
    let folder = Folder::new();
    folder
        .write("Cargo.toml", "[workspace]\nresolver = \"3\"\nmembers = [\"bots/*\"]\n")
        .run("new rust bots/deep")
        .ok();
    folder.write("tournament.toml", r#"bot = [{ library = "deep" }, { builtin = "perfect" }]"#);
    let found = folder.run("run --format json").ok().warns(&["building"]).json();
    assert_eq!(column(&found["events"][0]["standings"], "bot"), json!(["perfect", "deep"]));
    assert_eq!(folder.run("run").ok().err, "");
}
