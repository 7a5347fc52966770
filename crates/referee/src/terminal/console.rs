//! Line-based input and output for the human player.

use std::io::{self, BufRead, IsTerminal, Read};

use anyhow::{Context, Result};
use ishitori_analysis::text::{printable, wrap};

use super::output;

/// The most bytes of a line that are read. The rest of it is dropped.
const LONGEST: u64 = 200;

pub fn say(text: &str) -> Result<()> {
    output::print(&wrap("", text))
}

/// The next line in lower case, with full-width characters made plain. `None` if the
/// person quits or the input ends.
pub fn ask(question: &str) -> Result<Option<String>> {
    output::print(&format!("{question} "))?;
    let typed = read_line().context("cannot read the input")?;
    // A terminal echoes what is typed. Input from elsewhere would be missing from the transcript.
    if typed.is_none() || !io::stdin().is_terminal() {
        output::print(&format!("{}\n", printable(typed.as_deref().unwrap_or_default().trim())))?;
    }
    Ok(typed.map(|line| normalise(&line)).filter(|line| line != "quit" && line != "exit"))
}

/// `None` at the end of the input.
fn read_line() -> io::Result<Option<String>> {
    let mut input = io::stdin().lock();
    let mut bytes = Vec::new();
    let read = input.by_ref().take(LONGEST).read_until(b'\n', &mut bytes)?;
    if read as u64 == LONGEST && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((read > 0).then(|| String::from_utf8_lossy(&bytes).into_owned()))
}

fn normalise(line: &str) -> String {
    let line: String = line.trim_start_matches('\u{feff}').chars().map(plain).collect();
    line.trim().to_lowercase()
}

/// The ASCII equivalent of a full-width character.
fn plain(c: char) -> char {
    match c {
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32).unwrap_or(c),
        _ => c,
    }
}
