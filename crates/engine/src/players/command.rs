//! From a launch to the command that starts it, and why that may not work.

use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use ishitori_analysis::asking::{Fault, Stop};
use ishitori_analysis::plan::Bot;
use ishitori_analysis::text::{quoted, shell_word};
use rustix::io::Errno;

use super::bot_paths::is_library_file;
use super::launch::Launch;
use super::{binary, confine};
use crate::os::files;
use crate::os::sandbox::{Confinement, Scratch};

fn failure(detail: String, hint: impl Into<String>) -> Stop {
    Fault::failure(detail, hint).into()
}

/// The program's file, if it is given by its path.
fn file(launch: &Launch) -> Option<PathBuf> {
    let path = launch.dir.join(&launch.words[0].0);
    launch.words[0].has_slash().then(|| std::path::absolute(&path).unwrap_or(path))
}

/// The command, and the scratch folder that it needs if the bot is confined by `policy`.
pub fn of(
    bot: &Bot,
    launch: &Launch,
    confinement: Confinement,
) -> Result<(Command, Option<Scratch>), Stop> {
    refuse_other_files(launch)?;
    let program = file(launch).unwrap_or_else(|| launch.words[0].0.clone());
    let (mut command, scratch) = match bot.sandbox {
        Some(_) => confine::command(bot, launch, &program, confinement)
            .map_err(|error| explain(launch, error))?,
        None => (Command::new(&program), None),
    };
    if program == files::own_program()? {
        command.arg0("referee");
    }
    command.args(launch.words[1..].iter().map(|word| &word.0));
    command.envs(launch.env.iter().cloned()).current_dir(Path::new(".").join(&launch.dir));
    Ok((command, scratch))
}

/// Refuses a file that is no program, where running it would fail in a way that misleads.
fn refuse_other_files(launch: &Launch) -> Result<(), Stop> {
    let program = &launch.words[0];
    file(launch).map_or(Ok(()), |file| binary::refuse_foreign(&file))?;
    let (name, line) = (quoted(&program.text()), first_line(launch));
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
            "enter a C or C++ file, or a Cargo package, as a `source`; or give the path of the \
             library or program that its build makes",
        ))
    } else if is_bare_text {
        Err(failure(
            format!("{name} is text that does not begin with `#!`"),
            "make its first line name its interpreter, as in `#!/bin/sh`, or put the interpreter \
             first in the command",
        ))
    } else {
        Ok(())
    }
}

/// Explains why a program did not start. Lack of resources is the referee's failure.
pub fn explain(launch: &Launch, error: io::Error) -> Stop {
    let program = &launch.words[0];
    let name = quoted(&program.text());
    match (Errno::from_io_error(&error), first_line(launch)) {
        (Some(Errno::MFILE | Errno::NFILE | Errno::NOMEM | Errno::AGAIN), _) => error.into(),
        (Some(Errno::NOENT), Some(line)) if line.starts_with("#!") => failure(
            format!("the interpreter of {name} is missing: its first line is {}", quoted(&line)),
            match line.ends_with('\r') {
                true => "the file has Windows line ends (CRLF); save it with Unix ones (LF)",
                false => "install that interpreter, or correct the line",
            },
        ),
        (Some(Errno::NOENT), None) if program.has_slash() => failure(
            format!("the program {} does not exist", file(launch).unwrap_or_default().display()),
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
                    &launch
                        .dir
                        .join(&program.0)
                        .components()
                        .collect::<PathBuf>()
                        .to_string_lossy()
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
fn first_line(launch: &Launch) -> Option<String> {
    let start = files::start_of(&file(launch)?, 128)?;
    String::from_utf8_lossy(&start).split('\n').next().map(str::to_owned)
}
