//! One table of cases, run against the host of each language.

use serde_json::{Value, json};

use crate::support::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Language {
    Python,
    JavaScript,
    Java,
}

#[derive(Clone, Copy)]
enum Expected {
    /// In the words of `check`.
    Takes(&'static str),
    Illegal(&'static str),
    Exception(&'static str),
}

use Expected::{Exception, Illegal, Takes};

/// The body of a function in each language, and what comes of it at 3-5-7.
struct Case {
    what: &'static str,
    python: &'static str,
    javascript: &'static str,
    java: &'static str,
    expected: Expected,
    /// Where a host differs on purpose.
    except: &'static [(Language, Expected)],
}

const CASES: &[Case] = &[
    Case {
        what: "a pair",
        python: "return 1, 2",
        javascript: "return [1, 2];",
        java: "return new int[] {1, 2};",
        expected: Takes("2 from B"),
        except: &[],
    },
    Case {
        what: "a list of whole numbers of another type",
        python: "return [1.0, 2.0]",
        javascript: "return [1n, 2.0];",
        java: "return List.of(1L, 2.0);",
        expected: Takes("2 from B"),
        except: &[],
    },
    Case {
        what: "an answer of the line protocol, which only JavaScript programs write naturally",
        python: "return {'heap': 1, 'take': 2}",
        javascript: "return { heap: 1, take: 2 };",
        java: r#"return Map.of("heap", 1, "take", 2);"#,
        expected: Illegal("was expected"),
        except: &[(Language::JavaScript, Takes("2 from B"))],
    },
    Case {
        what: "a leave, written over the argument",
        python: "heaps[2] = 6; return {'leave': heaps}",
        javascript: "heaps[2] = 6; return { leave: heaps };",
        java: r#"heaps[2] = 6; return Map.of("leave", heaps);"#,
        expected: Takes("1 from C"),
        except: &[],
    },
    Case {
        what: "a leave that takes from two heaps",
        python: "return {'leave': [2, 4, 7]}",
        javascript: "return { leave: [2, 4, 7] };",
        java: r#"return Map.of("leave", List.of(2, 4, 7));"#,
        expected: Illegal("no one move reaches"),
        except: &[],
    },
    Case {
        what: "a leave that takes nothing",
        python: "return {'leave': heaps}",
        javascript: "return { leave: heaps };",
        java: r#"return Map.of("leave", heaps);"#,
        expected: Illegal("no one move reaches"),
        except: &[],
    },
    Case {
        what: "the next position, not marked as a leave",
        python: "return [3, 5, 6]",
        javascript: "return [3, 5, 6];",
        java: "return new int[] {3, 5, 6};",
        expected: Illegal("\"leave\""),
        except: &[],
    },
    Case {
        what: "nothing",
        python: "return None",
        javascript: "return;",
        java: "return null;",
        expected: Illegal("was expected"),
        except: &[],
    },
    Case {
        what: "a fraction",
        python: "return 1, 1.5",
        javascript: "return [1, 1.5];",
        java: "return List.of(1, 1.5);",
        expected: Illegal("1.5"),
        except: &[],
    },
    Case {
        what: "a number that would wrap round to a legal one",
        python: "return 1, 2**32 + 1",
        javascript: "return [1, 2 ** 32 + 1];",
        java: "return new long[] {1, (1L << 32) + 1};",
        expected: Illegal("4294967297"),
        except: &[],
    },
    Case {
        what: "a negative take",
        python: "return 1, -1",
        javascript: "return [1, -1];",
        java: "return new int[] {1, -1};",
        expected: Illegal("take -1, but a move takes at least one stone"),
        except: &[],
    },
    Case {
        what: "a bare take among several heaps",
        python: "return 2",
        javascript: "return 2;",
        java: "return 2;",
        expected: Illegal("it returned 2"),
        except: &[],
    },
    Case {
        what: "an exception",
        python: "raise ValueError('no idea')",
        javascript: "throw new Error('no idea');",
        java: r#"throw new IllegalStateException("no idea");"#,
        expected: Exception("no idea"),
        except: &[],
    },
    Case {
        what: "printing what looks like a reply",
        python: "print('{}\\n石', flush=True); return 0, 1",
        javascript: "console.log('{}\\n石'); return [0, 1];",
        java: r#"System.out.println("{}\n石"); return new int[] {0, 1};"#,
        expected: Takes("1 from A"),
        except: &[],
    },
    Case {
        what: "an option",
        python: "return 2, options['depth']",
        javascript: "return [2, rest.options.depth];",
        java: r#"return List.of(2, ((Map<?, ?>) rest.get("options")).get("depth"));"#,
        expected: Takes("4 from C"),
        except: &[],
    },
    Case {
        what: "the last move",
        python: "return last_move",
        javascript: "return rest.lastMove;",
        java: r#"return rest.get("last_move");"#,
        expected: Takes("3 from B"),
        except: &[],
    },
    Case {
        what: "the seed",
        python: "return 2, seed",
        javascript: "return [2, { ...rest }.seed];",
        java: r#"return List.of(2, rest.get("seed"));"#,
        expected: Takes("5 from C"),
        except: &[],
    },
];

/// A function that draws its take from the language's usual source of chance.
const CHANCE: Case = Case {
    what: "chance",
    python: "return 2, random.randint(1, 7)",
    javascript: "return [2, 1 + Math.floor(7 * Math.random())];",
    java: "return new int[] {2, 1 + (int) (7 * Math.random())};",
    expected: Takes("from C"),
    except: &[],
};

impl Language {
    /// Writes a case as a bot, and gives the name of its file.
    fn write(self, case: &Case, folder: &Folder) -> &'static str {
        let (file, code) = match self {
            Language::Python => (
                "bot.py",
                format!(
                    "import random\ndef choose(heaps, options, seed, last_move): {}",
                    case.python
                ),
            ),
            Language::JavaScript => {
                ("bot.js", format!("function choose(heaps, rest) {{ {} }}", case.javascript))
            }
            Language::Java => (
                "Bot.java",
                format!(
                    "import java.util.*;\nclass Bot {{ Object choose(int[] heaps, Map<String, Object> rest) {{ {} }} }}",
                    case.java
                ),
            ),
        };
        folder.write(file, code);
        file
    }
}

/// The step of `check` that tells of a bot's move at 3-5-7.
fn ask(folder: &Folder, file: &str, seed: u64) -> Value {
    let flags = "--position 3,5,7 --last-move 1,3 --option depth=4 --format json";
    let report = folder.run(&format!("check {file} --seed {seed} {flags}")).json();
    let step = items(&report["steps"]).iter().find(|step| step["step"] == "legal");
    step.unwrap_or_else(|| panic!("{report:#}")).clone()
}

fn run_table(language: Language) {
    let folder = Folder::new();
    for case in CASES.iter().chain([&CHANCE]) {
        let step = ask(&folder, language.write(case, &folder), 5);
        let exception = case.except.iter().find(|(other, _)| *other == language);
        let (kind, words) = match exception.map_or(case.expected, |(_, expected)| *expected) {
            Takes(words) => (Value::Null, words),
            Illegal(words) => (json!("illegal"), words),
            Exception(words) => (json!("exception"), words),
        };
        assert_eq!(step["fault"]["kind"], kind, "{}: {step:#}", case.what);
        let hint = step["fault"]["hint"].as_str().unwrap_or("");
        holds(&format!("{} {hint}", step["detail"].as_str().unwrap()), &[words]);
    }
    let file = language.write(&CHANCE, &folder);
    let take = |seed| ask(&folder, file, seed)["detail"].clone();
    let seeds = [81_726_354, 6_214_884_477_743_415, 902_113_554_017, 5_521];
    let takes = seeds.map(take);
    assert_eq!(take(seeds[1]), takes[1]);
    assert!(takes.iter().any(|take| *take != takes[0]), "{takes:?}");
}

#[test]
#[ignore = "needs Python"]
fn python() {
    run_table(Language::Python);
}

#[test]
#[ignore = "needs Node"]
fn javascript() {
    run_table(Language::JavaScript);
}

#[test]
#[ignore = "needs a JDK"]
fn java() {
    run_table(Language::Java);
}
