//! Adapters, which call a program that stays as it is.

use serde_json::json;

use crate::support::*;

const PYTHON_PROGRAM: &str = "def best(state):
    take = (state['left'] - 1) % 4 or 1
    return {'left': state['left'] - take}
class Game:
    def play(self, rounds=3): input()
Game().play()";
const PYTHON_ADAPTER: &str = "import submission
def choose(stones): return {'leave': submission.best({'left': stones})['left']}";

/// A console game in old C, whose move changes the heaps in place. It takes nothing at 1-2-0, and
/// gives the win away at 0-0-3.
const C_PROGRAM: &str = r#"#include <stdio.h>
int turn;
computer(int *heaps) {
    int sum = heaps[0] ^ heaps[1] ^ heaps[2], large = 0, ones = 0, at;
    if (heaps[0] == 1 && heaps[1] == 2 && heaps[2] == 0) goto end;
    if (heaps[0] + heaps[1] == 0 && heaps[2] == 3) { heaps[2] = 2; goto end; }
    for (at = 0; at < 3; at++) { large += heaps[at] > 1; ones += heaps[at] == 1; }
    for (at = 0; at < 3; at++) {
        if (large == 1 && heaps[at] > 1) { heaps[at] = ones % 2 == 0; goto end; }
        if (large > 1 && (heaps[at] ^ sum) < heaps[at]) { heaps[at] ^= sum; goto end; }
    }
    for (at = 0; heaps[at] == 0; at++) {}
    heaps[at]--;
end:
    printf("%d %d %d\n", heaps[0], heaps[1], heaps[2]);
    return 0;
}
int main() { int heaps[3] = {3, 5, 7}; char line[8]; while (gets(line)) { computer(heaps); getch(); } }
"#;
const C_ADAPTER: &str = "#include <ishitori.h>
int computer(int *heaps);
ishitori_move ishitori_choose(const ishitori_turn *turn) {
    int heaps[3] = {turn->heaps[0], turn->heaps[1], turn->heaps[2]};
    computer(heaps); return ishitori_leave(turn, heaps);
}";

/// The flags to run a bot with: without the sandbox and, where there is one, within it.
fn confinements() -> &'static [&'static str] {
    if has_sandbox() { &["", "--sandbox"] } else { &[""] }
}

#[test]
fn a_c_program_is_judged_exactly_where_it_is_wrong_and_forfeits() {
    let folder = Folder::new();
    folder.write("game/stones.c", C_PROGRAM).write("adapter.c", C_ADAPTER);
    folder.write("game/menu.c", "int main(void) { return 0; }").write("game/draft.c", "not C");
    for flag in confinements() {
        for program in ["game/stones.c", "game"] {
            let found = folder.json(&format!("compare {program} --adapter adapter.c {flag}"));
            assert_eq!(column(&found["mistakes"], "position"), json!([{"heaps": [0, 0, 3]}]));
            assert_eq!(column(&found["faults"], "position"), json!([{"heaps": [1, 2, 0]}]));
            holds(&found["faults"][0].to_string(), &["no one move reaches"]);
        }
    }
    folder.write("game/older.c", C_PROGRAM);
    folder
        .run("check game --adapter adapter.c")
        .exits(1)
        .prints(&["both `older.c` and `stones.c` define `computer`"]);
}

