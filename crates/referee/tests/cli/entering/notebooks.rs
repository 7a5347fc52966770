//! A notebook runs as it did for its author.

use serde_json::{Value, json};

use crate::support::*;

const RIGHT: &str = "def choose(stones):\n    return (stones - 1) % 4 or 1\n";
const TRAINED: &str = "TABLE = {}\ndef train():\n    TABLE.update({n: (n - 1) % 4 or 1 for n in range(22)})\ndef choose(stones):\n    return TABLE.get(stones, 1)";

fn notebook(cells: &[&str]) -> String {
    let cell = |source: &&str| json!({"cell_type": "code", "source": source.split_inclusive('\n').collect::<Vec<_>>()});
    let mut all =
        vec![json!({"cell_type": "markdown", "source": ["def choose(stones): return 3"]})];
    all.extend(cells.iter().map(cell));
    json!({"cells": all, "nbformat": 4}).to_string()
}

fn notes(result: &Value) -> String {
    result["entry"]["notes"].to_string()
}

#[test]
#[ignore = "needs IPython"]
fn a_notebook_is_its_code_cells_in_order() {
    let folder = Folder::new();
    let cells = [
        "!pip install nothing\n%matplotlib inline\nPERIOD = (9\n% 5)",
        "def choose(stones): return 1\n",
        "missing_name",
        "n = input()",
        "def choose(stones):\n    %time pass\n    return (stones - 1) % PERIOD or 1",
    ];
    folder.write("class/ann.ipynb", format!("\u{feff}{}", notebook(&cells)));
    holds(&notes(&folder.is_perfect("class/ann.ipynb")), &["cell 4 raised NameError"]);

    folder.write("class/bo.ipynb", &notebook(&cells)[..60]);
    folder.write(
        "class/cy/work.ipynb",
        notebook(&["", "def choose(stones):\n    return stones // 0"]),
    );
    folder
        .run("check class/bo.ipynb")
        .exits(1)
        .prints(&["no notebook that can be read", "Jupyter"]);
    folder
        .run("check class/cy --position 5 --heaps 21")
        .exits(1)
        .prints(&["cell 3", "stones // 0"]);
    let grades = folder.json(&format!("grade class --out graded --no-sandbox {ONE_HEAP}"));
    assert_eq!(column(&grades["bots"], "status"), json!(["clean", "broken", "faults"]));
    assert_eq!(row(&grades["bots"], "cy")["entry"]["file"], "work.ipynb");
}

#[test]
#[ignore = "needs IPython"]
fn magics_do_what_they_did_for_the_author() {
    let folder = Folder::new();
    folder.write("mine/other.py", RIGHT).write("mine/code.py", "raise SystemExit");
    for cells in [
        &[TRAINED, "%time train()"][..],
        &[TRAINED, "%%time\ntrain()"],
        &[TRAINED, "%timeit -n 100000000 train()"],
        &[TRAINED, "%%capture\ntrain?\ntrain()"],
        &[TRAINED, "if __name__ == '__main__':\n    train()"],
        &[TRAINED, "import asyncio\nawait asyncio.sleep(0)\ndisplay(train())"],
        &[
            TRAINED,
            "%load_ext no_such_formatter\n%tensorflow_version 2.x\nget_ipython().run_line_magic('time', 'train()')",
        ],
        &[
            TRAINED,
            "from google.colab import drive\nfrom google.colab.patches import cv2_imshow\ndrive.mount('/content')\ntrain()",
        ],
        &[TRAINED, "while True:\n    try: input()\n    except: pass", "exit(0)", "train()"],
        &["%run other.py"],
        &[&format!("%%writefile bot.py\n{RIGHT}"), "from bot import choose"],
        &[&format!("%%writefile helper.py\n{RIGHT}"), "from helper import choose"],
        &[RIGHT, "%%script false\ndef choose(stones): return 1"],
    ] {
        folder.write("mine/bot.ipynb", notebook(cells)).is_perfect("mine");
    }
}

#[test]
#[ignore = "needs IPython"]
fn an_export_plays_and_is_one_candidate_with_its_notebook() {
    let folder = Folder::new();
    folder.write("lab/lab3.py", format!("get_ipython().system('touch made')\n{TRAINED}\nget_ipython().run_line_magic('time', 'train()')"));
    holds(&notes(&folder.is_perfect("lab/lab3.py")), &["shell commands"]);
    assert!(!folder.path("lab/made").exists());
    folder
        .write("lab/Lab3.ipynb", notebook(&[&format!("%%time\n{RIGHT}")]))
        .write("lab/plots.py", "import math");
    assert_eq!(folder.is_perfect("lab")["entry"]["file"], "Lab3.ipynb");
}

#[test]
#[ignore = "needs IPython"]
fn a_script_is_no_export_just_because_a_notebook_has_its_name() {
    let folder = Folder::new();
    folder.write("adapter.py", "from submission import choose").write("lab/nim.py", RIGHT);
    for cell in ["print('notes')", "from nim import choose\ndef plot(): pass"] {
        folder.write("lab/nim.ipynb", notebook(&[cell]));
        assert_eq!(folder.is_perfect("lab")["entry"]["file"], "nim.py");
    }
    folder.is_perfect("lab --adapter adapter.py");
    folder
        .write("lab/nim.py", format!("def plot(): pass\n{RIGHT}"))
        .write("lab/nim.ipynb", notebook(&["def plot(): pass"]));
    assert_eq!(folder.is_perfect("lab")["entry"]["file"], "nim.py");
}

