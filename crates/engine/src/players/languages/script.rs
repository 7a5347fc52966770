//! Telling a script that speaks the line protocol from one that holds a function.

use super::has;
use crate::players::launch::{Launch, LaunchKind};
use crate::players::source::Source;

/// A program must say this word somewhere.
pub const READY: &str = r"\bready\b";
const GREETING: &str = r#"\bready\\?["']\s*:|\bready\s*[=:]\s*[Tt]rue"#;
pub const CHOOSE: &str = r"\bchoose(_parity|Parity)?\b";

/// Puts the ways to start a script in order. Whatever answers the rules is a program, but a
/// script is run as one only if its code might, since a game for people may start instead.
///
/// `reaches_out` tells whether it uses code that we cannot see.
pub fn order(
    source: &Source,
    mut programs: Vec<Launch>,
    mut function: Launch,
    reaches_out: bool,
) -> Vec<Launch> {
    let text = source.text();
    let (ready, choose) = (has(&text, READY), has(&text, CHOOSE));
    if source.function.is_some() || choose && !ready && !reaches_out {
        return vec![function];
    } else if has(&text, GREETING) {
        function.likeliest = false;
        return programs.into_iter().chain(choose.then_some(function)).collect();
    }
    let file = source.file_name();
    for program in &mut programs {
        program.kind = LaunchKind::Probe;
        program.likeliest &= !choose;
        program.if_no_answer = (!ready).then(|| format!(
            "it has no function `choose`, so it was run as a program: write `choose(heaps)` and \
             return (heap, take), or name your function, as in {file}:my_move"
        ));
    }
    programs.into_iter().chain(choose.then_some(function)).collect()
}

/// The argument that tells a host whether the bot wants the last move.
pub fn wants(source: &Source) -> &'static str {
    if has(&source.text(), r"\b(last_move|lastMove)\b") { "last_move" } else { "" }
}

/// A script that can be run as it is, by its `#!` line.
pub fn executable(source: &Source, bot: &crate::plan::Bot) -> Option<Launch> {
    let start = crate::os::files::start_of(&source.entry, 2)?;
    let runs =
        start == b"#!" && crate::os::files::is_executable(&source.entry) && source.root.is_none();
    runs.then(|| Launch::command([source.written.clone()], bot))
}
