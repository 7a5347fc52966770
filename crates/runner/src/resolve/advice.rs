//! Advice on a start that depends on what only the referee knows about a bot.

use std::path::PathBuf;

use ishitori_analysis::asking::{Fault, Startup};

use crate::languages::Source;

/// How runtimes report a missing module or file, and the suffix that its name then lacks. The name
/// follows, up to a single quote.
const NOT_FOUND: [(&str, &str); 3] = [
    ("No module named '", ".py"),
    ("Cannot find module './", ".js"),
    ("No such file or directory: '", ""),
];

/// Points out a module or a file that lies beside a single-file bot, where the sandbox hides it.
pub fn advise_on_hidden_files<T>(
    source: &Source,
    readable: &[PathBuf],
    startup: &mut Startup<T>,
    notes: &mut [String],
) {
    let is_open =
        |path: &PathBuf| std::path::absolute(path).is_ok_and(|it| source.dir.starts_with(it));
    if source.root.is_some() || readable.iter().any(is_open) {
        return;
    }
    let advice_on = |text: &str| {
        let (words, suffix) = NOT_FOUND.iter().find(|(words, _)| text.contains(words))?;
        let (name, _) = text.split_once(words)?.1.split_once('\'')?;
        let exists = |suffix| source.dir.join(format!("{name}{suffix}")).exists();
        (exists("") || exists(suffix)).then(|| {
            format!(
                "`{name}` lies beside it, but the sandbox opens only the file that was entered: \
                 enter its folder, or pass that to --allow-read"
            )
        })
    };
    for note in notes {
        note.extend(advice_on(note).map(|advice| format!("; {advice}")));
    }
    if let Startup::Failed(fault) = startup
        && let Some(advice) = advice_on(&fault.detail)
    {
        fault.student_hint = Some(fault.hint_for_student().unwrap_or_default().into());
        fault.hint = Some(advice);
    }
}

/// Adds the host's notes to the fault of a missing function, which may be in code that was not run.
pub fn add_notes(fault: &mut Fault, notes: &[String]) {
    fault.detail.extend(notes.iter().map(|note| format!("; {note}")));
    if notes.iter().any(|note| note.ends_with(", and the rest of it was not run")) {
        for hint in [&mut fault.hint, &mut fault.student_hint].into_iter().flatten() {
            hint.insert_str(0, "if it stands below that line, move it above; or ");
        }
    }
}
