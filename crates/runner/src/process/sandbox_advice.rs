//! Advice for a bot's author when the sandbox has denied the bot something.

use ishitori_analysis::asking::Fault;

use crate::sandbox::STOPPED;

/// How runtimes and compilers report the two errors with which the sandbox refuses a call.
const REFUSALS: [&str; 5] =
    ["Permission denied", "Operation not permitted", "EACCES", "EPERM", "AccessDeniedException"];

const LIMITS: &str = "the sandbox may be the cause: a bot reads only the file or the folder that \
                      was entered, and writes only to its HOME";

/// Whether a fault's message or standard error shows a permission error.
pub fn shows_refusal(fault: &Fault) -> bool {
    REFUSALS.iter().any(|words| fault.stderr.contains(words) || fault.detail.contains(words))
}

/// Explains the sandbox's part in a confined bot's fault, if there is evidence that it had one.
pub fn advise_on_sandbox(fault: &mut Fault) {
    let last_line = fault.stderr.lines().last().unwrap_or("");
    if let Some((_, reason)) = last_line.split_once(STOPPED) {
        fault.detail = format!("{STOPPED}{reason}");
        fault.hint = None;
        fault.student_hint = None;
    } else if shows_refusal(fault) {
        let after =
            |hint: Option<&str>| hint.map(|hint| format!("{hint}. Or ")).unwrap_or_default();
        let for_student = "hand in every file that it reads, and open each by its name alone";
        let for_teacher = "for a read, enter the folder that holds all its files, or open more with \
                           --allow-read PATH; for a write, give it a path in its HOME";
        fault.student_hint =
            Some(format!("{}{LIMITS}; {for_student}", after(fault.hint_for_student())));
        fault.hint = Some(format!("{}{LIMITS}; {for_teacher}", after(fault.hint.as_deref())));
    }
}
