//! Telling a script that holds a function from one that speaks the line protocol.

use serde_json::json;

use crate::support::*;

/// A program that always takes 1, and has a `choose` that would play perfectly.
const BOTH: &str = r#"import json, sys
def choose(stones): return (stones - 1) % 4 or 1
if __name__ == "__main__":
    input()
    with open("log.txt", "a") as log: log.write("started\n")
    print(json.dumps({"ready": True}), flush=True)
    for line in sys.stdin:
        print(json.dumps({"id": json.loads(line)["id"], "heap": 0, "take": 1}), flush=True)
"#;

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_script_with_the_function_is_a_function_unless_it_is_declared_a_program() {
    let folder = Folder::new();
    folder.write("both.py", BOTH);
    let entry = &folder.is_perfect("both.py")["entry"];
    assert_eq!(
        *entry,
        json!({"file": "both.py", "function": "choose", "call": "choose(stones)", "kind": "function", "notes": []})
    );
    assert!(!folder.path("log.txt").exists());

    folder.write("only.py", BOTH.replace("choose", "unused"));
    let bots = ["both.py --kind program"].into_iter().chain(has_sandbox().then_some("only.py"));
    for bot in bots {
        let found = folder.write("log.txt", "").json(&format!("compare {bot} {ONE_HEAP}"));
        assert_eq!(
            (&found["entry"]["kind"], &found["mistake_count"]),
            (&json!("program"), &json!(10))
        );
        // A comparison starts two processes.
        assert_eq!(
            folder.read("log.txt").replace('\r', ""),
            "started\n".repeat(2),
            "a trial run leaves no trace"
        );
    }
    folder.write("t.toml", "[[bot]]\nsource = 'both.py'\nkind = 'program'");
    assert_eq!(folder.json(&format!("compare t.toml {ONE_HEAP}"))["bots"][0]["status"], "mistakes");
    folder.run("check both.py:choose --kind program").refuses(&["its kind is not `program`"]);
    folder.run("check both.py --kind script").refuses(&["`function`", "`program`"]);
}

#[cfg(unix)]
#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_main_block_never_reaches_the_users_files() {
    let folder = Folder::new();
    let code = r#"import json, os, subprocess
period = json.load(open("model.json"))
def choose(stones): return (stones - 1) % period or 1
if __name__ == "__main__":
    open("model.json", "w")
    open(os.environ["MODEL"], "w")
    print(json.dumps({"ready": input("Train?")}))
"#;
    folder.write("mine/trains.py", code).write("mine/model.json", "4");
    for (dir, bot) in [("mine", "trains.py"), (".", "mine")] {
        let compare = format!(
            "export MODEL=$PWD/mine/model.json; cd {dir}; referee compare {bot} {ONE_HEAP}"
        );
        folder.shell(&compare).ok().prints(&["Score: 100.0%"]);
        assert_eq!(folder.read("mine/model.json"), "4");
    }
}

