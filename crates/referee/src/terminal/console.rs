//! Lines to and from the person who plays.

use std::io::{self, BufRead, IsTerminal, Read};

use anyhow::{Context, Result};
use ishitori_analysis::text::{printable, wrap};

use crate::terminal::output;

/// The rest of a longer line is dropped.
const LONGEST: u64 = 200;

pub fn say(text: &str) -> Result<()> {
    output::print(&wrap("", text))
}

/// The next line in lower case, with full-width characters made plain. `None` if the
/// person quits or the input ends.
pub fn ask(question: &str) -> Result<Option<String>> {
    output::print(&format!("{question} "))?;
    let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
    let read = input
        .by_ref()
        .take(LONGEST)
        .read_until(b'\n', &mut bytes)
        .context("cannot read the input")?;
    if read as u64 == LONGEST && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').context("cannot read the input")?;
    }
    let line = String::from_utf8_lossy(&bytes);
    // A terminal echoes what is typed. From elsewhere, the transcript would lack it.
    if read == 0 || !input.is_terminal() {
        output::print(&format!("{}\n", printable(line.trim())))?;
    }
    let line = line
        .trim_start_matches('\u{feff}')
        .chars()
        .map(plain)
        .collect::<String>()
        .trim()
        .to_lowercase();
    Ok((read > 0 && !["quit", "exit"].contains(&line.as_str())).then_some(line))
}

/// The ASCII twin of a full-width character.
fn plain(c: char) -> char {
    match c {
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32).unwrap_or(c),
        _ => c,
    }
}
