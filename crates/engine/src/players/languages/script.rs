//! Telling a script that speaks the line protocol from one that holds a function.

use ishitori_analysis::plan::Bot;
use ishitori_analysis::text::list_some;

use super::has;
use crate::players::source::{Source, text_of};
use crate::players::{Launch, LaunchKind};

/// A program must say this word somewhere.
pub const READY: &str = r"\bready\b";
const GREETING: &str = r#"\bready\\?["']\s*:|\bready\s*[=:]\s*[Tt]rue"#;
/// A module's default export stands for `choose`.
pub const CHOOSE: &str = r"\bchoose(_parity|Parity)?\b|\bexport\s+default\s";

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
    for program in &mut programs {
        program.kind = LaunchKind::Probe;
        program.likeliest &= !choose;
        program.if_no_answer = (!ready).then(|| without_choose(source));
    }
    programs.into_iter().chain(choose.then_some(function)).collect()
}

/// Advice for a script that is neither a program nor has the usual function.
fn without_choose(source: &Source) -> String {
    let (text, file) = (text_of(&source.entry), source.file_name());
    let own = source.language.map(|language| language.functions(&text)).unwrap_or_default();
    let other = own.first().map(|first| {
        let names = list_some(own.iter(), 8, "or");
        format!(", or name your function ({names}), as in {file}:{first}")
    });
    format!(
        "it has no function `choose`, so it was run as a program: write `choose(heaps)` and \
         return (heap, take){}",
        other.unwrap_or_default()
    )
}

/// The argument that tells a host whether the bot wants the last move.
pub fn wants(source: &Source) -> &'static str {
    if has(&source.text(), r"\b(last_move|lastMove)\b") { "last_move" } else { "" }
}

/// A script that can be run as it is, by its `#!` line.
pub fn executable(source: &Source, bot: &Bot) -> Option<Launch> {
    let start = crate::os::files::start_of(&source.entry, 2)?;
    let runs =
        start == b"#!" && crate::os::files::is_executable(&source.entry) && source.root.is_none();
    runs.then(|| Launch::command([source.written.clone()], bot))
}