#[test]
#[ignore = "needs Python, Node and a JDK"]
fn a_script_without_the_function_is_told_that_first() {
    let folder = Folder::new();
    for (file, code) in [
        ("a.py", "def move(heaps): return 0, 1"),
        ("b.js", "function move(heaps) { return [0, 1]; }"),
        (
            "C.java",
            "class C { int[] move(int[] heaps) { return heaps; } public static void main(String[] a) {} }",
        ),
    ] {
        let step = &folder
            .write(file, code)
            .run(&format!("check {file} --format json"))
            .exits(1)
            .json()["steps"][0];
        let detail = step["fault"]["detail"].as_str().unwrap();
        assert!(
            detail.starts_with(&format!("{file} has no")) && !detail.contains("exited"),
            "{detail}"
        );
        holds(step["fault"]["hint"].as_str().unwrap(), &[&format!("{file}:"), "move"]);
    }
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn the_sandbox_is_blamed_only_for_what_it_has_refused() {
    if !has_sandbox() {
        return;
    }
    let folder = Folder::new();
    folder.write("secret", "");
    for (code, cause, is_blamed) in [
        ("def choose(heaps):\nreturn 0, 1", "IndentationError", false),
        ("import not_installed", "No module named", false),
        ("open('no such file')", "FileNotFoundError", false),
        ("import os\ndef choose(heaps): os.abort()", "SIGABRT", false),
        ("open('../secret')", "PermissionError", true),
    ] {
        let outcome =
            folder.write("mine/bot.py", code).run("check mine --sandbox").exits(1).prints(&[cause]);
        assert_eq!(outcome.out.contains("sandbox may"), is_blamed, "{}", outcome.out);
    }
}

#[test]
#[ignore = "needs Python, Node and a JDK"]
fn a_program_is_recognised_however_it_reaches_the_protocol() {
    if !has_sandbox() {
        return;
    }
    let python_loop = "def serve(lines):\n    next(lines)\n    print('{\"ready\":true}', flush=True)\n    \
        for id, _ in enumerate(lines, 1): print('{\"id\":%d,\"heap\":0,\"take\":1}' % id, flush=True)\n";
    let node_loop = r#"let id = 0; require("readline").createInterface(process.stdin).on("line", () =>
        console.log(JSON.stringify(id++ ? { id: id - 1, heap: 0, take: 1 } : { ready: true })));"#;
    let java = r#"class E {
        public static void main(String[] a) { var in = new java.util.Scanner(System.in); in.nextLine(); System.out.println("{\"ready\":true}");
        for (int id = 1; in.hasNextLine(); in.nextLine(), id++) System.out.println("{\"id\":" + id + ",\"heap\":0,\"take\":1}"); } }"#;
    let folder = Folder::new();
    folder
        .write("kit/wire.py", python_loop)
        .write("kit/loop.py", "from .wire import serve")
        .write(
            "a.py",
            "if __name__ == '__main__':\n    from kit.loop import serve\n    serve(open(0))",
        )
        .write("b.py", format!("{python_loop}serve(open(0))\ndef choose(stones): return 9"))
        .write("loop.js", node_loop)
        .write("c.js", "if (require.main === module) require('./loop');")
        .write("d.js", node_loop)
        .write("E.java", java);
    for bot in ["a.py", "b.py", "c.js", "d.js", "E.java"] {
        let found = folder.json(&format!("compare {bot} {ONE_HEAP}"));
        assert_eq!(
            (&found["entry"]["kind"], &found["fault_count"]),
            (&json!("program"), &json!(0)),
            "{bot}"
        );
    }
}

#[test]
#[ignore = "needs Python and Node"]
fn a_script_that_does_not_answer_the_rules_is_never_run_for_real() {
    if !has_sandbox() {
        return;
    }
    let folder = Folder::new();
    let train =
        "if __name__ == '__main__':\n    open('model', 'w')\n    print('{\"error\": 0.25}')";
    for (file, code, status) in [
        (
            "a.js",
            "// Get ready.\nif (require.main === module) require('fs').writeFileSync('model', '');"
                .into(),
            1,
        ),
        ("b.py", format!("ready = False\n{train}"), 1),
        ("c.py", format!("ready = False\ndef choose(moves): return moves[0]\n{train}"), 0),
    ] {
        folder
            .write(file, code)
            .write("model", "trained")
            .run(&format!("check {file}"))
            .exits(status);
        assert_eq!(folder.read("model"), "trained", "{file}");
    }
}

#[test]
#[ignore = "needs Python and Node"]
fn a_folders_entry_follows_what_its_files_do() {
    if !has_sandbox() {
        return;
    }
    let folder = Folder::new();
    folder
        .write("a/config.js", "// ready for hand-in")
        .write("a/src/nim.js", "const choose = ([n]) => (n - 1) % 4 || 1;")
        .write("b/main.py", "from ai import choose, periods\ndef setup_bot(): periods.append(4)")
        .write(
            "b/ai.py",
            "periods = [1]\ndef choose(stones): return (stones - 1) % periods[-1] or 1",
        )
        .write("late.py", "input()\ndef move(n): return 1");
    assert_eq!(folder.is_perfect("a")["entry"]["file"], "src/nim.js");
    assert_eq!(folder.is_perfect("b")["entry"]["file"], "main.py");
    folder.run("compare late.py:move").refuses(&["no function `move`", "asks for input at line 1"]);
}
