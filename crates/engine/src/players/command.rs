//! From a bot to the command that starts it, and why that may not work.

use std::fs::File;
use std::io::{self, Read};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use rustix::io::Errno;

use super::{Fault, FaultKind, Stop, host};
use crate::os::files;
use crate::plan::{Bot, Word, is_library_file};
use crate::text::{quoted, shell_word};

fn failure(detail: String, hint: impl Into<String>) -> Stop {
    Fault::new(FaultKind::Crash, detail).hint(hint).into()
}

/// The command that hosts a library.
pub fn library(bot: &Bot, library: &Word) -> Result<Command, Stop> {
    let path = bot.library_path(library);
    if !path.exists() {
        let name = shell_word(&library.text());
        let profile = if cfg!(debug_assertions) { "" } else { " --release" };
        let hint = match library.is_crate_name() {
            true => format!(
                "a bare name means a library beside the referee: build it with `cargo \
                 build{profile} -p {name}` and use `cargo run{profile}`, or give the file's path"
            ),
            false => "build the library, or correct its path".into(),
        };
        return Err(failure(format!("the library {} does not exist", path.display()), hint));
    }
    let mut command = Command::new(files::own_program()?);
    command
        .arg0("referee")
        .arg(host::SUBCOMMAND)
        .arg(path)
        .current_dir(Path::new(".").join(&bot.dir.0));
    Ok(command)
}

/// The command of a bot that is a program. No shell is involved.
pub fn program(bot: &Bot, words: &[Word]) -> Result<Command, Stop> {
    let program = &words[0];
    refuse_other_files(bot, program)?;
    let mut command = match program.has_slash() {
        true => Command::new(bot.path(program)),
        false => Command::new(&program.0),
    };
    command
        .args(words[1..].iter().map(|word| &word.0))
        .current_dir(Path::new(".").join(&bot.dir.0));
    Ok(command)
}

/// Refuses a file that is no program, where running it would fail in a way that misleads.
fn refuse_other_files(bot: &Bot, program: &Word) -> Result<(), Stop> {
    let (name, line) = (quoted(&program.text()), first_line(bot, program));
    let has_suffix = |suffix| program.0.extension().is_some_and(|own| own == suffix);
    let is_source = ["c", "cpp", "rs", "o"].into_iter().any(has_suffix)
        && !line.as_ref().is_some_and(|line| line.starts_with("#!/"));
    // Left to itself, exec would hand such a file to a shell.
    let is_bare_text = line.is_some_and(|line| {
        !line.starts_with("#!") && !line.contains(['\0', char::REPLACEMENT_CHARACTER])
    });
    if is_library_file(&program.0) {
        Err(failure(format!("{name} is a library, and no program"), "enter it as a `library`"))
    } else if is_source {
        Err(failure(
            format!("{name} is not built yet"),
            "build it, and give the path of the library or program that results",
        ))
    } else if is_bare_text {
        Err(failure(
            format!("{name} is text that does not begin with `#!`"),
            "make its first line name its interpreter, as in `#!/bin/sh`, or put the \
             interpreter first in the command",
        ))
    } else {
        Ok(())
    }
}

/// Explains why a program did not start. Lack of resources is the referee's failure.
pub fn explain(bot: &Bot, program: &Word, error: io::Error) -> Stop {
    let name = quoted(&program.text());
    match (Errno::from_io_error(&error), first_line(bot, program)) {
        (Some(Errno::MFILE | Errno::NFILE | Errno::NOMEM | Errno::AGAIN), _) => error.into(),
        (Some(Errno::NOENT), Some(line)) if line.starts_with("#!") => failure(
            format!("the interpreter of {name} is missing: its first line is {}", quoted(&line)),
            match line.ends_with('\r') {
                true => "the file has Windows line ends (CRLF); save it with Unix ones (LF)",
                false => "install that interpreter, or correct the line",
            },
        ),
        (Some(Errno::NOENT), None) if program.has_slash() => failure(
            format!("the program {} does not exist", bot.path(program).display()),
            "build it, or correct its path",
        ),
        (Some(Errno::NOENT), None) => failure(
            format!("the program {name} was not found on the PATH"),
            "install that program or interpreter, or give its path",
        ),
        (Some(Errno::ACCESS), Some(_)) => failure(
            format!("{name} is not executable"),
            format!(
                "chmod +x {}",
                shell_word(
                    &bot.dir.0.join(&program.0).components().collect::<PathBuf>().to_string_lossy()
                )
            ),
        ),
        _ => failure(
            format!("{name} cannot be run: {error}"),
            "name a program that is built for this system",
        ),
    }
}

/// The first line of a program that was given by its path, if that is a file.
fn first_line(bot: &Bot, program: &Word) -> Option<String> {
    let path = Some(bot.path(program)).filter(|path| program.has_slash() && path.is_file())?;
    let mut start = Vec::new();
    File::open(path).ok()?.take(128).read_to_end(&mut start).ok()?;
    String::from_utf8_lossy(&start).split('\n').next().map(str::to_owned)
}