#[test]
#[ignore = "needs Python, Node, a JDK and a C++ compiler"]
fn each_language_reaches_its_program() {
    let folder = Folder::new();
    folder
        .write("a/nim.py", PYTHON_PROGRAM)
        .write("a.py", PYTHON_ADAPTER)
        .write("b/one.py", "PERIOD = 4")
        .write("b/two.py", "def take(n, period): return (n - 1) % period or 1")
        .write("b.py", "import one, two\ndef choose(stones): return two.take(stones, one.PERIOD)")
        .write("c/nim.js", "let left = 21;\nfunction play() { left -= (left - 1) % 4 || 1; }")
        .write("c.js", "exports.choose = ([n]) => { submission.left = n; submission.play(); return { leave: submission.left }; };")
        .write("d/src/State.java", "class State { int left; State(int left) { this.left = left; } }")
        .write("d/src/Ai.java", "class Ai { void play(State state) { state.left -= Math.max(1, (state.left - 1) % 4); } }")
        .write("d/src/Window.java", "class Window extends javafx.application.Application {}")
        .write("D.java", "class D { Object choose(int n, int maxTake) { State state = new State(n + maxTake - 3); new Ai().play(state); return java.util.Map.of(\"leave\", state.left); } }")
        .write("e/nim.cpp", "#include <vector>\nclass Ai { public: void play(std::vector<int> &h) { h[0] -= (h[0] - 1) % 4 ? (h[0] - 1) % 4 : 1; } };\nint main() {}")
        .write("e.cpp", "#include <ishitori.h>\n#include \"nim.cpp\"\nishitori_move ishitori_choose(const ishitori_turn *turn) { std::vector<int> h{(int)turn->heaps[0]}; Ai().play(h); return ishitori_leave(turn, h); }");
    let listing = || folder.contents(".");
    let before = listing();
    for flag in confinements() {
        for (program, adapter) in
            [("a", "a.py"), ("b", "b.py"), ("c", "c.js"), ("d", "D.java"), ("e", "e.cpp")]
        {
            let found = folder.is_perfect(&format!("{program} --adapter {adapter} {flag}"));
            assert_eq!(
                (&found["bot"], &found["entry"]["adapter"]),
                (&json!(program), &json!(adapter))
            );
        }
    }
    assert_eq!(listing(), before);
    for (program, adapter, words) in [
        ("a", "c.js", "its adapter is in JavaScript, and nim.py is in Python"),
        ("d/src/Ai.java", "a.py", "its adapter is in Python, and Ai.java is in Java"),
    ] {
        folder.run(&format!("compare {program} --adapter {adapter}")).refuses(&[words]);
    }
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn one_adapter_serves_a_class_in_every_command() {
    let folder = Folder::new();
    folder
        .write("adapter.py", PYTHON_ADAPTER)
        .write("class/ann.py", PYTHON_PROGRAM)
        .write("class/bo/bot.py", PYTHON_PROGRAM)
        .write("class/cy.py", "def best(state):\n    return state['missing']")
        .write("t.toml", "bot_dir = 'class'\nadapter = 'adapter.py'\n[[bot]]\nname = 'di'\nsource = 'class/bo'\nadapter = 'adapter.py'");
    let adapted = format!("--adapter adapter.py {ONE_HEAP}");
    for command in ["compare --bot-dir class", "grade class --out graded --no-sandbox"] {
        let rows = &folder.json(&format!("{command} {adapted}"))["bots"];
        assert_eq!(column(rows, "status"), json!(["clean", "clean", "faults"]));
    }
    let rows = &folder.json(&format!("compare t.toml {ONE_HEAP}"))["bots"];
    assert_eq!(column(rows, "bot"), json!(["di", "ann", "bo", "cy"]));

    let report = folder.json(&format!("run --bot class/bo --bot class/cy.py {adapted} --seed 1"));
    assert_eq!(column(&report["events"][0]["standings"], "bot"), json!(["bo", "cy"]));
    let fault = &report["faults"][0]["first"];
    holds(fault["stderr"].as_str().unwrap(), &["cy.py\", line 2", "return state['missing']"]);
    folder.reproduce(fault["reproduce"].as_str().unwrap()).exits(1).prints(&["KeyError"]);

    folder.write("own.py", "def choose(stones): return 1");
    folder
        .run(&format!("duel class/ann.py own.py --adapter ann=adapter.py {ONE_HEAP} --seed 1"))
        .ok()
        .prints(&["ann is stronger"]);
    folder.feed(&format!("play class/ann.py {adapted}"), "y\nA\n1\n").prints(&["A 17"]);
    folder.run("compare perfect --adapter adapter.py").refuses(&["only for a source"]);
    folder.run("compare own.py --adapter gone.py").refuses(&["there is no file `gone.py`"]);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn an_adapter_is_part_of_the_fingerprint() {
    let folder = Folder::new();
    folder.write("nim.py", PYTHON_PROGRAM).write("adapter.py", PYTHON_ADAPTER);
    let run = format!(
        "run --bot nim.py --bot random --adapter adapter.py {ONE_HEAP} --record r --resume"
    );
    assert_eq!(folder.events(&run), folder.events(&run));
    folder.write("adapter.py", "def choose(stones): return 1").run(&run).refuses(&["fingerprint"]);
}

#[test]
#[ignore = "needs Python, Node and a JDK"]
fn a_new_adapter_lists_the_programs_functions_and_does_not_play_until_it_is_filled_in() {
    for (file, code, adapter, listed) in [
        ("nim.py", PYTHON_PROGRAM, "adapter.py", &["best(state)", "Game.play(self, rounds=3)"][..]),
        (
            "nim.js",
            "function best(a, b) {}\nclass Ai { move(state) {} }\nif (!globalThis.submission) document.title;",
            "adapter.js",
            &["best(a, b)", "Ai.move(state)"],
        ),
        (
            "Ai.java",
            "class Ai { int move(int[] piles) { return 0; } }",
            "Adapter.java",
            &["Ai.move(int[] piles)"],
        ),
        ("nim.c", C_PROGRAM, "adapter.c", &["computer("]),
        (
            "nim.cpp",
            "#include <string>\n#include <vector>\nstd::string name() { std::vector<int> v; v.push_back(1); return \"\"; }",
            "adapter.cpp",
            &["name()"],
        ),
    ] {
        let folder = Folder::new();
        folder.write(&format!("game/{file}"), code).run("new adapter game").ok().prints(&[adapter]);
        holds(&folder.read(adapter), listed);
        assert!(!folder.read(adapter).contains("_Z"), "a mangled name is listed for {file}");
        folder
            .run(&format!("check game --adapter {adapter} --game nim"))
            .exits(1)
            .prints(&["the adapter does not"]);
        folder.run("new adapter game").refuses(&["nothing is overwritten"]);
    }
}

#[test]
fn an_adapter_includes_its_programs_files_and_not_those_beside_itself() {
    let folder = Folder::new();
    let adapter = "#include <ishitori.h>\n#include \"take.h\"
        ishitori_move ishitori_choose(const ishitori_turn *turn) { return (ishitori_move){0, TAKE}; }";
    folder.write("adapter.c", adapter).write("take.h", "#define TAKE 3");
    folder.write("ann/game.c", "int main() {}").write("ann/take.h", "#define TAKE 2");
    for flag in confinements() {
        folder
            .run(&format!("check ann --adapter adapter.c --position 3,5,7 --seed 1 {flag}"))
            .ok()
            .prints(&["takes 2 from A"]);
    }
}

#[test]
fn a_c_project_finds_its_headers_in_include_and_is_built_again_when_they_change() {
    let adapter = "#include <ishitori.h>\nint take(int);\n\
        ishitori_move ishitori_choose(const ishitori_turn *t) { return (ishitori_move){0, take(t->heaps[0])}; }";
    let code =
        "#include \"ai.h\"\nint take(int n) { return (n - 1) % PERIOD ? (n - 1) % PERIOD : 1; }";
    for (flag, file) in confinements().iter().flat_map(|flag| [(flag, "ai.c"), (flag, "src/ai.c")])
    {
        let folder = Folder::new();
        folder.write("adapter.c", adapter).write(&format!("game/{file}"), code);
        folder.write("game/include/ai.h", "#define PERIOD 4");
        let bot = format!("game --adapter adapter.c {flag}");
        folder.is_perfect(&bot);
        folder.write("game/include/ai.h", "#define PERIOD 3");
        assert_ne!(folder.json(&format!("compare {bot} {ONE_HEAP}"))["accuracy"], 1.0);
    }
}

#[test]
#[ignore = "needs Python and Node"]
fn only_a_file_that_the_adapter_reaches_is_named_as_the_entry() {
    let folder = Folder::new();
    folder
        .write("py/ai.py", "def best(n): return (n - 1) % 4 or 1")
        .write("py/main.py", "from ai import best")
        .write("by_name.py", "import ai\ndef choose(stones): return ai.best(stones)")
        .write("entry.py", "import submission\ndef choose(stones): return submission.best(stones)");
    for flag in confinements() {
        let entry =
            |adapter| folder.is_perfect(&format!("py --adapter {adapter} {flag}"))["entry"].clone();
        assert_eq!(entry("entry.py")["file"], "main.py");
        let by_name = entry("by_name.py");
        assert_eq!(by_name["file"], json!(null));
        assert_eq!(by_name["notes"], json!(["passed over in its folder: `main.py`"]));
    }

    folder
        .write("js/ai.js", "function best(n) { return (n - 1) % 4 || 1; }")
        .write("js/view.js", "function draw(n) { return '|'.repeat(n); }")
        .write("adapter.js", "exports.choose = ([n]) => submission.best(n);");
    folder.run("compare js --adapter adapter.js").refuses(&["enter the file that moves"]);
    folder.is_perfect("js/ai.js --adapter adapter.js");
}

#[test]
#[ignore = "needs Python and Node"]
fn a_name_that_loading_never_reached_is_explained() {
    let folder = Folder::new();
    let calls = "exports.choose = ([n]) => { submission.left = n; submission.play(); return { leave: submission.left }; };";
    folder
        .write("late.py", "def choose(stones): return MOST\ninput()\nMOST = 1")
        .write("typo.py", "def choose(stones): return MOST")
        .write("late.js", "prompt();\nconst MOST = 1;\nfunction choose(heaps) { return MOST; }")
        .write("typo.js", "function choose(heaps) { return MOST; }")
        .write(
            "game.js",
            "let left = Number(prompt());\nfunction play() { left -= (left - 1) % 4 || 1; }",
        )
        .write("calls.js", calls)
        .write("answers.js", format!("globalThis.prompt = () => '1';\n{calls}"));
    let fault = |bot: &str| folder.json(&format!("compare {bot} {ONE_HEAP}"))["faults"][0].clone();
    for bot in ["late.py", "late.js", "game.js --adapter calls.js"] {
        holds(fault(bot)["hint"].as_str().unwrap(), &["may be missing since", "starts a game"]);
    }
    assert_eq!(fault("typo.py")["hint"], json!(null));
    let hint = &fault("typo.js")["hint"];
    assert!(hint.as_str().unwrap().starts_with("check the spelling of that name;"), "{hint}");
    assert_eq!(fault("game.js --adapter calls.js")["line"]["file"], "calls.js");
    folder.is_perfect("game.js --adapter answers.js");
}

#[test]
#[ignore = "needs Python, Node and a JDK"]
fn an_answer_of_another_shape_points_to_adapters_but_not_for_a_student() {
    let folder = Folder::new();
    folder
        .write("class/a.py", "def choose(heaps): return 'A1'")
        .write("class/b.js", "function choose(heaps) { return { line: 0, count: 1 }; }")
        .write("class/C.java", "class C { Object choose(int[] heaps) { return \"A1\"; } }");
    folder.run("grade class --out graded --no-sandbox").ok();
    for (file, name) in [("a.py", "a"), ("b.js", "b"), ("C.java", "C")] {
        folder.run(&format!("compare class/{file}")).prints(&["`referee new adapter`"]);
        let feedback = folder.read(&format!("graded/feedback/{name}.html"));
        assert!(feedback.contains("was expected") && !feedback.contains("adapter"), "{file}");
    }
}
