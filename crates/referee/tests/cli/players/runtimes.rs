//! Bots in interpreters, under the default limits.

use serde_json::json;

use crate::support::*;

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_folder_enters_python_files_and_subfolders() {
    let folder = Folder::new();
    let example = repo("bots/python/protocol.py");
    folder
        .copy(&example, "class/ann.py")
        .copy(&example, "class/佐藤 花子/bot.py")
        .library("class/cy.so", "good");
    folder
        .write("class/di.py", "def choose(:\n")
        .write("t.toml", "bot_dir = \"class\"\ngames = 200\nseed = 1");
    folder.run("run t.toml").refuses(&["`di`", "SyntaxError"]);
    for (command, status) in [("check", 1), ("compare", 0)] {
        folder
            .run(&format!("{command} --bot-dir class --format csv"))
            .exits(status)
            .prints(&["cannot be imported: SyntaxError"]);
    }
    let event = &folder.events("run t.toml --keep-going")[0];
    assert_eq!(column(&event["skipped"], "bot"), json!(["di"]));
    for bot in ["ann", "佐藤 花子", "cy"] {
        assert_eq!(row(&event["standings"], bot)["forfeits"], 0);
    }
}

#[cfg(unix)]
#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn python_that_does_not_flush_is_told_so() {
    if !has_sandbox() {
        return;
    }
    let folder = Folder::new();
    folder.write(
        "bot.py",
        std::fs::read_to_string(repo("bots/python/protocol.py"))
            .unwrap()
            .replace(", flush=True", "")
            .replace("choose", "pick"),
    );
    folder
        .shell("referee check bot.py --game nim --start-time 2s")
        .exits(1)
        .prints(&["not flushed"]);
}

#[test]
#[ignore = "needs Node"]
fn node_plays() {
    let folder = Folder::new();
    folder.write(
        "bot.js",
        r#"require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
            const { id, heaps } = JSON.parse(line);
            console.log(JSON.stringify(id ? { id, heap: heaps.findIndex((held) => held), take: 1 } : { ready: true }));
        });"#,
    );
    for bot in ["'node bot.js'", "bot.js"] {
        assert_eq!(folder.json(&format!("run --bot {bot}"))["faults"], json!([]));
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs a JDK"]
fn the_jvm_plays() {
    let folder = Folder::new();
    folder.write(
        "Bot.java",
        r#"class Bot {
            public static void main(String[] args) {
                var lines = new java.util.Scanner(System.in);
                lines.nextLine();
                System.out.println("{\"ready\":true}");
                for (int id = 1; lines.hasNextLine(); id++) {
                    lines.nextLine();
                    System.out.println("{\"id\":" + id + ",\"take\":1}");
                }
            }
        }"#,
    );
    folder.shell("javac Bot.java").ok();
    for bot in ["'java Bot'", "Bot.java"] {
        assert_eq!(folder.json(&format!("run --bot {bot} --game parity"))["faults"], json!([]));
    }
}
