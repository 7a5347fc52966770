//! The files of a new bot.

use std::path::Path;

use anyhow::Result;
use ishitori_analysis::text::shell_word;
use ishitori_runner::languages::c;
use ishitori_runner::sys::files::on_path;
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
    Perl,
}

/// Writes a bot, and returns the next steps for the user.
pub fn create(language: Template, dir: &Path) -> Result<String> {
    // A leading hyphen would pass for a flag in the commands that we print.
    let hyphen = dir.to_string_lossy().starts_with('-');
    let dir = Path::new(if hyphen { "." } else { "" }).join(dir);
    let name = name(&dir);
    let file = |name: &str, text: &str| (name.to_owned(), text.to_owned());
    // The first file is the one to edit.
    let files = match language {
        Template::Python => vec![file("bot.py", include_str!("../../../../bots/python/bot.py"))],
        Template::Javascript => {
            vec![file("bot.js", include_str!("../../../../bots/javascript/bot.js"))]
        }
        Template::Java => vec![file("Bot.java", include_str!("../../../../bots/java/Bot.java"))],
        Template::Perl => vec![file("bot.pl", include_str!("../../../../bots/perl/bot.pl"))],
        Template::C => vec![
            file("bot.c", include_str!("../../../../bots/c/bot.c")),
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
    // Perl has no host, so its bot is entered as a command line.
    let bot = match language {
        Template::Perl => {
            let script = shell_word(&dir.join(&files[0].0).to_string_lossy());
            shell_word(&format!("{name}=perl {script}"))
        }
        _ => bot,
    };
    Ok(format!(
        "Wrote a bot that plays every game. Edit `{function}` in {}, and then:\n\n  referee check \
         {bot}\n  referee compare {bot}\n  referee run --bot {bot}\n",
        dir.join(&files[0].0).display()
    ))
}

/// The folder's name, converted to a valid crate name.
fn name(dir: &Path) -> String {
    let full = dunce::canonicalize(dir).unwrap_or_else(|_| dir.into());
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
