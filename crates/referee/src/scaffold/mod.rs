//! The files of a new bot.

mod cargo;

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};
use ishitori_engine::plan::library_file;
use ishitori_engine::text::shell_word;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Language {
    Rust,
    C,
    Python,
}

/// A new bot. Paths are within its folder.
struct Kit {
    /// The first is the one to edit.
    files: Vec<(String, String)>,
    function: &'static str,
    build: Option<String>,
    /// What the referee runs.
    bot: String,
}

/// Writes a bot, and tells what to do next.
pub fn create(language: Language, dir: &Path) -> Result<String> {
    // A leading hyphen would pass for a flag in the commands that we print.
    let hyphen = dir.to_string_lossy().starts_with('-');
    let dir = Path::new(if hyphen { "." } else { "" }).join(dir);
    let (name, word) = (name(&dir), |file: &str| shell_word(&dir.join(file).to_string_lossy()));
    let library = library_file(&name);
    let kit = match language {
        Language::Python => Kit {
            files: vec![("bot.py".into(), include_str!("../../templates/new/bot.py").into())],
            function: "choose",
            build: None,
            bot: "bot.py".into(),
        },
        Language::C => {
            let header = ishitori_bot::FILES
                .iter()
                .find(|(path, _)| path.ends_with(".h"))
                .expect("the header is among them");
            Kit {
                files: vec![
                    ("bot.c".into(), include_str!("../../templates/new/bot.c").into()),
                    ("ishitori.h".into(), header.1.into()),
                ],
                function: "ishitori_choose",
                build: Some(format!(
                    "cc -O2 -shared -fPIC -o {} {}",
                    word(&library),
                    word("bot.c")
                )),
                bot: library,
            }
        }
        Language::Rust => Kit {
            files: cargo::files(&dir, &name),
            function: "choose",
            build: Some(format!(
                "cargo build --release --manifest-path {} --target-dir {}",
                word("Cargo.toml"),
                word("target")
            )),
            bot: format!("target/release/{library}"),
        },
    };
    write(&dir, &kit.files)?;

    let (bot, entry) = (word(&kit.bot), format!("{name}={}", word(&kit.bot)));
    let mut text = format!(
        "Wrote a bot that plays both games. Edit `{}` in {}, and then:\n\n",
        kit.function,
        dir.join(&kit.files[0].0).display()
    );
    text.extend(kit.build.map(|command| format!("  {command}\n")));
    text +=
        &format!("  referee check {bot}\n  referee compare {bot}\n  referee run --bot {}\n", entry);
    Ok(text)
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

/// Writes all the files, or none if one of them exists.
fn write(dir: &Path, files: &[(String, String)]) -> Result<()> {
    if let Some(path) =
        files.iter().map(|(path, _)| dir.join(path)).find(|path| path.symlink_metadata().is_ok())
    {
        bail!("{} exists, and nothing is overwritten\nhelp: choose another folder", path.display());
    }
    files.iter().try_for_each(|(path, text)| {
        let path = dir.join(path);
        fs::create_dir_all(path.parent().unwrap_or(dir))
            .and_then(|()| File::create_new(&path)?.write_all(text.as_bytes()))
            .with_context(|| format!("cannot write {}", path.display()))
    })
}
