//! The files of a new bot.

use std::path::Path;

use anyhow::Result;
use ishitori_analysis::text::shell_word;
use ishitori_engine::os::files::on_path;
use ishitori_engine::players::languages::c;
use ishitori_strategies::Builtin;

use super::cargo;
use super::files::write;

#[derive(Clone, Copy)]
pub enum Template {
    Rust,
    C,
    Python,

    Javascript,
    Java,
}

/// Writes a bot, and tells what to do next.
pub fn create(language: Template, dir: &Path) -> Result<String> {
    // A leading hyphen would pass for a flag in the commands that we print.
    let hyphen = dir.to_string_lossy().starts_with('-');
    let dir = Path::new(if hyphen { "." } else { "" }).join(dir);
    let name = name(&dir);
    let file = |name: &str, text: &str| (name.to_owned(), text.to_owned());
    // The first file is the one to edit.
    let files = match language {
        Template::Python => vec![file("bot.py", include_str!("../../templates/new/bot.py"))],
        Template::Javascript => vec![file("bot.js", include_str!("../../templates/new/bot.js"))],
        Template::Java => vec![file("Bot.java", include_str!("../../templates/new/Bot.java"))],
        Template::C => vec![
            file("bot.c", include_str!("../../templates/new/bot.c")),
            file("ishitori.h", c::header()),
        ],
        Template::Rust => cargo::files(&dir, &name),
    };
    write(&dir, &files)?;
    let function = if matches!(language, Template::C) { "ishitori_choose" } else { "choose" };
    // A bare name may be a built-in's, or a program's.
    let is_taken = Builtin::named(&dir.to_string_lossy()).is_some()
        || !on_path(dir.as_os_str()).is_empty()
        || dir.to_string_lossy().contains(['=', ':']);
    let bot = shell_word(&Path::new(if is_taken { "." } else { "" }).join(&dir).to_string_lossy());
    Ok(format!(
        "Wrote a bot that plays every game. Edit `{function}` in {}, and then:\n\n  referee check \
         {bot}\n  referee compare {bot}\n  referee run --bot {bot}\n",
        dir.join(&files[0].0).display()
    ))
}

/// The folder's name, as far as a crate may be named so.
fn name(dir: &Path) -> String {
    let full = dir.canonicalize().unwrap_or_else(|_| dir.into());
    let name = full.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let words: Vec<&str> = name
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
        .collect();
    match words.join("-") {
        name if name.starts_with(|c: char| c.is_ascii_alphabetic()) => name,
        name => format!("bot{name}"),
    }
}
