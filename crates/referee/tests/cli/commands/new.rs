//! `referee new`, followed by the commands that it prints.

use crate::support::*;

/// Gives the commands, which have all been run.
#[cfg(unix)]
fn follow(folder: &Folder, language: &str, dir: &str) -> Vec<String> {
    let out = folder.run(&format!("new {language} '{dir}'")).ok().out;
    let commands: Vec<String> =
        out.lines().filter_map(|line| line.strip_prefix("  ")).map(String::from).collect();
    let outcome = folder.shell(&commands.join("\n")).ok().prints(&[
        "it plays Nim 3-5-7",
        "it plays parity",
        "Passed.",
        "Verdict:",
        "Gauntlet:",
    ]);
    assert!(!outcome.err.contains("warning"), "{}", outcome.err);
    commands
}

#[cfg(unix)]
#[test]
fn a_c_bot_works() {
    follow(&Folder::new(), "c", "my bots/石 1");
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python, Node, a JDK and Perl"]
fn a_bot_in_each_runtime_works() {
    for language in ["python", "javascript", "java", "perl"] {
        follow(&Folder::new(), language, "my bot");
    }
}

#[cfg(unix)]
#[test]
fn a_rust_bot_works_and_its_panic_is_reported() {
    let folder = Folder::new();
    let commands = follow(&folder, "rust", "My Bot");
    let source = folder.read("My Bot/src/lib.rs");
    folder.write(
        "My Bot/src/lib.rs",
        source.replace("position.random_move(rng)", r#"panic!("out of ideas")"#),
    );
    folder
        .shell(&commands[..1].join("\n"))
        .exits(1)
        .prints(&["SIGABRT", "the bot panicked: out of ideas"]);
}

#[cfg(unix)]
#[test]
fn a_rust_bot_builds_inside_a_workspace_and_leaves_it_working() {
    let folder = Folder::new();
    folder.write("Cargo.toml", "[workspace]\nresolver = \"3\"\nmembers = [\"bots/*\"]\n");
    for dir in ["bots/one", "bots/two", "elsewhere"] {
        follow(&folder, "rust", dir);
    }
    folder.shell("cargo check --offline").ok();
}

#[cfg(unix)]
#[test]
fn a_rust_bot_builds_wherever_cargo_is_told_to_put_it() {
    let folder = Folder::new();
    folder.write("work/Cargo.toml", "[workspace]\nresolver = \"3\"\nmembers = [\"*/*\"]\n");
    let script =
        "cd work; referee new rust ../elsewhere; grep -F '[workspace]' ../elsewhere/Cargo.toml
        export CARGO_TARGET_DIR=$PWD/out CARGO_BUILD_TARGET=$(rustc -vV | sed -n 's/^host: //p')
        referee check ../elsewhere";
    folder.shell(script).ok().prints(&["Passed."]).warns(&["building bot `elsewhere`"]);
}

#[test]
fn nothing_is_overwritten() {
    let folder = Folder::new();
    folder.write("mine/ishitori.h", "precious").run("new c mine").refuses(&["ishitori.h exists"]);
    assert_eq!(folder.read("mine/ishitori.h"), "precious");
    assert!(!folder.path("mine/bot.c").exists());
}