#[test]
#[ignore = "needs IPython"]
fn it_changes_none_of_the_users_files() {
    let folder = Folder::new();
    folder
        .write("mine/model.txt", "trained")
        .write("mine/large.bin", vec![7; 9 << 20])
        .write("data/table.txt", "4");
    let absolute = folder.path("data/table.txt");
    let cells = [
        "files = !touch a\n!rm model.txt\n%pip install nothing\n%rm large.bin",
        &format!("%%bash\nrm {absolute:?}"),
        &format!(
            "import os, subprocess\nos.system('rm {absolute:?}')\nsubprocess.check_call(['rm', {absolute:?}])"
        ),
        "%%writefile model.txt\nuntrained",
        "with open('large.bin', 'ab') as file: file.write(b'x')\nassert os.path.getsize('large.bin') == (9 << 20) + 1",
        "open('../data/table.txt', 'a').write('5')",
        &format!("open({absolute:?}, 'w')"),
        &format!("os.remove({absolute:?})"),
        "assert open('model.txt').read().strip() == 'untrained'\ndef choose(stones):\n    open('moves.log', 'a').close()\n    return (stones - 1) % 4 or 1",
    ];
    folder.write("mine/lab.ipynb", notebook(&cells));
    let listing = || folder.contents(".");
    let before = listing();
    let sandboxed = has_sandbox().then_some("mine --sandbox");
    for bot in ["mine", "mine/lab.ipynb"].into_iter().chain(sandboxed) {
        let notes = notes(&folder.is_perfect(bot));
        holds(
            &notes,
            &[
                "shell commands and package installs were skipped",
                "cell 8 raised OSError",
                "only within its own folder",
            ],
        );
        assert!(!notes.contains("cell 6"), "{notes}");
        assert!(listing() == before);
    }
}

#[test]
#[ignore = "needs IPython"]
fn a_failed_training_cell_is_shown_once_and_before_the_advice_on_play() {
    let folder = Folder::new();
    folder.write("class/lab.ipynb", notebook(&[TRAINED, "import missing\ntrain()"]));
    let printed = folder.run(&format!("compare class/lab.ipynb {ONE_HEAP}")).ok().out;
    folder.run(&format!("grade class {ONE_HEAP} --out out --no-sandbox")).ok();
    for text in [printed, folder.read("out/feedback/lab.html")] {
        let (before, after) = text.split_once("Fix this first").unwrap();
        assert!(before.contains("ModuleNotFoundError"), "{text}");
        assert!(!after.contains("ModuleNotFoundError"), "{text}");
    }
}

#[test]
#[ignore = "needs IPython"]
fn a_main_block_defines_a_folders_function_only_in_a_notebook() {
    let folder = Folder::new();
    let code = "if __name__ == \"__main__\":\n    choose = lambda n: (n - 1) % 4 or 1";
    folder.write("lab/play.py", code).write("lab/train.ipynb", notebook(&[code]));
    assert_eq!(folder.is_perfect("lab")["entry"]["file"], "train.ipynb");
}

#[test]
#[ignore = "needs IPython"]
fn a_message_names_the_cell_that_is_the_cause() {
    let folder = Folder::new();
    let check = |cells: &[&str], flags: &str| {
        folder
            .write("lab.ipynb", notebook(cells))
            .run(&format!("check lab.ipynb {ONE_HEAP} {flags}"))
            .exits(1)
    };
    let failed = check(&["other", &format!("x = 1\nimport missing\n{RIGHT}")], "");
    let failed = failed.prints(&[
        "lab.ipynb, cell 3 failed: ModuleNotFoundError",
        "line 2",
        "import missing",
    ]);
    assert!(
        !failed.out.contains("write `choose") && !failed.out.contains("IPython"),
        "{}",
        failed.out
    );
    check(&["def choose(stones)\n    return 1"], "").prints(&["cell 2 failed: SyntaxError"]);
    check(&["other", "def chose(stones): return 1"], "").prints(&["if `chose` is meant"]);
    check(&["1 / 0\nTAKE = 1", "def choose(stones): return TAKE"], "")
        .prints(&["NameError", "cell 2 raised ZeroDivisionError"]);
    check(&["from missing import make", "choose = make()"], "")
        .prints(&["cell 3 failed: NameError", "cell 2 raised ModuleNotFoundError"]);
    folder.write("adapter.py", "import submission\ndef choose(n): return submission.TAKE");
    check(&["1 / 0\nTAKE = 1"], "--adapter adapter.py").prints(&["may be missing since"]);
    check(&[&format!("print 'hello'\n{RIGHT}")], "").prints(&["is Python 2"]);
    let in_r = json!({"cells": [], "metadata": {"language_info": {"name": "R"}}});
    folder.write("r.ipynb", in_r.to_string()).run("compare r.ipynb").refuses(&["a notebook in R"]);
    let cells = json!([{"cell_type": "code", "source": RIGHT}]);
    folder.write("bare.ipynb", json!({"cells": cells, "metadata": null}).to_string());
    folder.is_perfect("bare.ipynb");
    check(&[RIGHT, "while True: pass"], "--start-time 6s")
        .prints(&["cell 3 was running", "--start-time"]);
    if has_sandbox() {
        folder.write("helper.py", "");
        check(&[&format!("import helper\n{RIGHT}")], "--sandbox")
            .prints(&["`helper` lies beside it", "enter its folder"]);
    }
}

#[cfg(unix)]
#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_python_without_ipython_is_the_referees_error() {
    let folder = Folder::new();
    folder.write("class/ann.ipynb", notebook(&[RIGHT])).write("class/bo.py", RIGHT);
    let bare = r#"python3 -m venv --without-pip bare; PATH="$PWD/bare/bin:$PATH" referee"#;
    folder
        .shell(&format!("{bare} grade class --out graded --no-sandbox {ONE_HEAP}"))
        .refuses(&["needs IPython", "bare/bin/python3 -m pip install ipython"]);
    assert!(!folder.path("graded/grades.csv").exists());
}
