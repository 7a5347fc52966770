//! The time that a host takes to describe a fault is not part of the bot's move.

use serde_json::Value;

use crate::support::*;

/// The fault of a bot's only move. In each bot below, turning the fault into text takes a second.
fn fault_of(file: &str, code: &str, flags: &str) -> Value {
    let folder = Folder::new();
    let command = format!("check {file} --position 3,5,7 --move-time 500ms {flags} --format json");
    let report = folder.write(file, code).run(&command).json();
    let step = items(&report["steps"]).iter().find(|step| step["fault"].is_object());
    step.unwrap_or_else(|| panic!("{report:#}"))["fault"].clone()
}

/// `frame` is a bot with a type `Slow`, whose function raises or returns one in place of VERB.
fn check_faults(file: &str, frame: &str, raise: &str) {
    for (verb, kind) in [(raise, "exception"), ("return", "illegal")] {
        let fault = fault_of(file, &frame.replace("VERB", verb), "");
        assert_eq!(fault["kind"], kind, "{fault:#}");
        holds(fault["detail"].as_str().unwrap(), &["at last"]);
    }
}

const PYTHON: &str = "import time
class Slow(Exception):
    def __str__(self):
        time.sleep(1)
        return 'at last'
    __repr__ = __str__
def choose(heaps): VERB Slow()";

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn python() {
    check_faults("bot.py", PYTHON, "raise");
}

#[test]
#[ignore = "needs Node"]
fn javascript() {
    let frame = "class Slow {
  [Symbol.for('nodejs.util.inspect.custom')]() {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000);
    return 'at last';
  }
}
function choose(heaps) { VERB new Slow(); }";
    check_faults("bot.js", frame, "throw");
}

#[test]
#[ignore = "needs a JDK"]
fn java() {
    let frame = r#"class Bot {
    static class Slow extends RuntimeException {
        public String getMessage() { return toString(); }
        public String toString() {
            try { Thread.sleep(1000); } catch (InterruptedException ignored) {}
            return "at last";
        }
    }
    Object choose(int[] heaps) { VERB new Slow(); }
}"#;
    check_faults("Bot.java", frame, "throw");
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_description_that_never_ends_is_a_timeout() {
    let code = PYTHON.replace("sleep(1)", "sleep(9999)").replace("VERB", "raise");
    assert_eq!(fault_of("bot.py", &code, "--start-time 3s")["kind"], "timeout");
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_bot_that_announces_a_fault_to_gain_time_forfeits_the_move() {
    let code = "import sys, time
def choose(heaps):
    sys._getframe(1).f_locals['report'](0, {})
    time.sleep(1)
    return 0, 1";
    assert_eq!(fault_of("bot.py", code, "")["detail"], "it gave no move");
}
